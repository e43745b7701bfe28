#include "baker/foliage/hierarchy.h"

#include "baker/foliage/growth.h"
#include "baker/foliage/lumps.h"
#include "base/golden.h"
#include "base/parallel.h"

#include <cmath>
#include <utility>

namespace wingbeat {
namespace {

float mask_at(const PlantLimb& limb, float distance) {
    return std::clamp((distance - limb.start) / std::max(limb.length(), 1e-20F), 0.0F, 1.0F);
}

/// Traces a patch again from where it turned out to be held.
void trace_from_base(const Patch& patch, const Contact& contact, float ground, Outline& outline) {
    if (!contact.touch) {
        const End& end = outline.ends[contact.end];
        if (outline.ends.size() > 1)
            outline.limbs =
                trace_limbs(patch, contact.patch < 0 ? planted_points(patch, end, ground) : end.points, Forks::ignore);
        return;
    }
    const auto gap = [&](glm::vec3 point) { return glm::distance(point, *contact.touch); };
    const End& end = *std::ranges::min_element(outline.ends, {}, [&](const End& one) { return gap(one.centre); });
    const Forks forks = outline.limbs.list.size() > 1 ? Forks::split : Forks::ignore;
    outline.head.reset();
    if (!patch.solid && gap(end.centre) < 0.25F * outline.stem().length())
        outline.limbs = trace_limbs(patch, end.points, forks);
    else if (patch.solid && contact.patch < 0)
        outline.limbs = standing_lump(patch, *contact.touch);
    else if (patch.solid || outline.stem().sheet)
        outline.limbs = lump_from(patch, *contact.touch);
    else
        outline.limbs = trace_limbs(
            patch, {static_cast<std::uint32_t>(std::ranges::min_element(patch.points, {}, gap) - patch.points.begin())},
            forks);
}

std::uint32_t nearest_limb(const PatchLimbs& limbs, glm::vec3 place) {
    const auto gap = [&](const PlantLimb& limb) {
        const Knot knot = nearest_on_spine(limb, place);
        return glm::distance(knot.centre, place) - knot.radius;
    };
    return static_cast<std::uint32_t>(std::ranges::min_element(limbs.list, {}, gap) - limbs.list.begin());
}

/// A point's element, and its mask.
using Place = std::pair<std::uint32_t, float>;

/// Each point of a patch that lies along another takes the place of the nearest of that one's sites.
void ride(const PlantSurvey& survey, std::uint32_t rider, std::uint32_t host,
          std::vector<std::optional<Place>>& places) {
    constexpr std::size_t most_tried = 4096;
    const std::span sites(std::ranges::lower_bound(survey.touches.sites, host, {}, &Site::patch),
                          std::ranges::upper_bound(survey.touches.sites, host, {}, &Site::patch));
    const Patch& patch = survey.patches[rider];
    for (std::size_t point = 0; point < patch.points.size(); ++point) {
        const Site* best = sites.data();
        for (std::size_t i = 0; i < sites.size(); i += 1 + sites.size() / most_tried)
            if (const Site& site = sites[i];
                glm::distance(site.place, patch.points[point]) < glm::distance(best->place, patch.points[point]))
                best = &site;
        Place place;
        for (int corner = 0; corner < 3; ++corner) {
            const Place known = *places[survey.patches[host].model_points[best->corners[corner]]];
            place = {known.first, place.second + best->weights[corner] * known.second};
        }
        if (std::optional<Place>& own = places[patch.model_points[point]]; !own)
            own = place;
    }
}

struct Assembly {
    std::vector<Element> elements;
    std::vector<const PlantLimb*> limbs; ///< Of each element.

    /// Siblings that start at one place touch each other there as well as they touch their parent.
    int past_siblings(int parent, glm::vec3 pivot) const {
        for (; parent >= 0; parent = elements[parent].parent) {
            const Element& element = elements[parent];
            const float own = limbs[parent]->sheet ? 0 : limbs[parent]->spine.front().radius;
            const float wider = element.parent < 0 ? 0 : nearest_on_spine(*limbs[element.parent], pivot).radius;
            if (element.parent < 0 && !limbs[parent]->sheet)
                break;
            if (glm::distance(pivot, element.pivot) > std::max({0.02F * element.length, own, 1.2F * wider}))
                break;
        }
        return parent;
    }

    void add(const PlantLimb& limb, glm::vec3 pivot, int parent, bool doubtful = false) {
        Element element{.pivot = pivot, .parent = parent, .doubtful = doubtful};
        glm::vec3 reached = pivot;
        for (const Knot& knot : limb.spine)
            element.length += glm::distance(std::exchange(reached, knot.centre), knot.centre);
        if (reached != pivot)
            element.axis = glm::normalize(reached - pivot);
        if (parent >= 0) {
            Element& above = elements[parent];
            element.depth = above.depth + 1;
            element.parent_mask = mask_at(*limbs[parent], nearest_on_spine(*limbs[parent], pivot).distance);
            // A sheet that others plainly grow from is a card of a branch.
            if (!doubtful && !above.solid)
                above.level = static_cast<PlantLevel>(std::min(above.depth, 2));
        }
        element.level = limb.sheet ? PlantLevel::leaf : static_cast<PlantLevel>(std::min(element.depth, 2));
        elements.push_back(element);
        limbs.push_back(&limb);
    }

    void add_patch(const Outline& outline, int parent, const Contact& contact) {
        const int first = static_cast<int>(elements.size());
        for (const PlantLimb& limb : outline.limbs.list) {
            if (limb.parent >= 0) {
                const glm::vec3 pivot = find_weld(limb, outline.limbs.list[limb.parent]).centre;
                add(limb, pivot, past_siblings(first + limb.parent, pivot));
            } else {
                const glm::vec3 pivot = outline.head.value_or(limb.spine.front().centre);
                add(limb, pivot, contact.by_bone ? parent : past_siblings(parent, pivot), contact.touch.has_value());
            }
        }
    }
};

/// One of several roots that carries nothing is a blade or a stalk, however thick it is.
void name_stalks(std::vector<Element>& elements) {
    std::vector<bool> carries(elements.size());
    for (const Element& element : elements)
        if (element.parent >= 0)
            carries[element.parent] = true;
    const bool several = std::ranges::count(elements, -1, &Element::parent) > 1;
    for (std::size_t index = 0; several && index < elements.size(); ++index)
        if (elements[index].parent < 0 && !carries[index])
            elements[index].level = PlantLevel::leaf;
}

/// Leaves that grow within a few of their lengths of each other on one twig are a bunch. A blade is one by itself.
float bunch_phase(const std::vector<Element>& elements, std::uint32_t index) {
    const Element& leaf = elements[index];
    double bunch = index;
    if (leaf.parent >= 0) {
        const float stretches = std::floor(elements[leaf.parent].length / std::max(4 * leaf.length, 1e-20F));
        bunch = leaf.parent + 0.37 * std::floor(leaf.parent_mask * std::clamp(stretches, 0.99F, 64.0F));
    }
    return static_cast<float>(golden_fraction(bunch));
}

} // namespace

Plant find_hierarchy(const PlantSurvey& survey, const std::function<void(double fraction)>& on_progress) {
    const WeldedModel& model = survey.model;
    const std::span patches = std::span(survey.patches).first(survey.moving);
    on_progress(0.3);
    std::vector<Outline> outlines = outline_patches(patches, survey.chains, model.box);
    on_progress(0.6);
    const auto [contacts, order] =
        grow_from_ground(survey.patches, outlines, attach_patches(patches, outlines, survey.chains, model.box),
                         survey.touches, model.box);
    on_progress(0.9);
    parallel_for(patches.size(), 16, [&, &held = contacts](std::size_t i) {
        trace_from_base(patches[i], held[i], ground_level(model.box), outlines[i]);
    });

    Assembly assembly;
    std::vector<std::uint32_t> firsts(patches.size());
    // A point that two patches share stays with the earlier, which is never the child.
    std::vector<std::optional<Place>> places(model.points.size());
    for (const std::uint32_t index : order) {
        const Contact& contact = contacts[index];
        if (contact.rides) {
            ride(survey, index, contact.patch, places);
            continue;
        }
        int carrier = contact.patch, parent = -1;
        while (carrier >= 0 && contacts[carrier].rides)
            carrier = contacts[carrier].patch;
        if (carrier >= 0) {
            const glm::vec3 start = outlines[index].stem().spine.front().centre;
            const bool as_proposed = carrier == contact.patch && !contact.touch && !contacts[carrier].touch;
            parent = static_cast<int>(firsts[carrier] +
                                      (as_proposed ? contact.limb : nearest_limb(outlines[carrier].limbs, start)));
        }
        const PatchLimbs& limbs = outlines[index].limbs;
        firsts[index] = static_cast<std::uint32_t>(assembly.elements.size());
        assembly.add_patch(outlines[index], parent, contact);
        assembly.elements.back().solid = patches[index].solid;
        for (std::size_t point = 0; point < limbs.of_point.size(); ++point)
            if (auto& place = places[patches[index].model_points[point]]; !place)
                place = {firsts[index] + limbs.of_point[point],
                         mask_at(limbs.list[limbs.of_point[point]], limbs.distances[point])};
    }
    check_element_count(assembly.elements.size());
    name_stalks(assembly.elements);

    Plant plant{std::move(assembly.elements)};
    for (const std::uint32_t point : model.point_of) {
        const bool still = survey.still[point] || !places[point];
        const auto [element, mask] = still ? Place() : *places[point];
        plant.element_of.push_back(element);
        plant.masks.push_back(mask);
        plant.still.push_back(still);
    }
    choose_phases(model, plant);
    return plant;
}

void choose_phases(const WeldedModel& model, Plant& plant) {
    plant.phases.clear();
    for (std::size_t vertex = 0; vertex < plant.masks.size(); ++vertex) {
        const Element& element = plant.elements[plant.element_of[vertex]];
        const float ripple =
            glm::dot(model.points[model.point_of[vertex]], glm::vec3(1.3F, 0.9F, 1.1F)) / model.scale();
        plant.phases.push_back(element.solid ? glm::fract(ripple)
                                             : bunch_phase(plant.elements, plant.element_of[vertex]));
    }
}

} // namespace wingbeat
