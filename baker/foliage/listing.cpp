#include "baker/foliage/listing.h"

#include <fmt/ranges.h>

namespace wingbeat {

std::string list_hierarchy(const std::vector<Element>& elements) {
    constexpr std::array levels = {"trunk", "branch", "twig", "leaf"};
    const auto listed = [](glm::vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); };
    std::vector<std::string> lines;
    lines.reserve(elements.size());
    for (const Element& element : elements)
        lines.push_back(
            fmt::format(R"({{"parent": {}, "depth": {}, "level": "{}", "pivot": {}, "axis": {}, "length": {}}})",
                        element.parent, element.depth, levels[static_cast<std::size_t>(element.level)],
                        listed(element.pivot), listed(element.axis), element.length));
    return fmt::format("{{\"format\": \"wingbeat-hierarchy\", \"version\": 1, \"elements\": [\n{}\n]}}\n",
                       fmt::join(lines, ",\n"));
}

} // namespace wingbeat
