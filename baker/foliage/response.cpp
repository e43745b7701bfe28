#include "baker/foliage/response.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {

Wind choose_response(const std::vector<Element>& elements, const WindOptions& options) {
    Wind wind{.strongest = static_cast<float>(options.strongest)};
    glm::dvec4 lengths(0), squares(0);
    int twig_levels = 1;
    for (const Element& element : elements) {
        const auto level = static_cast<int>(element.level);
        ++wind.elements[level];
        lengths[level] += element.length;
        squares[level] += element.length * element.length;
        wind.depth = std::max(wind.depth, element.depth);
        if (element.level == PlantLevel::twig)
            twig_levels = std::max(twig_levels, element.depth - 1);
    }
    // Like a pendulum's, the pace goes by the root of the length. The longer elements of a level count for more.
    constexpr glm::vec4 pace_at_a_metre(0.8F, 0.9F, 1.0F, 0.9F);
    for (int level = 0; level < 4; ++level) {
        const auto root = static_cast<float>(lengths[level] > 0 ? std::sqrt(squares[level] / lengths[level]) : 1);
        wind.speed[level] = std::clamp(pace_at_a_metre[level] / root, 0.1F, 3.0F) * options.speed[level];
        wind.bend[level] = std::clamp(0.22F / root, 0.04F, 0.4F) / options.stiffness[level];
    }
    // Twigs on twigs add up.
    wind.bend[static_cast<int>(PlantLevel::twig)] /= std::sqrt(static_cast<float>(twig_levels));
    return wind;
}

} // namespace wingbeat
