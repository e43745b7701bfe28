#include "baker/foliage/stands.h"

#include "baker/foliage/outline.h"
#include "base/disjoint_sets.h"

namespace wingbeat {
namespace {

/// The boxes of the still patches whose tops are level and wide, as a pot's rim is and a rock's peak is not.
std::vector<Box> find_pots(const PlantSurvey& survey) {
    std::vector<Box> pots;
    for (const Patch& patch : std::span(survey.patches).subspan(survey.moving)) {
        Box rim;
        for (const glm::vec3& point : patch.points)
            if (point.y >= patch.box.max.y - 0.12F * patch.box.size().y)
                rim.add(point);
        if (rim.size().x > 0.45F * patch.box.size().x && rim.size().z > 0.45F * patch.box.size().z)
            pots.push_back(patch.box);
    }
    return pots;
}

std::optional<Box> pot_around(std::span<const Box> pots, glm::vec3 root) {
    std::optional<Box> highest;
    for (const Box& pot : pots)
        if (const glm::vec3 inside = glm::clamp(root, pot.min, pot.max);
            inside.x == root.x && inside.z == root.z && (!highest || pot.max.y > highest->max.y))
            highest = pot;
    return highest;
}

void group_roots(const PlantSurvey& survey, const Plant& plant, Stands& stands) {
    const std::vector<std::uint32_t> vertex_of = vertex_of_points(survey.model);
    DisjointSets groups(plant.elements.size());
    const auto root_at = [&](const Site& site) -> std::optional<std::uint32_t> {
        for (int corner = 0; site.patch < survey.moving && corner < 3; ++corner)
            if (const auto vertex = vertex_of[survey.patches[site.patch].model_points[site.corners[corner]]];
                !plant.still[vertex])
                return stands.root_of[plant.element_of[vertex]];
        return std::nullopt;
    };
    for (const Touch& touch : survey.touches.list) {
        const Site& site = survey.touches.sites[touch.a];
        const auto a = root_at(site), b = root_at(survey.touches.sites[touch.b]);
        // Trunks whose feet meet are still two trees.
        const auto at_foot = [&](std::uint32_t root) {
            return plant.elements[root].level != PlantLevel::leaf &&
                   std::abs(site.place.y - stands.bases[root]) < 0.03F * survey.model.scale();
        };
        if (a && b && !(at_foot(*a) && at_foot(*b)))
            groups.join(*a, *b);
    }
    // The blades of one welded tuft have no touches.
    for (const glm::uvec3 corners : survey.model.triangles)
        if (const std::uint32_t a = vertex_of[corners.x], b = vertex_of[corners.z]; !plant.still[a] && !plant.still[b])
            groups.join(stands.root_of[plant.element_of[a]], stands.root_of[plant.element_of[b]]);

    std::vector<int> numbers(plant.elements.size(), -1);
    for (std::uint32_t element = 0; element < numbers.size(); ++element) {
        int& number = numbers[groups.find(stands.root_of[element])];
        if (number < 0) {
            number = static_cast<int>(stands.list.size());
            stands.list.emplace_back();
        }
        stands.stand_of.push_back(number);
        if (stands.root_of[element] == element)
            stands.list[number].roots.push_back(element);
    }
}

} // namespace

std::vector<std::uint32_t> vertex_of_points(const WeldedModel& model) {
    std::vector<std::uint32_t> vertices(model.points.size());
    for (std::uint32_t vertex = 0; vertex < model.point_of.size(); ++vertex)
        vertices[model.point_of[vertex]] = vertex;
    return vertices;
}

Stands find_stands(const PlantSurvey& survey, const Plant& plant, PlantKind kind, float floor) {
    const WeldedModel& model = survey.model;
    const std::vector<Box> pots = find_pots(survey);
    const float ground = std::max({ground_level(model.box), model.box.min.y + 0.003F * model.scale(), floor});
    Stands stands;
    stands.bases = stands.areas = std::vector<float>(plant.elements.size());
    std::vector<std::optional<Box>> pot_of(plant.elements.size());
    for (std::uint32_t index = 0; index < plant.elements.size(); ++index) {
        const Element& element = plant.elements[index];
        stands.root_of.push_back(element.parent < 0 ? index : stands.root_of[element.parent]);
        if (element.parent >= 0)
            continue;
        pot_of[index] = pot_around(pots, element.pivot);
        const bool raised = element.pivot.y > ground + 0.01F * model.scale();
        stands.bases[index] = pot_of[index] && pot_of[index]->max.y > element.pivot.y - 0.1F * model.scale()
                                  ? std::max(pot_of[index]->max.y, ground)
                                  : (raised ? element.pivot.y : ground);
    }
    group_roots(survey, plant, stands);

    const std::vector<std::uint32_t> vertex_of = vertex_of_points(model);
    std::vector<float> unsure(stands.list.size()), hanging(stands.list.size());
    for (const Patch& patch : std::span(survey.patches).first(survey.moving))
        for (std::size_t point = 0; point < patch.points.size(); ++point) {
            const std::uint32_t vertex = vertex_of[patch.model_points[point]], index = plant.element_of[vertex];
            if (plant.still[vertex])
                continue;
            const std::uint32_t number = stands.stand_of[index], root = stands.root_of[index];
            const glm::vec3 at = patch.points[point];
            const float area = patch.areas[point];
            stands.list[number].box.add(at);
            stands.list[number].area += area;
            stands.areas[index] += area;
            unsure[number] += plant.elements[index].solid || plant.elements[index].doubtful ? area : 0;
            const bool potted = pot_of[root] && glm::clamp(at, pot_of[root]->min, pot_of[root]->max) == at;
            hanging[number] += at.y < stands.bases[root] - 0.05F * model.scale() && at.y > ground && !potted ? area : 0;
        }
    for (std::size_t number = 0; number < stands.list.size(); ++number) {
        Stand& stand = stands.list[number];
        const Element& root = plant.elements[stand.roots[0]];
        if (stand.area == 0)
            stand.box = {root.pivot, root.pivot};
        stand.pot = pot_of[stand.roots[0]];
        stand.trails = kind == PlantKind::hanging || hanging[number] > 0.2F * stand.area;
        const bool one_trunk = stand.roots.size() == 1 && root.level != PlantLevel::leaf && !stand.trails;
        const bool may_joint =
            kind == PlantKind::automatic ? unsure[number] < 0.1F * stand.area : kind == PlantKind::tree;
        stand.jointed = one_trunk && may_joint && root.length * root.axis.y > 0.35F * stand.box.size().y;
        const bool narrow = std::max(stand.box.size().x, stand.box.size().z) < 1.3F * stand.box.size().y;
        stand.wide = !stand.jointed && (stand.roots.size() > 1 || stand.trails || !narrow || kind == PlantKind::grass);
    }
    return stands;
}

} // namespace wingbeat
