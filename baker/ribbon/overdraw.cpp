#include "baker/ribbon/overdraw.h"

#include "baker/preview/playback.h"
#include "baker/preview/render.h"
#include "baker/ribbon/dice.h"

namespace wingbeat {
namespace {

std::vector<glm::vec3> ribbon_points(Stage& stage, const Shot& shot) {
    const Bake& bake = stage.bake;
    const std::vector<PlayedVertex> vertices = play_vertices(stage, bake.clips[shot.clip], shot.time);
    std::vector<glm::vec3> points;
    std::size_t first = 0;
    for (std::uint32_t mesh = 0; mesh < bake.meshes.size(); ++mesh) {
        const std::size_t count = bake.meshes[mesh].geometry.positions.size();
        if (is_ribbon(bake, mesh))
            for (const PlayedVertex& vertex : std::span(vertices).subspan(first, count))
                points.emplace_back(vertex.position);
        first += count;
    }
    return points;
}

} // namespace

Overdraw measure_overdraw(gpu::Device& device, const Bake& bake) {
    constexpr std::size_t views = 12;
    Stage stage = set_stage(device, bake);
    Overdraw overdraw;
    double all_fragments = 0, all_pixels = 0;
    for (std::size_t view = 0; view < views; ++view) {
        // Round the model from the front, alternately level and from above, as the clips play.
        const double fraction = static_cast<double>(view) / views, around = full_turn * fraction;
        Shot shot{.clip = view % bake.clips.size(), .size = 192, .samples = 1, .count_fragments = true};
        shot.only_ribbons = true;
        shot.time = fraction * bake.clips[shot.clip].duration;
        const glm::dvec3 to_eye(std::sin(around), view % 2 == 0 ? 0 : 0.7, std::cos(around));
        shot.camera = frame_points(ribbon_points(stage, shot), glm::normalize(to_eye));
        double fragments = 0, pixels = 0;
        for (const glm::vec4& pixel : render(stage, shot)) {
            fragments += pixel.r;
            pixels += pixel.r > 0 ? 1 : 0;
        }
        overdraw.peak = std::max(overdraw.peak, static_cast<float>(fragments / std::max(pixels, 1.0)));
        all_fragments += fragments;
        all_pixels += pixels;
    }
    overdraw.mean = static_cast<float>(all_fragments / std::max(all_pixels, 1.0));
    return overdraw;
}

} // namespace wingbeat
