#include "baker/preview/playback.h"

#include "baker/gpu/compute.h"
#include "box.comp.h"
#include "playback.comp.h"
#include "socket.comp.h"
#include "wind.comp.h"

#include <glm/mat3x4.hpp>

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
        } parameters{clip_parameters(stage.bake, clip, mesh.page), static_cast<float>(time),
                     static_cast<float>(elapsed), page.motion.has_value()};
        const Geometry& geometry = mesh.geometry;
        for (std::size_t first = 0; first < geometry.positions.size(); first += batch) {
            std::vector<glm::mat3x4> given;
            for (std::size_t i = first; i < std::min(first + batch, geometry.positions.size()); ++i) {
                const glm::vec2 lookup = geometry.uv_sets.back()[i];
                given.emplace_back(glm::vec4(geometry.positions[i], lookup.x), glm::vec4(geometry.normals[i], lookup.y),
                                   geometry.tangents[i]);
            }
            const gpu::Buffer results = gpu::create_buffer(device, sizeof(PlayedVertex) * given.size());
            gpu::dispatch(device, {shaders::playback_comp, playback_number(stage.bake)}, {given.size(), 64}, parameters,
                          {texture_of(stage, page.animation),
                           texture_of(stage, page.motion ? *page.motion : page.animation), gpu::upload(device, given),
                           results});
            const std::vector<PlayedVertex> played = gpu::download<PlayedVertex>(device, results);
            vertices.insert(vertices.end(), played.begin(), played.end());
        }
    }
    return vertices;
}

std::vector<glm::vec4> play_wind(Stage& stage, const BakedClip& clip, const Weather& weather, double clock) {
    gpu::Device& device = stage.device;
    const Bake& bake = stage.bake;
    const std::size_t batch = device.limits.buffer_bytes / sizeof(glm::mat3x4);
    std::vector<glm::vec4> positions;
    for (const BakedMesh& mesh : bake.meshes) {
        const struct {
            ClipParameters clip;
            FoliageParameters foliage;
            Weather weather;
            glm::vec2 clock;
        } parameters{clip_parameters(bake, clip, mesh.page), foliage_parameters(bake), weather, split_clock(clock)};
        const Geometry& geometry = mesh.geometry;
        for (std::size_t first = 0; first < geometry.positions.size(); first += batch) {
            std::vector<glm::mat3x4> given;
            for (std::size_t i = first; i < std::min(first + batch, geometry.positions.size()); ++i)
                given.emplace_back(glm::vec4(geometry.positions[i], 1), glm::vec4(geometry.uv_sets.back()[i], 0, 0),
                                   tint_set(bake) > 0 ? geometry.colour_sets[0][i] : glm::vec4(0));
            const gpu::Buffer results = gpu::create_buffer(device, sizeof(glm::vec4) * given.size());
            gpu::dispatch(device, {shaders::wind_comp, playback_number(bake)}, {given.size(), 64}, parameters,
                          {texture_of(stage, bake.pages[mesh.page].animation), gpu::upload(device, given), results});
            const std::vector<glm::vec4> played = gpu::download<glm::vec4>(device, results);
            positions.insert(positions.end(), played.begin(), played.end());
        }
    }
    return positions;
}

PlayedSocket play_socket(Stage& stage, const BakedClip& clip, const Socket& socket, double time) {
    const struct {
        ClipParameters clip;
        float time;
    } parameters{socket_parameters(clip, socket), static_cast<float>(time)};
    const gpu::Buffer result = gpu::create_buffer(stage.device, sizeof(PlayedSocket));
    gpu::dispatch(stage.device, {shaders::socket_comp}, {1}, parameters, {texture_of(stage, socket.texture), result});
    return gpu::download<PlayedSocket>(stage.device, result).front();
}

std::vector<glm::vec3> play_box(Stage& stage, const BakedClip& clip, const BlurPart& part, double time) {
    Box box = part.volume.box;
    if (!is_baked(part.volume))
        for (const glm::vec3& position : part.cards.mesh.positions)
            box.add(position);
    const struct {
        VolumeParameters volume;
        float progress;
    } parameters{volume_parameters({.box = box}), static_cast<float>(time / clip.duration)};
    const gpu::Buffer results = gpu::create_buffer(stage.device, 8 * sizeof(glm::vec4));
    gpu::dispatch(stage.device, {shaders::box_comp}, {8}, parameters, {texture_of(stage, part.anchor), results});
    const std::vector<glm::vec4> corners = gpu::download<glm::vec4>(stage.device, results);
    return {corners.begin(), corners.end()};
}

} // namespace wingbeat
