#include "baker/blur/reference/views.h"

#include "baker/gpu/compute.h"
#include "masks_from_rows.comp.h"
#include "mean_colours.comp.h"
#include "opacities.comp.h"
#include "photograph.comp.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace wingbeat {
namespace {

constexpr std::uint32_t views_per_thread = 20; ///< As in photograph.comp.
constexpr std::uint32_t colour_poses = 16;     ///< As in views.glsl.
static_assert(views_per_thread * view_side * view_side < gpu::most_loop_iterations);

constexpr std::size_t pixel_count = std::size_t{view_count} * view_side * view_side;

enum class Exposure : std::uint32_t {
    solid_rows,
    cut_masks,
    optical_depths,
    nearest_colours
}; ///< As in photograph.comp.

/// Pixels are stretched to fit the box, so a thin side keeps its detail.
FitView fit_view(const Box& box, glm::vec3 direction) {
    const glm::vec3 thinnest = std::abs(direction.z) < 0.95F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
    const glm::vec3 across = glm::normalize(glm::cross(direction, thinnest));
    const auto row = [&](glm::vec3 axis) {
        const float scale = (view_side - 1.0F) / glm::dot(glm::abs(axis), box.size());
        return glm::vec4(scale * axis, view_side / 2.0F - scale * glm::dot(axis, box.centre()));
    };
    return {row(across), row(glm::cross(direction, across)), {direction, 0}};
}

float mean_opacity(gpu::Device& device, const Views& views) {
    const std::vector<std::uint32_t> masks = gpu::download<std::uint32_t>(device, views.masks);
    const std::vector<float> opacities = gpu::download<float>(device, views.opacities);
    double sum = 0, stopped = 1e-9;
    for (std::size_t word = 0; word < masks.size(); ++word) {
        const double opacity = opacities[word / 4], weight = opacity * std::popcount(masks[word]);
        sum += weight * opacity;
        stopped += weight;
    }
    return static_cast<float>(sum / stopped);
}

} // namespace

Views photograph(const Job& job, const BeatSurface& surface, const Box& box) {
    // A flat blur changes fastest near edge-on, so more of the cards' directions go there.
    Views views{.direction_scale = glm::max(glm::pow(box.size() / box.diagonal(), glm::vec3(0.4F)), 0.3F)};
    for (std::uint32_t view = 0; view < view_count; ++view) {
        // A Fibonacci spiral over a hemisphere, in an order that spreads any few neighbours over all of it. A ray is
        // covered alike from both of its ends but not coloured alike, so half of the views are turned round.
        const auto turn = static_cast<float>(view * 61 % view_count);
        const float height = (turn + 0.5F) / view_count;
        const float angle = turn * std::numbers::pi_v<float> * (3 - std::sqrt(5.0F));
        const float radius = std::sqrt(1 - height * height);
        const glm::vec3 even(radius * std::cos(angle), radius * std::sin(angle), height);
        views.cameras.push_back(
            fit_view(box, glm::normalize(even * views.direction_scale) * (view / 2 % 2 ? -1.0F : 1.0F)));
    }
    gpu::Device& device = job.device;
    views.camera_table = gpu::upload(device, views.cameras);
    views.masks = gpu::filled_buffer(device, sizeof(glm::uvec4) * pixel_count);
    views.opacities = gpu::filled_buffer(device, 4 * pixel_count, std::bit_cast<std::uint32_t>(1.0F));
    const gpu::Buffer nearest = gpu::filled_buffer(device, 4 * colour_poses * pixel_count, UINT32_MAX);

    const std::size_t triangles = surface.triangles.size();
    const std::size_t threads = triangles * poses_per_run * (view_count / run_count / views_per_thread);
    const std::size_t iterations = views_per_thread * (4 + view_side * view_side / triangles);
    for (std::uint32_t run = 0; run < run_count; ++run) {
        job.on_progress(static_cast<double>(run) / run_count);
        const struct {
            glm::uvec4 counts;
            float diagonal;
        } parameters{{surface.runs[run].vertices, triangles, run, run_count},
                     box.diagonal() + 2 * glm::length(box.centre())};
        const auto draw = [&](Exposure exposure, std::size_t count, const gpu::Buffer& pixels) {
            gpu::dispatch(device, {shaders::photograph_comp, static_cast<std::uint32_t>(exposure)}, {count, iterations},
                          parameters,
                          {gpu::Texels{surface.runs[run].positions}, gpu::Texels{surface.triangle_table},
                           gpu::Texels{surface.corner_table}, surface.paint, gpu::Texels{views.camera_table}, pixels});
        };
        if (surface.blended) {
            const gpu::Buffer depths = gpu::filled_buffer(device, pixel_count / run_count * poses_per_run * 4);
            draw(Exposure::optical_depths, threads, depths);
            gpu::dispatch(device, {shaders::opacities_comp}, {pixel_count / run_count, 2 * std::size_t{poses_per_run}},
                          glm::uvec2(run, run_count), {depths, views.masks, views.opacities});
        } else if (surface.cut) {
            draw(Exposure::cut_masks, threads, views.masks);
        } else {
            const std::size_t words = std::size_t{view_count} / run_count * view_side * 2 * poses_per_run;
            const gpu::Buffer rows = gpu::filled_buffer(device, 4 * words);
            draw(Exposure::solid_rows, threads, rows);
            gpu::dispatch(device, {shaders::masks_from_rows_comp}, {words / 32, 256}, glm::uvec2(run, run_count),
                          {rows, views.masks});
        }
        draw(Exposure::nearest_colours, threads / poses_per_run * colour_poses, nearest);
    }
    if (surface.blended)
        views.opacity = mean_opacity(device, views);
    views.colours = gpu::create_buffer(device, sizeof(glm::vec4) * pixel_count);
    gpu::dispatch(device, {shaders::mean_colours_comp}, {pixel_count, colour_poses}, 0, {nearest, views.colours});
    return views;
}

Views copy_views(gpu::Device& from, Views views, gpu::Device& to) {
    for (gpu::Buffer* buffer : {&views.camera_table, &views.masks, &views.opacities, &views.colours})
        *buffer = gpu::copy_across(from, *buffer, to);
    return views;
}

gpu::Texture create_view_texture(const Job& job) {
    constexpr int views_across = 16;
    return gpu::create_texture(job.device, {views_across * view_side, view_count / views_across * view_side});
}

} // namespace wingbeat
