#include "baker/blur/find/wings.h"

#include "baker/blur/find/judge.h"
#include "baker/blur/find/outline.h"
#include "baker/blur/find/riders.h"
#include "baker/blur/find/steadied.h"
#include "baker/blur/find/sweeps.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

/// A clip cut into limbs one way, and measured.
struct Cut {
    Clip clip;
    int body = world_node; ///< What `clip` is seen from.
    Limbs limbs;
    Pieces pieces;
};

Cut cut_by_joints(const Job& job, const Clip& clip, const Figure& figure) {
    Cut cut{.clip = clip, .limbs = cut_at_joints(job.scene, clip, figure)};
    cut.pieces = measure_pieces(job, clip, figure, cut.limbs);
    return cut;
}

Cut cut_by_sweep(const Job& job, const Clip& clip, const Figure& figure, int body, const std::vector<bool>& allowed) {
    Cut cut{.clip = steadied(job, clip, figure, body), .body = body};
    // The figure is posed in the world, and the steadied clip sees it from the body.
    const Figure seen = pose_figure(job, cut.clip);
    cut.limbs = cut_at_valleys(seen, measure_sweeps(job, cut.clip, world_node, figure.vertices), allowed);
    cut.pieces = measure_pieces(job, cut.clip, seen, cut.limbs, frame_of(clip.pose_at(0), body).rotation);
    return cut;
}

/// Whether a piece only looks like a wing or a rotor because it holds one, as a chest or a fuselage does.
bool gives_way(const std::vector<Piece>& pieces, const std::vector<Verdict>& verdicts, std::size_t outer) {
    for (std::size_t index = outer + 1; index < pieces.size(); ++index) {
        const Piece& inner = pieces[index];
        if (verdicts[index].score <= 0 || !contains(pieces[outer].limb, inner.limb) || !inner.rhythm)
            continue;
        const bool holds_pair = inner.traits.twin && contains(pieces[outer].limb, pieces[*inner.traits.twin].limb);
        if (inner.rhythm->spins || (holds_pair && verdicts[index].score >= verdicts[outer].score))
            return true;
    }
    return false;
}

/// The outermost pieces that won.
std::vector<std::size_t> winners(const std::vector<Piece>& pieces, const std::vector<Verdict>& verdicts) {
    std::vector<std::size_t> won;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const auto holds = [&](std::size_t outer) { return contains(pieces[outer].limb, pieces[index].limb); };
        if (verdicts[index].score > 0 && std::ranges::none_of(won, holds) && !gives_way(pieces, verdicts, index))
            won.push_back(index);
    }
    return won;
}

/// Whether an artist would call it a limb: it is neither the whole creature, nor a speck, nor most of a larger limb.
bool is_worth_naming(const std::vector<Piece>& pieces, std::size_t index) {
    const Piece& piece = pieces[index];
    const auto is_whole = [](const Piece& other) { return other.traits.fraction > 0.9F; };
    return piece.traits.sweep > 0.02F && piece.traits.fraction > 0.002F && (pieces.size() == 1 || !is_whole(piece)) &&
           std::none_of(pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(index), [&](const Piece& outer) {
               return contains(outer.limb, piece.limb) && !is_whole(outer) &&
                      (outer.traits.twin || piece.limb.area > outer.limb.area / 2);
           });
}

Wings wings_of(const Job& job, const Figure& figure, const Cut& cut, const std::vector<Verdict>& verdicts,
               const std::vector<bool>& allowed, StillEdge edge) {
    const std::vector<Piece>& pieces = cut.pieces.list;
    Wings wings;
    std::vector<bool> taken(pieces.size());
    for (const std::vector<std::size_t>& members : gather_riders(cut.pieces, winners(pieces, verdicts))) {
        std::vector<const Piece*> list;
        for (const std::size_t member : members) {
            list.push_back(&pieces[member]);
            for (std::size_t other = 0; other < pieces.size(); ++other)
                taken[other] = taken[other] || contains(pieces[member].limb, pieces[other].limb) ||
                               contains(pieces[other].limb, pieces[member].limb);
        }
        Wing wing = outline_wing(job, cut.clip, figure, cut.limbs, list, allowed, edge);
        const Verdict& verdict = verdicts[members.front()];
        if (wing.triangles.empty()) {
            wings.findings.push_back({name_of(job.scene, figure, *list.front()), false, false, "--blur takes it away"});
            continue;
        }
        if (list.front()->limb.root == world_node)
            wing.parent = cut.body;
        wings.findings.push_back({wing.name, true, verdict.score < 1, verdict.reasons});
        wings.list.push_back(std::move(wing));
    }
    for (std::size_t index = 0; index < pieces.size(); ++index)
        if (const Verdict& verdict = verdicts[index];
            !taken[index] && verdict.score <= 0 && is_worth_naming(pieces, index))
            wings.findings.push_back(
                {name_of(job.scene, figure, pieces[index]), false, verdict.score > -1, verdict.reasons});
    return wings;
}

/// A close call goes the way of its twin, so that no bird is left with one wing blurred.
void settle_pairs(const std::vector<Piece>& pieces, std::vector<Verdict>& verdicts) {
    const std::vector<Verdict> own = verdicts;
    for (std::size_t index = 0; index < own.size(); ++index) {
        const std::optional<std::size_t> twin = pieces[index].traits.twin;
        if (!twin)
            continue;
        const float score = own[index].score, theirs = own[*twin].score;
        if (score <= 0 && score > -1 && theirs > 0 && pieces[*twin].traits.twin == index)
            verdicts[index] = {theirs, "its twin is a wing"};
        else if (score > 0 && score < 1 && theirs <= -1)
            verdicts[index] = {theirs, "its twin is no wing"};
        else if (score > 0 && !pieces[index].rhythm->repeats && !pieces[*twin].rhythm)
            verdicts[index] = own[*twin];
    }
}

Wings judged(const Job& job, const Figure& figure, const Cut& cut, const std::vector<bool>& allowed) {
    std::vector<Verdict> verdicts(cut.pieces.list.size());
    std::ranges::transform(cut.pieces.list, verdicts.begin(), judge);
    settle_pairs(cut.pieces.list, verdicts);
    return wings_of(job, figure, cut, verdicts, allowed, StillEdge::left_sharp);
}

/// Whether joints fail to tell where the wings start. One joint may work both. Or a flat part of the surface is on
/// joints that slide: a tree of joints only turns, so that rig was flattened on export, with every bone on the root.
bool joints_mislead(const Cut& cut) {
    float sliding = 0;
    for (const Piece& piece : cut.pieces.list) {
        const Traits& is = piece.traits;
        const Trail joint =
            reframed(cut.pieces.poses, Trail(cut.pieces.poses.size()), piece.limb.root, piece.limb.parent);
        if (is.flatness < 0.55F) // Flatter than any leg.
            continue;
        if (is.fraction >= 0.5F && !is.twin && cut.pieces.list.size() <= 2)
            return true;
        if (is.fraction < 0.5F && glm::length(longest_chord(joint)) > piece.sweep / 4)
            sliding += is.fraction;
    }
    return sliding > 0.05F; // More than a pair of feet on their own controls.
}

float beating_area(const Wings& wings) {
    float area = 0;
    for (const Wing& wing : wings.list)
        area += wing.rhythm.spins ? 0 : wing.area;
    return area;
}

} // namespace

Wings find_wings(const Job& job, const Clip& clip, const Figure& figure, const std::vector<bool>& allowed) {
    // Joints tell exactly where a limb starts and what it moves on. The sweep serves where they do not.
    const Cut by_joints = cut_by_joints(job, clip, figure);
    Wings jointed = judged(job, figure, by_joints, allowed);
    const bool morphs = morphs_move(clip);
    if (!morphs && !joints_mislead(by_joints))
        return jointed;

    std::vector<bool> rest(allowed.size(), true);
    for (const Wing& wing : jointed.list)
        for (const std::uint32_t triangle : wing.triangles)
            rest[triangle] = !wing.rhythm.spins;
    Wings swept = judged(job, figure, cut_by_sweep(job, clip, figure, find_body(job, clip), rest), allowed);
    // The two outlines of one wing differ by less than a quarter.
    if (!jointed.findings.empty() && beating_area(swept) <= 1.25F * beating_area(jointed))
        return jointed;
    for (Wing& wing : jointed.list)
        if (wing.rhythm.spins) {
            swept.findings.push_back(*std::ranges::find(jointed.findings, wing.name, &Finding::name));
            swept.list.push_back(std::move(wing));
        }
    return swept;
}

Wings take_as_wings(const Job& job, const Clip& clip, const Figure& figure, const std::vector<bool>& chosen) {
    Cut cut = cut_by_sweep(job, clip, figure, find_body(job, clip), chosen);
    if (cut.pieces.list.empty() && cut.body != world_node) {
        // A model that is all rotor is its own body. One that only travels has no beat.
        cut = cut_by_sweep(job, clip, figure, world_node, chosen);
        std::erase_if(cut.pieces.list, [](const Piece& piece) { return !piece.rhythm || piece.traits.stroke < 1; });
        for (Piece& piece : cut.pieces.list)
            piece.traits.twin.reset();
    }
    const std::vector<Verdict> verdicts(cut.pieces.list.size(), {1, "--blur names it"});
    return wings_of(job, figure, cut, verdicts, chosen, StillEdge::blurred);
}

} // namespace wingbeat
