#include "baker/foliage/hierarchy.h"

#include "baker/foliage/attach.h"
#include "base/error.h"
#include "base/golden.h"
#include "base/parallel.h"

#include <cmath>
#include <utility>

namespace wingbeat {
namespace {

float mask_at(const PlantLimb& limb, float distance) {
    return std::clamp((distance - limb.start) / std::max(limb.length(), 1e-20F), 0.0F, 1.0F);
}

/// Traces a patch again from the end by which it turned out to be held.
void trace_from_base(const Patch& patch, const Contact& contact, float ground, Outline& outline) {
    const End& end = outline.ends[contact.end];
    if (outline.ends.size() > 1)
        outline.limbs =
            trace_limbs(patch, contact.patch < 0 ? planted_points(patch, end, ground) : end.points, Forks::ignore);
}

/// Parents first. Bones can contradict the ranks and so close a ring, which then starts from the ground.
std::vector<std::uint32_t> order_patches(std::vector<Contact>& contacts) {
    enum class State { unseen, climbing, placed };
    std::vector<State> states(contacts.size(), State::unseen);
    std::vector<std::uint32_t> order;
    for (std::size_t first = 0; first < contacts.size(); ++first) {
        std::vector<std::uint32_t> line;
        int patch = static_cast<int>(first);
        for (; patch >= 0 && states[patch] == State::unseen; patch = contacts[patch].patch)
            states[line.emplace_back(patch)] = State::climbing;
        if (patch >= 0 && states[patch] == State::climbing)
            contacts[line.back()].patch = -1;
        for (; !line.empty(); line.pop_back())
            states[order.emplace_back(line.back())] = State::placed;
    }
    return order;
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

    void add(const PlantLimb& limb, glm::vec3 pivot, int parent) {
        Element element{.pivot = pivot, .parent = parent};
        glm::vec3 reached = pivot;
        for (const Knot& knot : limb.spine)
            element.length += glm::distance(std::exchange(reached, knot.centre), knot.centre);
        if (reached != pivot)
            element.axis = glm::normalize(reached - pivot);
        if (parent >= 0) {
            Element& above = elements[parent];
            element.depth = above.depth + 1;
            element.parent_mask = mask_at(*limbs[parent], nearest_on_spine(*limbs[parent], pivot).distance);
            above.level = static_cast<PlantLevel>(std::min(above.depth, 2));
        }
        element.level = limb.sheet ? PlantLevel::leaf : static_cast<PlantLevel>(std::min(element.depth, 2));
        elements.push_back(element);
        limbs.push_back(&limb);
    }

    void add_patch(const Outline& outline, int parent, bool by_bone) {
        const int first = static_cast<int>(elements.size());
        for (const PlantLimb& limb : outline.limbs.list) {
            if (limb.parent >= 0) {
                const glm::vec3 pivot = find_weld(limb, outline.limbs.list[limb.parent]).centre;
                add(limb, pivot, past_siblings(first + limb.parent, pivot));
            } else {
                const glm::vec3 pivot = outline.head.value_or(limb.spine.front().centre);
                add(limb, pivot, by_bone ? parent : past_siblings(parent, pivot));
            }
        }
    }
};

[[noreturn]] void fail_as_no_plant(std::string_view cause) {
    fail(
        Fault::input,
        "found no hierarchy: {}. Model the trunk and branches as tubes, and the leaves or blades as sheets that "
        "touch them or the ground, with +Y up; or give each branch a bone. For an animated model, use 'wingbeat bake'.",
        cause);
}

void check_hierarchy(const Assembly& assembly, float ground) {
    check_element_count(assembly.elements.size());
    std::size_t slender = 0, adrift = 0;
    for (std::size_t i = 0; i < assembly.elements.size(); ++i) {
        const Element& element = assembly.elements[i];
        const PlantLimb& limb = *assembly.limbs[i];
        slender += element.length > (limb.sheet ? 0 : limb.girth()) ? 1 : 0;
        adrift += element.parent < 0 && element.pivot.y - ground > 2 * element.length && element.axis.y < 0.7F ? 1 : 0;
        if (element.depth > deepest_element)
            fail(Fault::input,
                 "the plant is more than {} levels deep, near {:.3g}, {:.3g}, {:.3g}. Weld the pieces that make up "
                 "each branch into one tube.",
                 deepest_element + 1, element.pivot.x, element.pivot.y, element.pivot.z);
    }
    if (slender == 0)
        fail_as_no_plant("nothing in the model is long and thin, or stands up from the ground");
    if (4 * adrift > assembly.elements.size())
        fail_as_no_plant(
            fmt::format("{} of its {} pieces hang in the air with no branch", adrift, assembly.elements.size()));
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

Plant find_hierarchy(const Scene& scene, std::span<const glm::vec3> positions,
                     const std::function<void(double fraction)>& on_progress) {
    const WeldedModel model = weld_model(scene, positions);
    if (model.triangles.empty())
        fail_as_no_plant("no triangle has any area");
    const Chains chains = find_chains(scene, model);
    const std::vector<Patch> patches = cut_patches(model, chains);
    on_progress(0.3);
    std::vector<Outline> outlines = outline_patches(patches, chains.list, model.box);
    on_progress(0.6);
    std::vector<Contact> contacts = attach_patches(patches, outlines, chains.list, model.box);
    on_progress(0.9);
    const std::vector<std::uint32_t> order = order_patches(contacts);
    const float ground = ground_level(model.box);
    parallel_for(patches.size(), 16,
                 [&](std::size_t i) { trace_from_base(patches[i], contacts[i], ground, outlines[i]); });

    Assembly assembly;
    std::vector<std::uint32_t> firsts(patches.size());
    // A point that two patches share stays with the earlier, which is never the child.
    std::vector<std::optional<std::pair<std::uint32_t, float>>> places(model.points.size());
    for (const std::uint32_t index : order) {
        const Contact& contact = contacts[index];
        const Limbs& limbs = outlines[index].limbs;
        firsts[index] = static_cast<std::uint32_t>(assembly.elements.size());
        assembly.add_patch(outlines[index],
                           contact.patch < 0 ? -1 : static_cast<int>(firsts[contact.patch] + contact.limb),
                           contact.by_bone);
        for (std::size_t point = 0; point < limbs.of_point.size(); ++point)
            if (auto& place = places[patches[index].model_points[point]]; !place)
                place = {firsts[index] + limbs.of_point[point],
                         mask_at(limbs.list[limbs.of_point[point]], limbs.distances[point])};
    }
    check_hierarchy(assembly, ground);

    Plant plant{std::move(assembly.elements)};
    for (const std::uint32_t point : model.point_of) {
        const auto [element, mask] = places[point].value_or(std::pair(0U, 0.0F));
        plant.element_of.push_back(element);
        plant.masks.push_back(mask);
        plant.phases.push_back(bunch_phase(plant.elements, element));
    }
    return plant;
}

} // namespace wingbeat
