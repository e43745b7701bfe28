#include "baker/foliage/outline.h"

#include "base/parallel.h"

namespace wingbeat {
namespace {

struct Tip {
    std::uint32_t point = 0;
    std::size_t limb = 0;
    float radius = 0;
};

/// A first look at a patch, from whichever of its tips lies farthest out.
struct Glance {
    std::vector<PlantLimb> limbs;
    std::vector<Tip> tips;
    std::optional<glm::vec3> head;
};

float radius_at(const PlantLimb& limb, float fraction) {
    return limb.spine[static_cast<std::size_t>(fraction * static_cast<float>(limb.spine.size()))].radius;
}

Glance glance_at(const Patch& patch) {
    const std::uint32_t start = walk_from(patch, {0}).farthest();
    Glance glance{trace_limbs(patch, {start}, Forks::split).list};
    glance.tips.push_back({start, 0, radius_at(glance.limbs[0], 0.2F)});
    for (std::size_t limb = 0; limb < glance.limbs.size(); ++limb)
        glance.tips.push_back({glance.limbs[limb].tip, limb, radius_at(glance.limbs[limb], 0.75F)});
    return glance;
}

const Tip& nearest_tip(const Patch& patch, const Glance& glance, glm::vec3 place) {
    return *std::ranges::min_element(glance.tips, {},
                                     [&](const Tip& tip) { return glm::distance(patch.points[tip.point], place); });
}

/// Gives each chain's head to the one patch that grows from it: a tube if there is one, since leaves ride on the same
/// bone. An origin that lies nowhere near its mesh, as after applying transforms, is no pivot.
void assign_heads(std::span<const Patch> patches, std::span<const Chain> chains, std::vector<Glance>& glances) {
    using Claim = std::tuple<bool, float, std::size_t>; // Whether it is a tube, its area, and the patch.
    std::vector<Claim> claims(chains.size(), {false, -1, 0});
    std::vector<bool> has_child(chains.size());
    for (const Chain& chain : chains)
        if (chain.parent >= 0)
            has_child[chain.parent] = true;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const Patch& patch = patches[index];
        const Chain& chain = chains[patch.chain];
        const Tip& tip = nearest_tip(patch, glances[index], chain.head);
        const PlantLimb& limb = glances[index].limbs[tip.limb];
        const float slack = chain.parent >= 0 ? 0.25F : 0.02F;
        if ((chain.parent >= 0 || has_child[patch.chain]) &&
            glm::distance(patch.points[tip.point], chain.head) < slack * limb.length() + 2 * tip.radius)
            claims[patch.chain] = std::max(claims[patch.chain], {!limb.sheet, patch.area, index});
    }
    for (std::size_t chain = 0; chain < chains.size(); ++chain)
        if (const auto [tube, area, patch] = claims[chain]; area >= 0)
            glances[patch].head = chains[chain].head;
}

Outline outline_stem(const Patch& patch, const Glance& glance) {
    Outline outline;
    for (const Tip& tip : glance.tips)
        outline.ends.push_back(end_around(patch, tip.point, glance.limbs[0]));
    outline.limbs = trace_limbs(patch, outline.ends[0].points, Forks::ignore);
    const PlantLimb& stem = outline.stem();
    if (stem.sheet) {
        std::ranges::move(rim_ends(patch), std::back_inserter(outline.ends));
        return outline;
    }
    // Wood tapers toward its tip.
    const float first = radius_at(stem, 0.2F), last = radius_at(stem, 0.75F);
    outline.ends[first < last ? 0 : 1].doubt = 0.5F * std::abs(first - last) / std::max({first, last, 1e-20F});
    return outline;
}

Outline outline_patch(const Patch& patch, const Glance& glance, float ground, bool largest) {
    const float height = patch.box.size().y;
    const bool touches_ground = patch.box.min.y <= ground + 0.02F * height;
    if (glance.limbs.size() == 1 && touches_ground && !glance.head) {
        const End soil{points_below(patch, std::max(ground, patch.box.min.y) + 0.005F * height), patch.box.min};
        PatchLimbs blades = trace_limbs(patch, soil.points, Forks::split);
        if (blades.list.size() > 1)
            return {.limbs = std::move(blades), .ends = {soil}, .planted = true};
    }
    if (glance.limbs.size() == 1 && !glance.head)
        return outline_stem(patch, glance);

    const Tip base =
        glance.head ? nearest_tip(patch, glance, *glance.head) : std::ranges::max(glance.tips, {}, &Tip::radius);
    Outline outline{.ends = {end_around(patch, base.point, glance.limbs[base.limb])}, .head = glance.head};
    End& end = outline.ends[0];
    outline.planted = !glance.head && touches_ground && (largest || end.centre.y < patch.box.min.y + height / 4);
    if (outline.planted)
        end.points = planted_points(patch, end, ground);
    outline.limbs = trace_limbs(patch, end.points, Forks::split);
    return outline;
}

} // namespace

float ground_level(const Box& model) {
    // Artists sink a trunk a little, so that it meets a slope.
    return model.min.y < 0 && model.min.y > -0.1F * model.size().y ? 0 : model.min.y;
}

PointIds planted_points(const Patch& patch, const End& end, float ground) {
    const float height = patch.box.size().y;
    // A card of grass that is wider than it is high has its ends at its sides.
    if (end.centre.y > std::max(ground, patch.box.min.y) + 0.15F * height)
        return points_below(patch, std::max(ground, patch.box.min.y) + 0.005F * height);
    PointIds points = points_below(patch, ground);
    const bool blade = 2 * patch.rim.size() > patch.points.size() && height > 0.02F * patch.box.diagonal();
    // The tip of a blade that arches down to the ground is still free.
    std::erase_if(points, [&](std::uint32_t point) {
        return glm::distance(patch.points[point], end.centre) > height / 2 && blade;
    });
    points.insert(points.end(), end.points.begin(), end.points.end());
    return points;
}

float widest_radius(const PlantLimb& limb) {
    return std::ranges::max(limb.spine, {}, &Knot::radius).radius;
}

std::vector<Outline> outline_patches(std::span<const Patch> patches, std::span<const Chain> chains, const Box& model) {
    std::vector<Glance> glances(patches.size());
    parallel_for(patches.size(), 16, [&](std::size_t i) { glances[i] = glance_at(patches[i]); });
    assign_heads(patches, chains, glances);
    const Patch* largest = &*std::ranges::max_element(patches, {}, &Patch::area);
    std::vector<Outline> outlines(patches.size());
    parallel_for(patches.size(), 16, [&](std::size_t i) {
        outlines[i] = outline_patch(patches[i], glances[i], ground_level(model), &patches[i] == largest);
    });
    return outlines;
}

} // namespace wingbeat
