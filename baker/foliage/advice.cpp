#include "baker/foliage/advice.h"

#include "baker/foliage/greenery.h"
#include "baker/foliage/outline.h"
#include "base/units.h"

#include <fmt/ranges.h>

#include <numeric>

namespace wingbeat {
namespace {

std::string place_text(glm::vec3 place) {
    return fmt::format("{:.3g}, {:.3g}, {:.3g}", place.x, place.y, place.z);
}

/// It is green, or is called one, or has leaves or a crown on something, or is a bare tree.
bool looks_like_plant(const Scene& scene, const std::string& name, const PlantSurvey& survey, const PlantRig& rig) {
    float area = 0, green = 0, leaves = 0;
    for (std::size_t triangle = 0; triangle < survey.green.size(); ++triangle) {
        area += survey.model.area(triangle);
        green += survey.green[triangle] ? survey.model.area(triangle) : 0;
    }
    const std::vector<Element>& elements = rig.plant.elements;
    const float moving = std::accumulate(rig.stands.areas.begin(), rig.stands.areas.end(), 0.0F);
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const Element& element = elements[index];
        const bool on_stem = elements[rig.stands.root_of[index]].level == PlantLevel::trunk;
        if (element.level == PlantLevel::leaf && (element.solid ? on_stem : element.axis.y > 0.3F || on_stem))
            leaves += rig.stands.areas[index];
    }
    const auto is_named = [&](const Mesh& mesh) {
        return names_plant(mesh.name) || names_plant(scene.nodes[mesh.node].name) ||
               names_plant(scene.materials[mesh.material].name);
    };
    const float height = survey.model.box.size().y;
    return green > 0.05F * area || leaves > 0.4F * moving || names_plant(name) ||
           std::ranges::any_of(scene.meshes, is_named) || (elements.size() > 4 && area < 0.35F * height * height);
}

bool is_in_mid_air(const PlantSurvey& survey, const Element& root) {
    const float slack = 0.1F * survey.model.scale();
    const auto holds = [&](const Patch& still) {
        return glm::distance(glm::clamp(root.pivot, still.box.min, still.box.max), root.pivot) < slack;
    };
    // What is upright may stand on a slope.
    const float above = root.pivot.y - ground_level(survey.model.box);
    return above > slack + (root.axis.y > 0.7F && !root.doubtful ? 0.9F * root.length : 0) &&
           std::ranges::none_of(std::span(survey.patches).subspan(survey.moving), holds);
}

} // namespace

std::string describe_still(const Scene& scene, const PlantSurvey& survey, const Plant& plant) {
    constexpr std::size_t most_names = 6;
    std::vector<std::string> names;
    Box box;
    for (std::size_t triangle = 0; triangle < survey.model.triangles.size(); ++triangle)
        if (const glm::uvec3 at = survey.model.triangles[triangle];
            survey.still[at.x] && survey.still[at.y] && survey.still[at.z]) {
            const Mesh& mesh = scene.meshes[survey.model.meshes[triangle]];
            const std::string& material = scene.materials[mesh.material].name;
            const std::string name = fmt::format("'{}'{}", mesh.name.empty() ? scene.nodes[mesh.node].name : mesh.name,
                                                 material.empty() ? "" : " (" + material + ")");
            if (names.size() <= most_names && std::ranges::count(names, name) == 0)
                names.push_back(names.size() < most_names ? name : "others");
            for (int corner = 0; corner < 3; ++corner)
                box.add(survey.model.points[at[corner]]);
        }
    if (names.empty())
        return "";
    const float top = box.max.y - survey.model.box.min.y;
    return fmt::format("held still: {} vertices of {}, up to {} ({:.0f}% of the height)",
                       std::count(plant.still.begin(), plant.still.end(), true), fmt::join(names, ", "),
                       format_length(top), 100 * top / survey.model.scale());
}

std::vector<std::string> plant_warnings(const Scene& scene, const std::string& name, const PlantSurvey& survey,
                                        const PlantRig& rig, const Wind& wind, PlantKind kind) {
    std::vector<std::string> warnings;
    if (kind == PlantKind::automatic && !looks_like_plant(scene, name, survey, rig))
        warnings.emplace_back(
            "the model does not look like a plant, and bends as a whole. If it is one, say which kind "
            "with --plant. For an animated model, use 'wingbeat bake'.");

    std::vector<glm::vec3> adrift;
    for (const Element& element : rig.plant.elements)
        if (element.parent < 0 && kind != PlantKind::hanging && is_in_mid_air(survey, element))
            adrift.push_back(element.pivot);
    if (!adrift.empty())
        warnings.push_back(fmt::format("{} in mid-air, such as at {}. If the model lies on its side or hangs, give "
                                       "--up or --plant hanging; or set "
                                       "the parent in a copy of hierarchy.json, and give that to --hierarchy.",
                                       adrift.size() == 1 ? "a root is" : fmt::format("{} roots are", adrift.size()),
                                       place_text(adrift[0])));

    const std::vector<Looseness> loose = find_loose(survey, rig, wind);
    float area = 0;
    Looseness worst, all;
    for (std::size_t stand = 0; stand < loose.size(); ++stand) {
        const float lost = loose[stand].share * rig.stands.list[stand].area;
        area += rig.stands.list[stand].area;
        all.share += lost;
        if (lost > worst.share)
            worst = {lost, loose[stand].place};
    }
    if (all.share > 0.02F * area)
        warnings.push_back(fmt::format("a joint opens near {}: up to {:.0f}% of the plant comes loose in the strongest "
                                       "wind. Raise --stiffness, lower --strongest, or correct it with --hierarchy.",
                                       place_text(worst.place), std::min(100 * all.share / area, 100.0F)));
    return warnings;
}

} // namespace wingbeat
