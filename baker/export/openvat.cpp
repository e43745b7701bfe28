#include "baker/export/openvat.h"

#include "baker/export/fbx_mesh.h"
#include "baker/export/offsets.h"
#include "baker/export/proxy.h"
#include "base/error.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <tuple>

namespace wingbeat {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view openvat_name = "--export openvat";

/// (x, y, z) to (x, -z, y).
const glm::mat3 to_blender(1, 0, 0, 0, 0, 1, 0, -1, 0);

/// Each block of `width` vertices has all its frames in consecutive rows. Normals are half the height lower.
struct Blocks {
    std::size_t width = 0, height = 0, frames = 0;

    std::size_t row(std::size_t vertex) const { return vertex / width * frames; }
    std::size_t texel(std::size_t vertex, std::size_t frame) const {
        return (row(vertex) + frame) * width + vertex % width;
    }
};

Blocks choose_grid(std::size_t vertices, std::size_t frames) {
    if (vertices <= largest_export && 2 * frames <= largest_export)
        return {vertices, 2 * frames, frames};
    const auto cost = [](const Blocks& grid) {
        const auto [shorter, longer] = std::minmax(grid.width, grid.height);
        return std::tuple(longer > 2 * shorter, grid.width * grid.height, longer);
    };
    std::optional<Blocks> best;
    for (std::size_t width = 64; width <= largest_export; width *= 2) {
        const Blocks grid{width, std::bit_ceil(2 * frames * ((vertices + width - 1) / width)), frames};
        if (grid.height <= largest_export && (!best || cost(grid) < cost(*best)))
            best = grid;
    }
    if (!best)
        fail(Fault::limit,
             "{}: {} vertices by {} frames do not fit one texture of {} texels a side. Bake fewer clips with --clip, "
             "raise --max-error, lower --fps, or leave out meshes with --exclude.",
             openvat_name, vertices, frames, largest_export);
    return *best;
}

/// The range of the offsets, out to whole millimetres so that it is short in JSON, and never empty.
std::pair<glm::dvec3, glm::dvec3> offset_range(const Frame& base, std::span<const Frame> frames) {
    Box box;
    for (const Frame& frame : frames)
        for (std::size_t vertex = 0; vertex < base.positions.size(); ++vertex)
            box.add(to_blender * (frame.positions[vertex] - base.positions[vertex]));
    return {glm::floor(glm::dvec3(box.min) * 1000.0) / 1000.0,
            (glm::floor(glm::dvec3(box.max) * 1000.0) + 1.0) / 1000.0};
}

std::vector<glm::vec4> fill_texture(const Blocks& grid, const OffsetCode& code, const Frame& base,
                                    std::span<const Frame> frames) {
    std::vector<glm::vec4> texels(grid.width * grid.height, {0, 0, 0, 1});
    for (std::size_t frame = 0; frame < frames.size(); ++frame)
        for (std::size_t vertex = 0; vertex < base.positions.size(); ++vertex) {
            const std::size_t texel = grid.texel(vertex, frame);
            const glm::vec3 normal = to_blender * (frames[frame].rotations[vertex] * glm::vec3(0, 0, 1));
            texels[texel] = {code.encode(frames[frame].positions[vertex] - base.positions[vertex]), 1};
            texels[texel + texels.size() / 2] = {normal * 0.5F + 0.5F, 1};
        }
    return texels;
}

Json describe_clips(std::span<const ExportClip> clips) {
    Json animations = Json::object();
    std::size_t first = 1;
    for (const ExportClip& clip : clips) {
        std::string name = clip.name;
        while (animations.contains(name))
            name += fmt::format("_{}", clip.index);
        animations[name] = {{"startFrame", first},
                            {"endFrame", first + clip.frames - 1},
                            {"framerate", clip.fps},
                            {"looping", clip.loop}};
        first += clip.frames;
    }
    return animations;
}

} // namespace

std::vector<Attachment> write_openvat(const ExportSource& source, std::vector<std::string>& warnings) {
    std::vector<ExportClip> clips;
    std::size_t frame_count = 0;
    for (std::size_t clip = 0; clip < source.bake.clips.size(); ++clip)
        frame_count += clips.emplace_back(plan_export(source, clip, openvat_name, warnings)).frames;
    const Blocks grid = choose_grid(count_vertices(source.bake), frame_count);
    std::vector<Frame> frames;
    for (const ExportClip& clip : clips)
        play_frames(source, clip, frames);

    const std::string stem = fmt::format("openvat/{0}_vat/{0}", source.name);
    const Frame& base = choose_base(source.bake, frames);
    const auto [low, high] = offset_range(base, frames);
    const OffsetCode code{to_blender, low, glm::vec3(high) - glm::vec3(low)};
    const ExrPrecision precision = choose_precision(code, base, clips, frames, stem + "_vat.exr", warnings);

    warn_of_moved_uv_sets(source.bake, openvat_name, warnings);
    MeshFile proxy = make_proxy(source.bake, base, [&](std::size_t vertex) {
        return (glm::vec2(vertex % grid.width, grid.row(vertex)) + 0.5F) / glm::vec2(grid.width, grid.height);
    });
    Bytes glb = encode_glb(proxy);
    // One of the two Unity packages reads the third set, so the lookup is there too if that is free.
    for (BakedMesh& mesh : proxy.meshes)
        if (std::vector<std::vector<glm::vec2>>& sets = mesh.geometry.uv_sets; sets.size() == 2)
            sets.push_back(std::vector(sets[proxy_lookup_set]));

    const Json info = {
        {"os-remap", {{"Min", {low.x, low.y, low.z}}, {"Max", {high.x, high.y, high.z}}, {"Frames", frame_count}}},
        {"animations", describe_clips(clips)}};
    std::vector<Attachment> files;
    files.push_back({stem + "_vat.exr",
                     encode_exr(fill_texture(grid, code, base, frames), static_cast<int>(grid.width), precision)});
    files.push_back(
        text_attachment(stem + "-remap_info.json", info.dump(4, ' ', false, Json::error_handler_t::replace)));
    files.push_back({stem + ".glb", std::move(glb)});
    // The Unity graphs swap no axes, and count on the FBX being as Blender writes it.
    files.push_back({stem + ".fbx", encode_fbx(proxy, source.name, FbxSpace::blender)});
    return files;
}

} // namespace wingbeat
