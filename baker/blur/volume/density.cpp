#include "baker/blur/volume/density.h"

#include "baker/blur/volume/resolve.h"
#include "baker/gpu/compute.h"
#include "formats/blur_layout.h"
#include "splat.comp.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

BlurVolume choose_grid(const Box& bounds, bool spins, Allowance allowance) {
    // Thin sides get finer voxels than long ones: a rotor seen edge-on is all in its thickness.
    const glm::vec3 size = glm::max(bounds.size(), 0.002F * bounds.diagonal());
    const glm::vec3 shape = glm::pow(size / bounds.diagonal(), glm::vec3(0.75F));
    // Each of a ray's 32 steps spans two voxels without loss. A rotor is smooth along its disc, so it can take longer.
    const glm::ivec3 least(4), most(spins ? 128 : 64);
    glm::ivec3 voxels = least;
    for (int scale = 2; scale < 1024; ++scale) {
        const glm::ivec3 tried = glm::clamp(2 * glm::ivec3(shape * static_cast<float>(scale)), least, most);
        const glm::ivec2 atlas = volume_atlas_size(tried);
        if (std::size_t{4} * atlas.x * atlas.y <= allowance.bytes &&
            std::max(atlas.x, atlas.y) <= allowance.largest_side)
            voxels = tried;
    }
    // Room for the filter to fade out before the box cuts it off.
    const glm::vec3 half = size / 2.0F * glm::vec3(voxels) / (glm::vec3(voxels) - 2.0F);
    return {
        .box = {bounds.centre() - half, bounds.centre() + half},
        .voxels = voxels,
        .steps = -volume_segments,
        .texture = {.file = "volume.png", .width = volume_atlas_size(voxels).x, .height = volume_atlas_size(voxels).y}};
}

/// The plane midway between the largest wing and the one that mirrors it, which is the farthest from it.
glm::vec4 dividing_plane(const BeatSurface& surface, const BlurVolume& volume) {
    const HostSamples& outline = surface.outline;
    const std::size_t poses = outline.positions.size() / outline.vertices;
    std::vector<glm::vec3> tips;
    for (const std::uint32_t tip : surface.wing_tips) {
        tips.emplace_back(0);
        for (std::size_t pose = 0; pose < poses; ++pose)
            tips.back() += outline.at(pose, tip) / static_cast<float>(poses);
    }
    const auto farther = [&](glm::vec3 a, glm::vec3 b) {
        return glm::distance(a, tips[0]) < glm::distance(b, tips[0]);
    };
    const glm::vec3 other = *std::max_element(tips.begin(), tips.end(), farther);
    if (glm::distance(other, tips[0]) < 0.1F * volume.box.diagonal())
        return glm::vec4(0);
    // With several pairs, each side stands for its mean.
    glm::vec4 own(0), opposite(0);
    for (const glm::vec3& tip : tips)
        (glm::distance(tip, tips[0]) < glm::distance(tip, other) ? own : opposite) += glm::vec4(tip, 1);
    const glm::vec3 from = glm::vec3(own) / own.w, to = glm::vec3(opposite) / opposite.w;
    const glm::vec3 voxel = volume.box.size() / glm::vec3(volume.voxels);
    const glm::vec3 normal = glm::normalize((to - from) * voxel) / 3.0F; // The sides blend over three voxels.
    return {normal, 0.5F - glm::dot(normal, ((from + to) / 2.0F - volume.box.min) / voxel)};
}

/// The way that each wing goes in its first stroke, turned round where that puts it more in step with the first wing.
std::vector<glm::vec3> first_strokes(const BeatSurface& surface) {
    const std::size_t poses = surface.outline.positions.size() / surface.outline.vertices;
    const auto speed = [&](std::size_t wing, std::size_t pose) {
        const std::uint32_t tip = surface.wing_tips[wing];
        return glm::dot(surface.outline.at(pose, tip) - surface.outline.at(pose - 1, tip), surface.wing_axes[wing]);
    };
    std::vector<glm::vec3> strokes = surface.wing_axes;
    for (std::size_t wing = 1; wing < strokes.size(); ++wing) {
        float agreement = 0;
        for (std::size_t pose = 1; pose < poses; ++pose)
            agreement += speed(0, pose) * speed(wing, pose);
        strokes[wing] *= agreement < 0 ? -1 : 1;
    }
    return strokes;
}

/// Patches of equal area, several to a voxel, as splat.comp reads them.
std::vector<glm::vec4> scatter_patches(const Beat& beat, const BeatSurface& surface, float voxel_face) {
    const HostSamples& outline = surface.outline;
    std::vector<double> areas(surface.triangles.size());
    std::vector<glm::vec3> facings(areas.size());
    for (std::size_t i = 0; i < areas.size(); ++i)
        for (std::size_t pose = 0; pose < outline.positions.size() / outline.vertices; pose += 8) {
            const glm::uvec4 corners = surface.triangles[i];
            const glm::vec3 a = outline.at(pose, corners.x);
            const glm::vec3 normal = glm::cross(outline.at(pose, corners.y) - a, outline.at(pose, corners.z) - a);
            areas[i] = std::max<double>(areas[i], glm::length(normal) / 2);
            facings[i] += normal;
        }
    const double total = std::accumulate(areas.begin(), areas.end(), 1e-30);
    const double patch_area = std::max(voxel_face / 10.0, total / 30000);

    const std::vector<glm::vec3> strokes = first_strokes(surface);
    std::vector<glm::vec4> patches;
    double owed = 0.5;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const std::uint32_t wing = surface.triangles[i].w;
        const glm::vec3 up =
            surface.wing_axes[wing] * (glm::dot(surface.wing_axes[wing], surface.wing_axes[0]) < 0 ? -1.0F : 1.0F);
        const glm::vec4 stroke(beat.spins ? glm::vec3(0) : strokes[wing], glm::dot(facings[i], up) < 0 ? -1 : 1);
        for (owed += areas[i] / patch_area; owed >= 1; owed -= 1) {
            // Roberts' R2 sequence, folded into the triangle.
            glm::dvec2 at =
                glm::fract(static_cast<double>(patches.size()) / 2 * glm::dvec2(0.7548776662, 0.5698402910));
            at = at.x + at.y > 1 ? 1.0 - at : at;
            patches.emplace_back(at.x, at.y, i, patch_area / areas[i]);
            patches.push_back(stroke);
        }
    }
    return patches;
}

} // namespace

std::vector<std::uint32_t> occupied_cells(const Density& density) {
    const glm::ivec3 size = density.volume.voxels / 2;
    std::vector<bool> filled(density.coarse.size());
    for (std::size_t index = 0; index < density.amounts.size(); ++index)
        if (density.amounts[index] != glm::vec2(0)) {
            const glm::ivec3 at = cell_at(density.volume.voxels, index) / 2;
            filled[(static_cast<std::size_t>(at.z) * size.y + at.y) * size.x + at.x] = true;
        }
    std::vector<std::uint32_t> cells;
    for (std::uint32_t index = 0; index < filled.size(); ++index)
        if (filled[index])
            cells.push_back(index);
    return cells;
}

Density accumulate_density(const Job& job, const Beat& beat, const BeatSurface& surface, Allowance allowance,
                           std::uint32_t runs) {
    gpu::Device& device = job.device;
    BlurVolume volume = choose_grid(surface.bounds, beat.spins, allowance);
    volume.divide = beat.spins ? glm::vec4(0, 0, 0, -volume_segments) : dividing_plane(surface, volume);
    const glm::vec3 voxel = volume.box.size() / glm::vec3(volume.voxels);
    const float voxel_face = voxel.x * voxel.y;

    const std::vector<glm::vec4> patches = scatter_patches(beat, surface, voxel_face);
    const gpu::Buffer patch_table = gpu::upload(device, patches);
    const gpu::Buffer areas = gpu::filled_buffer(device, sizeof(glm::ivec2) * cell_count(volume.voxels));
    const gpu::Buffer sums = gpu::filled_buffer(device, sizeof(CoarseSums) * cell_count(volume.voxels / 2));
    for (std::uint32_t run = 0; run < runs; ++run) {
        const struct {
            glm::vec4 box_min, voxels_per_metre;
            glm::ivec4 voxels;
            std::uint32_t vertices;
            float first_phase, weight;
            std::uint32_t run;
        } parameters{{volume.box.min, 0},
                     {1.0F / voxel, 0},
                     {volume.voxels, 0},
                     surface.runs[run].vertices,
                     first_phase(run),
                     1 / (voxel_face * static_cast<float>(runs * poses_per_run)),
                     run};
        gpu::dispatch(device, {shaders::splat_comp}, {patches.size() / 2, 8 * poses_per_run}, parameters,
                      {gpu::Texels{surface.runs[run].positions}, gpu::Texels{surface.triangle_table},
                       gpu::Texels{surface.corner_table}, surface.paint, gpu::Texels{patch_table}, areas, sums});
    }
    return resolve_sums(volume, gpu::download<glm::ivec2>(device, areas), gpu::download<CoarseSums>(device, sums));
}

} // namespace wingbeat
