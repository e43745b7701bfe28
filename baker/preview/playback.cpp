#include "baker/preview/playback.h"

#include "baker/gpu/compute.h"
#include "box.comp.h"
#include "playback.comp.h"

namespace wingbeat {

std::vector<PlayedVertex> play_vertices(Stage& stage, const BakedClip& clip, double time, double elapsed) {
    gpu::Device& device = stage.device;
    const std::size_t batch = device.limits.buffer_bytes / sizeof(PlayedVertex);
    std::vector<PlayedVertex> vertices;
    for (const BakedMesh& mesh : stage.bake.meshes) {
        const Page& page = stage.bake.pages[mesh.page];
        const struct {
            ClipParameters clip;
            float time, elapsed;
            std::uint32_t has_motion;
        } parameters{clip_parameters(clip, page), static_cast<float>(time), static_cast<float>(elapsed),
                     page.motion.has_value()};
        for (std::span<const glm::vec2> rest = mesh.geometry.uv_sets.back(); !rest.empty();) {
            const auto lookups = rest.first(std::min(batch, rest.size()));
            rest = rest.subspan(lookups.size());
            const gpu::Buffer results = gpu::create_buffer(device, sizeof(PlayedVertex) * lookups.size());
            gpu::dispatch(device, {shaders::playback_comp}, {lookups.size(), 8}, parameters,
                          {texture_of(stage, page.positions), texture_of(stage, page.tangent_frames),
                           texture_of(stage, page.motion ? *page.motion : page.positions),
                           gpu::upload_bytes(device, std::as_bytes(lookups)), results});
            const std::vector<PlayedVertex> played = gpu::download<PlayedVertex>(device, results);
            vertices.insert(vertices.end(), played.begin(), played.end());
        }
    }
    return vertices;
}

std::vector<glm::vec3> play_box(Stage& stage, const BakedClip& clip, const BlurPart& part, double time) {
    const struct {
        VolumeParameters volume;
        float progress;
    } parameters{volume_parameters(part.volume), static_cast<float>(time / clip.duration)};
    const gpu::Buffer results = gpu::create_buffer(stage.device, 8 * sizeof(glm::vec4));
    gpu::dispatch(stage.device, {shaders::box_comp}, {8}, parameters, {texture_of(stage, part.anchor), results});
    const std::vector<glm::vec4> corners = gpu::download<glm::vec4>(stage.device, results);
    return {corners.begin(), corners.end()};
}

} // namespace wingbeat
