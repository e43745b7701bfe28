#include "baker/blur/surface/same_beat.h"

#include "baker/sample/sample.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

using Points = std::vector<glm::dvec3>;

constexpr std::size_t traced_phases = 24;
constexpr std::size_t traced_cycles = 12;
constexpr std::size_t traced_vertices = 256;

/// The same for any beat of the same triangles.
std::vector<SourceVertex> choose_traced(const Scene& scene, const BeatMotion& motion) {
    const std::size_t corners = 3 * motion.triangles.size();
    std::vector<SourceVertex> vertices(std::min(traced_vertices, corners));
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const std::size_t corner = i * corners / vertices.size();
        const auto [mesh, triangle] = motion.triangles[corner / 3];
        vertices[i] = {mesh, scene.meshes[mesh].geometry.indices[3 * std::size_t{triangle} + corner % 3]};
    }
    return vertices;
}

glm::dvec3 carried(const Rigid& frame, glm::dvec3 point) {
    return frame.position + frame.rotation * point;
}

glm::dvec3 centre_of(const Points& points) {
    return std::accumulate(points.begin(), points.end(), glm::dvec3(0)) / static_cast<double>(points.size());
}

/// Horn, "Closed-form solution of absolute orientation using unit quaternions".
Rigid closest_rigid(const Points& from, const Points& to) {
    const glm::dvec3 from_centre = centre_of(from), to_centre = centre_of(to);
    glm::dmat4 fit(0);
    for (std::size_t i = 0; i < from.size(); ++i) {
        const glm::dvec3 a = from[i] - from_centre, b = to[i] - to_centre;
        const double along = glm::dot(a, b);
        glm::dmat4 term(glm::outerProduct(a, b) + glm::outerProduct(b, a) - glm::dmat3(along));
        term[3] = {glm::cross(a, b), along};
        for (int axis = 0; axis < 3; ++axis)
            term[axis][3] = term[3][axis];
        // The shift leaves no eigenvalue negative.
        fit += term + glm::dmat4(glm::length(a) * glm::length(b) + 1e-30);
    }
    // Squaring leaves only the greatest eigenvector, in every column.
    for (int round = 0; round < 40; ++round) {
        fit /= fit[0][0] + fit[1][1] + fit[2][2] + fit[3][3];
        fit = fit * fit;
    }
    glm::dvec4 best = fit[0];
    for (int column = 1; column < 4; ++column)
        if (glm::length(fit[column]) > glm::length(best))
            best = fit[column];
    const glm::dquat rotation = glm::normalize(glm::dquat(best.w, best.x, best.y, best.z));
    return {rotation, to_centre - rotation * from_centre};
}

/// The volume spreads a surface over two voxels either way, so a tip may stray farther than the whole.
bool agree(const Points& from, const Points& to, const Rigid& placement, double voxel) {
    constexpr double farthest_voxels = 2.5;
    double squares = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const double voxels = glm::distance(carried(placement, from[i]), to[i]) / voxel;
        if (!(voxels <= farthest_voxels))
            return false;
        squares += voxels * voxels;
    }
    return squares <= static_cast<double>(from.size());
}

} // namespace

BeatMotion trace_beat(const Job& job, const Clip& clip, const Beat& beat) {
    BeatMotion motion{
        .spins = beat.spins, .repeats = beat.repeats, .track = steady_track(clip, beat.body, beat.period)};
    for (const BeatingWing& wing : beat.wings)
        for (const auto [mesh, triangle] : wing.triangles)
            motion.triangles.emplace_back(mesh, triangle);
    std::ranges::sort(motion.triangles);

    // Cycles start on whole periods, where the same blade is in the same place.
    const double periods = std::max(std::floor(clip.duration / beat.period + 0.01), 1.0);
    std::vector<Rigid> body_to_track;
    std::vector<Pose> poses;
    for (std::size_t cycle = 0; cycle < traced_cycles; ++cycle)
        for (std::size_t phase = 0; phase < traced_phases; ++phase) {
            const double start = std::floor(periods * static_cast<double>(cycle) / traced_cycles);
            const double fraction = (static_cast<double>(phase) + 0.5) / traced_phases / beat.repeats;
            const double time = std::min((start + fraction) * beat.period, clip.duration);
            const Pose pose = clip.pose_at(time);
            const Rigid body = frame_of(pose, beat.body);
            poses.push_back(seen_from(body, pose));
            body_to_track.push_back(inverse(along_track(motion.track, time / clip.duration)) * body);
        }
    const HostSamples samples =
        sample_to_host(job, choose_traced(job.scene, motion), poses.size(), [&](std::size_t i) { return poses[i]; });
    motion.from_body.assign(samples.positions.begin(), samples.positions.end());

    const auto from_track = [&](std::size_t i) {
        return carried(body_to_track[i / samples.vertices], motion.from_body[i]);
    };
    const std::size_t all = motion.from_body.size(), in_cycle = all / traced_cycles;
    motion.from_track.assign(in_cycle, glm::dvec3(0));
    for (std::size_t i = 0; i < all; ++i)
        motion.from_track[i % in_cycle] += from_track(i) / double{traced_cycles};
    for (std::size_t i = 0; i < all; ++i)
        motion.unsteadiness +=
            glm::distance(from_track(i), motion.from_track[i % in_cycle]) / (static_cast<double>(all) * beat.sweep);
    return motion;
}

std::optional<Rigid> match_beats(const BeatMotion& first, const BeatMotion& second, double voxel) {
    if (first.spins != second.spins || first.repeats != second.repeats || first.triangles != second.triangles)
        return std::nullopt;
    // The clips may have different nodes for a body, or start a rotor at different angles.
    const Rigid placement = closest_rigid(first.from_track, second.from_track);
    if (!agree(first.from_track, second.from_track, placement, voxel) ||
        !agree(first.from_body, second.from_body, closest_rigid(first.from_body, second.from_body), voxel))
        return std::nullopt;
    return placement;
}

} // namespace wingbeat
