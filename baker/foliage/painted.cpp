#include "baker/foliage/painted.h"

#include "base/error.h"

#include <algorithm>
#include <optional>

namespace wingbeat {
namespace {

using Colours = std::vector<std::optional<glm::vec4>>;

Colours gather_colours(const Scene& scene) {
    Colours colours;
    for (const Mesh& mesh : scene.meshes)
        if (const Geometry& geometry = mesh.geometry; geometry.colour_sets.empty())
            colours.resize(colours.size() + geometry.positions.size());
        else
            for (const glm::vec4& colour : geometry.colour_sets[0])
                colours.emplace_back(glm::clamp(colour, 0.0F, 1.0F));
    return colours;
}

/// No tint has no red at the foot of every stem, and much of it elsewhere.
bool red_is_mask(const Colours& colours, const Plant& plant) {
    std::optional<float> at_roots, at_joints;
    float most = 0;
    for (std::size_t vertex = 0; vertex < colours.size(); ++vertex)
        if (const std::optional<glm::vec4>& colour = colours[vertex]) {
            most = std::max(most, colour->r);
            std::optional<float>& foot = plant.elements[plant.element_of[vertex]].parent < 0 ? at_roots : at_joints;
            if (plant.masks[vertex] == 0 && !plant.still[vertex])
                foot = std::max(foot.value_or(0), colour->r);
        }
    return most >= 0.5F && at_roots.value_or(at_joints.value_or(1)) <= 0.02F;
}

/// Beside a painted mask, a green that is neither flat nor the same grey.
bool green_is_phase(const Colours& colours) {
    float least = 1, most = 0;
    bool grey = true;
    for (const std::optional<glm::vec4>& colour : colours)
        if (colour) {
            least = std::min(least, colour->g);
            most = std::max(most, colour->g);
            grey = grey && std::abs(colour->g - colour->r) < 0.01F;
        }
    return !grey && most - least > 0.1F;
}

float channel_of(glm::vec4 colour, Painted channel) {
    return colour[static_cast<int>(channel) - static_cast<int>(Painted::red)];
}

/// A child must follow its parent's painted mask where it grows. That is interpolated between the rings of vertices on
/// either side, which the found masks put in order.
void repaint_joints(const std::vector<float>& found, Plant& plant) {
    constexpr int bins = 32;
    std::vector<std::vector<glm::vec3>> rings(plant.elements.size());
    for (const Element& element : plant.elements)
        if (element.parent >= 0)
            rings[element.parent].resize(bins + 1, glm::vec3(0));
    for (std::size_t vertex = 0; vertex < found.size(); ++vertex)
        if (std::vector<glm::vec3>& own = rings[plant.element_of[vertex]]; !own.empty() && !plant.still[vertex])
            own[std::lround(found[vertex] * bins)] += glm::vec3(found[vertex], plant.masks[vertex], 1);
    for (Element& element : plant.elements) {
        if (element.parent < 0)
            continue;
        std::optional<glm::vec2> below, above;
        for (const glm::vec3& ring : rings[element.parent])
            if (ring.z > 0 && !above)
                (ring.x / ring.z <= element.parent_mask ? below : above) = glm::vec2(ring) / ring.z;
        const glm::vec2 from = below.value_or(above.value_or(glm::vec2(0))), to = above.value_or(from);
        element.parent_mask =
            to.x > from.x ? std::lerp(from.y, to.y, (element.parent_mask - from.x) / (to.x - from.x)) : to.y;
    }
}

} // namespace

void apply_painted(Scene& scene, const WindOptions& options, Plant& plant) {
    const Colours colours = gather_colours(scene);
    Painted mask = options.mask, phase = options.phase;
    if (std::ranges::none_of(colours, [](const auto& colour) { return colour.has_value(); })) {
        if (std::max(mask, phase) >= Painted::red)
            fail(Fault::input, "--mask and --phase name a vertex colour, and the model has none. Export it with its "
                               "vertex colours, or leave them out.");
        return;
    }
    if (mask == Painted::automatic && phase != Painted::red && red_is_mask(colours, plant)) {
        mask = Painted::red;
        if (phase == Painted::automatic && green_is_phase(colours))
            phase = Painted::green;
        scene.warnings.push_back(fmt::format("took the vertex colours' red as a painted mask{}. Give --mask r to "
                                             "confirm that, or --mask off if they are a tint.",
                                             options.phase == phase ? "" : ", and their green as the phase"));
    } else if (mask == Painted::automatic && phase == Painted::automatic) {
        scene.warnings.emplace_back(
            "took the vertex colours as a tint, since their red does not rise from 0 at the roots. "
            "Give --mask off to confirm that, or name a painted channel with --mask or --phase.");
    }
    if (std::max(mask, phase) < Painted::red)
        return;

    const std::vector<float> found = plant.masks;
    for (std::size_t vertex = 0; vertex < colours.size(); ++vertex)
        if (const std::optional<glm::vec4>& colour = colours[vertex]) {
            // Whatever the paint, roots stay planted.
            const bool planted = found[vertex] == 0 && plant.elements[plant.element_of[vertex]].parent < 0;
            if (mask >= Painted::red && !planted)
                plant.masks[vertex] = channel_of(*colour, mask);
            if (phase >= Painted::red)
                plant.phases[vertex] = channel_of(*colour, phase);
        }
    if (mask >= Painted::red)
        repaint_joints(found, plant);
    for (Mesh& mesh : scene.meshes)
        if (std::vector<std::vector<glm::vec4>>& sets = mesh.geometry.colour_sets; !sets.empty())
            sets.erase(sets.begin());
}

} // namespace wingbeat
