#include "baker/bake/verify.h"

#include "baker/bake/choose.h"
#include "baker/vat/prove/measure.h"
#include "baker/vat/prove/prove.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// Of several with one name, the nth for the nth.
const Clip& source_of(const Scene& scene, const Bake& bake, std::size_t index) {
    const BakedClip& clip = bake.clips[index];
    const auto matches = [&](const auto& other) {
        return other.name == clip.name && std::abs(other.duration - clip.duration) <= 1e-6 * clip.duration;
    };
    auto earlier = std::ranges::count_if(std::span(bake.clips).first(index), matches);
    for (const Clip& source : scene.clips)
        if (matches(source) && earlier-- == 0)
            return source;
    fail(Fault::input,
         "the model has no clip '{}' of {:.6g} s. Give the --anim and --range that the bake was made with, or bake it "
         "again.",
         clip.name, clip.duration);
}

VertexBlocks upload_mesh(const Job& job, const BakedMesh& mesh) {
    const std::vector<Mesh>& sources = job.scene.meshes;
    if (mesh.source >= sources.size() || sources[mesh.source].name != mesh.name ||
        std::ranges::max(mesh.source_vertices) >= sources[mesh.source].geometry.positions.size())
        fail(Fault::input,
             "the bake's mesh '{}' is not this model's. Name the model that it was made from, or bake it again.",
             mesh.name);
    const Geometry& geometry = mesh.geometry;
    RestMesh rest;
    std::vector<std::uint32_t> slots;
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        rest.sources.push_back({mesh.source, mesh.source_vertices[i]});
        rest.vertices.push_back(
            {.position = geometry.positions[i], .normal = {geometry.normals[i], 0}, .tangent = geometry.tangents[i]});
        slots.push_back(slot_of(geometry, i));
    }
    return upload_vertices(job, rest, spread(slots.size(), slots.size()), slots);
}

ClipVerdict judge(const Bake& bake, const PlaybackError& promise, const Errors& errors) {
    ClipVerdict verdict{.worst = errors.overall.worst,
                        .time = errors.overall.time,
                        .percentile_99 = std::min(errors.distances.percentile_99(), errors.overall.worst),
                        .normal = errors.normal()};
    auto error = errors.vertices.begin();
    for (const BakedMesh& mesh : bake.meshes) {
        std::vector<float>& worst = verdict.by_vertex.emplace_back();
        for (std::size_t vertex = 0; vertex < mesh.source_vertices.size(); ++vertex, ++error) {
            worst.push_back(error->worst);
            if (error->worst == verdict.worst && error->time == verdict.time) {
                verdict.mesh = verdict.by_vertex.size() - 1;
                verdict.vertex = vertex;
            }
        }
    }
    // Another driver rounds differently.
    const float rounding = 1e-5F * promise.diagonal;
    verdict.passes = promise.limit > 0
                         ? verdict.worst <= promise.limit + rounding && verdict.normal <= promise.normal_limit
                         : verdict.worst <= 1.02F * promise.worst + rounding;
    return verdict;
}

glm::vec4 heat_colour(float fraction) {
    constexpr std::array<glm::vec3, 4> ramp = {
        {{0.02F, 0.08F, 0.5F}, {0.03F, 0.55F, 0.25F}, {0.95F, 0.75F, 0.03F}, {0.9F, 0.02F, 0.02F}}};
    const float at = std::clamp(fraction, 0.0F, 0.9999F) * (ramp.size() - 1);
    const auto below = static_cast<std::size_t>(at);
    return {glm::mix(ramp[below], ramp[below + 1], at - std::floor(at)), 1};
}

} // namespace

std::vector<ClipVerdict> verify_bake(gpu::Device& device, const Bake& bake, Scene scene, const Progress& progress) {
    scale_scene(scene, bake.scale);
    std::vector<const Clip*> sources;
    for (std::size_t index = 0; index < bake.clips.size(); ++index)
        sources.push_back(&source_of(scene, bake, index));
    const Job job = Job{device, scene, progress}.at("Verifying");
    std::vector<gpu::Texture> animations;
    for (const Page& page : bake.pages)
        animations.push_back(upload_data(device, page.animation));

    std::vector<Errors> errors(bake.clips.size());
    for (const BakedMesh& mesh : bake.meshes) {
        const VertexBlocks blocks = upload_mesh(job, mesh);
        for (std::size_t index = 0; index < bake.clips.size(); ++index) {
            const BakedClip& clip = bake.clips[index];
            measure_playback(job, blocks, *sources[index],
                             proof_times(*sources[index], clip, std::clamp(clip.error.substeps, 1, most_substeps)),
                             animations[mesh.page], clip_parameters(bake, clip, mesh.page), Detail::with_distances,
                             errors[index]);
        }
    }
    std::vector<ClipVerdict> verdicts;
    for (std::size_t index = 0; index < bake.clips.size(); ++index)
        verdicts.push_back(judge(bake, bake.clips[index].error, errors[index]));
    return verdicts;
}

Bake paint_errors(Bake bake, const ClipVerdict& verdict, float full_scale) {
    std::ranges::fill(bake.materials, Material{});
    for (std::size_t mesh = 0; mesh < bake.meshes.size(); ++mesh) {
        std::vector<glm::vec4> colours;
        for (const float error : verdict.by_vertex[mesh])
            colours.push_back(heat_colour(error / full_scale));
        bake.meshes[mesh].geometry.colour_sets = {colours};
    }
    return bake;
}

} // namespace wingbeat
