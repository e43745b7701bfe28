#include "baker/blur/find/piece.h"

#include "baker/sample/sample.h"
#include "base/parallel.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::size_t probe_poses = 34;
constexpr std::size_t most_pieces = 2000; ///< The largest. A wing of loose feathers can have hundreds.
constexpr std::size_t most_traced = 256;  ///< The rest can only ride on these.
constexpr float least_sweep = 0.004F;     ///< Of the creature's size: under a pixel, in most shots.

/// The indices of the `count` items that score highest, in their own order.
template <typename Item, typename Score>
std::vector<std::size_t> best_of(const std::vector<Item>& items, std::size_t count, Score score) {
    std::vector<std::size_t> best(items.size());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, std::greater(), [&](std::size_t index) { return score(items[index]); });
    best.resize(std::min(best.size(), count));
    std::ranges::sort(best);
    return best;
}

SourceVertex source_of(const Figure& figure, const Piece& piece, std::size_t corner) {
    return figure.vertices[figure.triangles[piece.probes[corner / 3].first][static_cast<int>(corner % 3)]];
}

Trail trail_of(const HostSamples& samples, std::size_t vertex) {
    Trail trail(samples.positions.size() / samples.vertices);
    for (std::size_t pose = 0; pose < trail.size(); ++pose)
        trail[pose] = samples.at(pose, vertex);
    return trail;
}

void probe(const Job& job, const Figure& figure, const Limbs& limbs, Pieces& pieces) {
    std::vector<SourceVertex> vertices;
    for (const std::size_t index : best_of(limbs.list, most_pieces, [](const Limb& limb) { return limb.area; })) {
        Piece& piece = pieces.list.emplace_back(Piece{.limb = limbs.list[index]});
        const int count = limbs.list.size() <= most_traced ? 96 : 24;
        piece.probes = spread_by_area(figure, limbs.triangles(piece.limb), count);
        for (std::size_t corner = 0; corner < 3 * piece.probes.size(); ++corner)
            vertices.push_back(source_of(figure, piece, corner));
    }
    const HostSamples samples =
        sample_to_host(job, vertices, probe_poses, [&](std::size_t i) { return pieces.poses[i]; });
    std::size_t next = 0;
    for (Piece& piece : pieces.list) {
        piece.corners.assign(3 * piece.probes.size(), Trail(probe_poses));
        for (std::size_t pose = 0; pose < probe_poses; ++pose) {
            const Rigid back = inverse(frame_of(pieces.poses[pose], piece.limb.parent));
            for (std::size_t corner = 0; corner < piece.corners.size(); ++corner)
                piece.corners[corner][pose] = back * samples.at(pose, next + corner);
        }
        next += piece.corners.size();
    }
}

/// The corner farthest from the line through the base and the tip.
std::size_t side_corner(const Piece& piece) {
    const glm::vec3 base = piece.corners[piece.base][0], arm = piece.corners[piece.tip][0] - base;
    const auto distance = [&](const Trail& corner) { return glm::length(glm::cross(corner[0] - base, arm)); };
    return std::ranges::max_element(piece.corners, {}, distance) - piece.corners.begin();
}

/// Follows three corners of each piece through the whole clip, for its rhythm and speed.
void trace(const Job& job, const Clip& clip, const Figure& figure, std::vector<Piece>& pieces) {
    const std::vector<std::size_t> traced =
        best_of(pieces, most_traced, [](const Piece& piece) { return piece.limb.area * piece.sweep; });
    std::vector<SourceVertex> vertices;
    for (const std::size_t index : traced)
        for (const std::size_t corner : {pieces[index].tip, pieces[index].base, side_corner(pieces[index])})
            vertices.push_back(source_of(figure, pieces[index], corner));
    const std::size_t steps = trail_steps(clip);
    std::vector<Rigid> backs(traced.size() * (steps + 1));
    const HostSamples samples = sample_to_host(job, vertices, steps + 1, [&](std::size_t step) {
        Pose pose = clip.pose_at(trail_time(clip, step));
        for (std::size_t i = 0; i < traced.size(); ++i)
            backs[i * (steps + 1) + step] = inverse(frame_of(pose, pieces[traced[i]].limb.parent));
        return pose;
    });
    parallel_for(traced.size(), 4, [&](std::size_t i) {
        Piece& piece = pieces[traced[i]];
        Trail tip = trail_of(samples, 3 * i), arm = trail_of(samples, 3 * i + 1), across = trail_of(samples, 3 * i + 2);
        for (std::size_t step = 0; step <= steps; ++step) {
            const Rigid& back = backs[i * (steps + 1) + step];
            const glm::vec3 base = back * arm[step];
            tip[step] = back * tip[step];
            arm[step] = tip[step] - base;
            across[step] = back * across[step] - base;
            if (step > 0)
                piece.speed = std::max(piece.speed, glm::distance(tip[step], tip[step - 1]));
        }
        piece.speed *= static_cast<float>(static_cast<double>(steps) / clip.duration);
        // What slides without turning has a rhythm too, for when it is asked for by name.
        const bool turns = glm::length(longest_chord(arm)) > piece.sweep / 4;
        piece.rhythm = find_rhythm(turns ? arm : tip, across);
    });
}

/// Another limb of the same creature. One that holds this piece, or that only travels, is not.
bool is_rival(const Piece& piece, const Piece& other) {
    return other.limb.creature_size == piece.limb.creature_size && other.rhythm && !other.rhythm->spins &&
           !contains(other.limb, piece.limb) && !contains(piece.limb, other.limb);
}

} // namespace

Trail reframed(const std::vector<Pose>& poses, Trail trail, int from, int to) {
    for (std::size_t pose = 0; pose < trail.size() && from != to; ++pose)
        trail[pose] = (inverse(frame_of(poses[pose], to)) * frame_of(poses[pose], from)) * trail[pose];
    return trail;
}

int common_ancestor(const Scene& scene, int a, int b) {
    while (a != b) {
        int& later = a > b ? a : b; // Parents come before their children.
        later = scene.nodes[later].parent;
    }
    return a;
}

Pieces measure_pieces(const Job& job, const Clip& clip, const Figure& figure, const Limbs& limbs, glm::dquat attitude) {
    Pieces pieces;
    if (limbs.list.empty())
        return pieces;
    for (std::size_t i = 0; i < probe_poses; ++i)
        pieces.poses.push_back(clip.pose_at(scattered_time(clip, i)));
    probe(job, figure, limbs, pieces);
    parallel_for(pieces.list.size(), 4, [&](std::size_t i) { measure_shape(pieces.list[i], pieces.poses, attitude); });
    std::erase_if(pieces.list, [](const Piece& piece) { return !(piece.traits.sweep > least_sweep); });
    if (pieces.list.empty())
        return pieces;

    trace(job, clip, figure, pieces.list);
    for (Piece& piece : pieces.list) {
        for (const Piece& other : pieces.list)
            if (is_rival(piece, other))
                piece.traits.prominence = std::min(piece.traits.prominence, piece.sweep / other.sweep);
        if (piece.rhythm)
            piece.traits.rate = static_cast<float>(1 / (piece.rhythm->period * clip.duration));
        if (piece.rhythm && piece.rhythm->spins)
            measure_disc(piece, figure, limbs, pieces.poses[0]);
    }
    find_twins(job.scene, pieces);
    read_names(job.scene, clip, figure, pieces);
    return pieces;
}

} // namespace wingbeat
