#include "tests/ribbon/winged.h"

#include "baker/gpu/compute.h"
#include "baker/preview/playback.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "lag.comp.h"
#include "tests/support/scratch_folder.h"

namespace wingbeat::test {
namespace {

Bake through_files(const BakeResult& result, std::vector<std::string>& warnings) {
    warnings = result.warnings;
    const ScratchFolder folder;
    write_bake(folder.path, result.bake);
    return convert_bake(read_bake(folder.path), Engine::gltf);
}

} // namespace

RibbonOptions plain_strand() {
    return {.guides = {{.place = "here", .points = {{0, 0, 0}, {1, 0, 0}}, .strands = 1, .fill = 0, .mirror = false}},
            .dynamics = {.flutter = 0, .gravity = glm::dvec3(0)}};
}

Winged::Winged(const RibbonOptions& options, const Scene& body, const BakeOptions& baking)
    : bake(through_files(bake_ribbons(device, body, options, baking), warnings)), stage(set_stage(device, bake)) {}

std::vector<glm::vec3> Winged::play(double time, glm::vec3 velocity) {
    BakedClip clip = bake.clips[0];
    clip.loop = false;
    const std::vector<PlayedVertex> played = play_vertices(stage, clip, time);
    std::vector<glm::vec4> vertices;
    for (const PlayedVertex& vertex : std::span(played).last(geometry().positions.size()))
        vertices.emplace_back(glm::vec3(vertex.position), geometry().uv_sets[2][vertices.size()].x);
    const auto [first, second] = ribbon_parameters(bake.ribbons.value().look);
    const gpu::Buffer buffer = gpu::upload(device, vertices);
    gpu::dispatch(device, {shaders::lag_comp}, {vertices.size()}, std::array{first, second, glm::vec4(velocity, 0)},
                  {buffer});
    vertices = gpu::download<glm::vec4>(device, buffer);
    return {vertices.begin(), vertices.end()};
}

std::vector<std::size_t> Winged::middles_at(float along) const {
    std::vector<std::size_t> found;
    for (std::size_t vertex = 0; vertex < geometry().positions.size(); ++vertex)
        if (geometry().uv_sets[1][vertex] == glm::vec2(along, 0.5F))
            found.push_back(vertex);
    return found;
}

} // namespace wingbeat::test
