#include "baker/foliage/attach.h"

#include "baker/foliage/spine_index.h"
#include "base/parallel.h"

#include <cmath>

namespace wingbeat {
namespace {

/// A parent outranks its child, so that no patch can be its own ancestor. Sheets rank from 0 to 1, by length. Tubes
/// rank above them, mainly by thickness; of two that are alike, the lower wins.
double rank_of(const Outline& outline, const Box& model, double sheet_lengths = 1) {
    const PlantLimb& stem = outline.stem();
    const double length = stem.length() / model.diagonal();
    if (stem.sheet)
        return 1 - 1 / (1 + sheet_lengths * length);
    const double height = (stem.spine.front().centre.y + stem.spine.back().centre.y) / 2 - model.min.y;
    return 1 + widest_radius(stem) / model.diagonal() * std::pow(length, 0.25) * (1 - 0.01 * height / model.diagonal());
}

struct Attacher {
    std::span<const Patch> patches;
    std::span<const Outline> outlines;
    std::span<const Chain> chains;
    const Box& model;
    SpineIndex index = index_spines(all_segments());

    std::vector<SpineSegment> all_segments() const {
        std::vector<SpineSegment> segments;
        for (std::uint32_t patch = 0; patch < outlines.size(); ++patch) {
            const double rank = rank_of(outlines[patch], model);
            const std::vector<PlantLimb>& limbs = outlines[patch].limbs.list;
            for (std::uint32_t limb = 0; limb < limbs.size() && !patches[patch].solid; ++limb)
                for (std::size_t knot = 1; knot < limbs[limb].spine.size(); ++knot)
                    segments.push_back({limbs[limb].spine[knot - 1], limbs[limb].spine[knot], patch, limb, rank});
        }
        return segments;
    }

    /// Its lowest end, and how badly that fits the ground. What stands upright may well stand on a slope.
    std::pair<Contact, float> on_ground(const Outline& outline) const {
        const bool second =
            outline.ends.size() > 1 && outline.ends[1].centre.y + outline.ends[1].doubt * outline.stem().length() <
                                           outline.ends[0].centre.y + outline.ends[0].doubt * outline.stem().length();
        const End& end = outline.ends[second ? 1 : 0];
        const PlantLimb& stem = outline.stem();
        const bool upright = std::abs(stem.spine.back().centre.y - stem.spine.front().centre.y) > 0.7F * stem.length();
        const float height = std::max(end.centre.y - ground_level(model), 0.0F);
        return {{.end = second ? 1U : 0U}, (upright ? 0.25F : 1) * height + (0.01F + end.doubt) * stem.length()};
    }

    /// Inside a limb, the nearer its middle the better. A sheet carries only what touches it.
    float misfit(const SpineSegment& segment, glm::vec3 place, float length) const {
        const Knot knot = nearest_between(segment.from, segment.to, place);
        const float distance = glm::distance(knot.centre, place), gap = std::max(distance - knot.radius, 0.0F);
        const float cost = gap + 0.2F * std::min({distance, knot.radius, 0.25F * length});
        if (!outlines[segment.patch].limbs.list[segment.limb].sheet)
            return cost;
        return gap < 0.05F * length ? cost + 0.2F * length : std::numeric_limits<float>::max();
    }

    Contact attach(std::uint32_t patch) const {
        const Outline& outline = outlines[patch];
        if (outline.planted)
            return {};
        Contact best;
        float least = 0;
        std::tie(best, least) = on_ground(outline);
        const float length = outline.stem().length();
        const double rank = rank_of(outline, model, 2);
        const int own_chain = static_cast<int>(patches[patch].chain);
        const int named = outline.head ? chains[own_chain].parent : own_chain;
        const bool has_parent_bone = outline.head && named >= 0;
        if (has_parent_bone)
            least += length;
        for (std::size_t end = 0; end < outline.ends.size(); ++end) {
            const glm::vec3 place = outline.head.value_or(outline.ends[end].centre);
            const float doubt = outline.ends[end].doubt * length;
            search_spines(index, place, has_parent_bone ? 0 : rank, least - doubt, [&](const SpineSegment& segment) {
                const bool is_named = static_cast<int>(patches[segment.patch].chain) == named;
                const float cost = doubt + misfit(segment, place, length) +
                                   (is_named ? 0 : (has_parent_bone ? 0.25F : 0.02F) * length);
                if (cost < least && (segment.rank > rank || (is_named && has_parent_bone))) {
                    least = cost;
                    best = {end, static_cast<int>(segment.patch), segment.limb, is_named && has_parent_bone};
                }
                return least - doubt;
            });
        }
        return best;
    }
};

} // namespace

std::vector<Contact> attach_patches(std::span<const Patch> patches, std::span<const Outline> outlines,
                                    std::span<const Chain> chains, const Box& model) {
    const Attacher attacher{patches, outlines, chains, model};
    std::vector<Contact> contacts(patches.size());
    parallel_for(patches.size(), 16,
                 [&](std::size_t i) { contacts[i] = attacher.attach(static_cast<std::uint32_t>(i)); });
    return contacts;
}

} // namespace wingbeat
