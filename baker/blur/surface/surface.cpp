#include "baker/blur/surface/surface.h"

#include "baker/blur/surface/orientation.h"
#include "baker/blur/surface/paint.h"
#include "baker/blur/surface/simplified.h"
#include "base/shown_material.h"

#include <algorithm>
#include <map>

namespace wingbeat {
namespace {

/// A voxel is about a hundredth of the part, so more detail than this only costs time.
constexpr TriangleBudget fitted_triangles{.enough = 1200, .most = 5000};
constexpr std::size_t outline_phases = 64;

void gather_triangles(const Scene& scene, const Beat& beat, BeatSurface& surface) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
    const auto number = [&](std::uint32_t mesh, std::uint32_t vertex) {
        const auto [entry, is_new] = numbers.try_emplace({mesh, vertex}, surface.vertices.size());
        if (is_new)
            surface.vertices.push_back({mesh, vertex});
        return entry->second;
    };
    for (const auto& [wing, mesh, indices] : simplify_wings(scene, beat, fitted_triangles))
        for (std::size_t i = 0; i < indices.size(); i += 3)
            surface.triangles.push_back(
                {number(mesh, indices[i]), number(mesh, indices[i + 1]), number(mesh, indices[i + 2]), wing});
    for (const BeatingWing& wing : beat.wings)
        surface.wing_tips.push_back(number(wing.tip.mesh, wing.tip.vertex));
}

} // namespace

BeatSurface prepare_surface(const Job& job, const Clip& clip, const Beat& beat) {
    BeatSurface surface;
    gather_triangles(job.scene, beat, surface);
    const double cycle = beat.period / beat.repeats;
    const double cycles = std::max(std::floor(clip.duration / cycle + 0.01), 1.0);
    const auto pose_at = [&](std::uint32_t run, double phase) {
        const double time = std::min((std::floor(cycles * (run + 0.5) / run_count) + phase) * cycle, clip.duration);
        return seen_from(along_track(surface.track, time / clip.duration), clip.pose_at(time));
    };
    const auto sample_outline = [&](std::uint32_t run) {
        return sample_to_host(job, surface.vertices, outline_phases,
                              [&](std::size_t i) { return pose_at(run, static_cast<double>(i) / outline_phases); });
    };

    surface.track = steady_track(clip, beat.body, beat.period);
    const Rigid snug = snug_frame(sample_outline(0).positions);
    for (Rigid& frame : surface.track)
        frame = frame * snug;
    for (const BeatingWing& wing : beat.wings)
        surface.wing_axes.emplace_back(glm::conjugate(snug.rotation) * glm::dvec3(wing.axis));
    for (std::uint32_t run = cycles > 1 ? run_count : 1; run-- > 0;) {
        surface.outline = sample_outline(run);
        for (const glm::vec4& point : surface.outline.positions)
            surface.bounds.add(glm::vec3(point));
    }

    const Rig rig = upload_rig(job, surface.vertices);
    for (std::uint32_t run = 0; run < run_count; ++run)
        surface.runs.push_back(sample(
            job, rig, upload_poses(job, poses_per_run, [&](std::size_t i) {
                return joint_pose(job.scene, pose_at(run, first_phase(run) + static_cast<double>(i) / poses_per_run));
            })));
    const Paint paint = gather_paint(job.scene, surface.vertices);
    surface.triangle_table =
        gpu::upload(job.device, std::vector<glm::vec4>(surface.triangles.begin(), surface.triangles.end()));
    for (const SourceVertex& vertex : surface.vertices) {
        const AlphaMode mode = shown_alpha_mode(job.scene.materials[job.scene.meshes[vertex.mesh].material]);
        surface.cut |= mode == AlphaMode::mask;
        surface.blended |= mode == AlphaMode::blend;
    }
    surface.corner_table = gpu::upload(job.device, paint.corners);
    surface.paint = gpu::upload(job.device, paint.pixels);
    return surface;
}

} // namespace wingbeat
