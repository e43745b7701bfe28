#include "baker/export/houdini.h"

#include "baker/export/fbx_mesh.h"
#include "baker/export/offsets.h"
#include "baker/export/proxy.h"
#include "base/error.h"
#include "base/units.h"

#include <nlohmann/json.hpp>

namespace wingbeat {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view layout_name = "--export houdini";

struct Space {
    const char* name;
    glm::mat3 axes; ///< From Houdini's, which are glTF's.
    float units_a_metre = 1;
    FbxSpace mesh = FbxSpace::metres;
};

Space space_of(HoudiniTarget target) {
    if (target == HoudiniTarget::unity)
        return {"Left-Handed Y-Up", {-1, 0, 0, 0, 1, 0, 0, 0, 1}};
    if (target == HoudiniTarget::unreal)
        return {"Left-Handed Z-Up", {1, 0, 0, 0, 0, 1, 0, 1, 0}, 100, FbxSpace::centimetres};
    return {"Right-Handed Y-Up", glm::mat3(1)};
}

/// Each frame is `rows` consecutive rows. There is no padding to powers of two.
struct Grid {
    std::size_t width = 0, rows = 0, frames = 0;

    std::size_t texel(std::size_t vertex, std::size_t frame) const { return frame * rows * width + vertex; }
};

Grid choose_grid(std::size_t vertices, const ExportClip& clip) {
    // From 100 rows on, the count would be spread over two faces of the bounds. A wider texture avoids that.
    constexpr std::size_t most_rows = 99;
    // A half holds the centre of each of 1,024 columns, so that width is tried first.
    for (std::size_t width = 1024; width <= largest_export; width *= 2) {
        const Grid grid{std::min(width, vertices), (vertices + width - 1) / width, clip.frames};
        if (grid.rows <= most_rows && grid.rows * grid.frames <= largest_export)
            return grid;
    }
    fail(Fault::limit,
         "{}: the {} vertices by {} frames of clip '{}' do not fit a texture of {} texels a side, with at most {} rows "
         "a frame. Raise --max-error, lower --fps, or leave out meshes with --exclude.",
         layout_name, vertices, clip.frames, clip.name, largest_export, most_rows);
}

/// A box around all the motion, whose faces tell the materials their settings by how far they pass a whole 0.1 m.
Box coded_bounds(std::span<const Frame> frames, const Grid& grid, const ExportClip& clip) {
    Box box;
    for (const Frame& frame : frames)
        for (const glm::vec3& position : frame.positions)
            box.add(position);
    // A face that codes 0 ("no padding") reads as nearly 1 if it is rounded inward. Unlike tenths, halves are exact.
    box = {glm::floor(2.0F * box.min) / 2.0F, (glm::floor(2.0F * box.max) + 1.0F) / 2.0F};

    // The other codes are hundredths. The margin keeps each on its side of a decoder's comparison or floor().
    constexpr double margin = 0.0025, hdr = 0.5;
    const auto push_out = [&](float& face, double outward, double code) {
        face = static_cast<float>(face + outward * 0.1 * (code + margin));
        if (std::abs(glm::fract(static_cast<float>(10 * outward) * face) - (code + margin)) > margin / 2)
            fail(Fault::limit,
                 "{}: clip '{}' reaches {} from the origin, where 32-bit floats lose the settings that the layout "
                 "keeps in its bounds. Bake it in place, or shrink it with --scale.",
                 layout_name, clip.name, format_length(std::abs(face)));
    };
    push_out(box.max.z, 1, hdr);
    push_out(box.min.y, -1, static_cast<double>(grid.rows) / 100);
    return box;
}

/// Makes the mesh's own bounds `box`, with two small triangles that the materials hide for their V.
void add_corner_triangles(Geometry& mesh, const Box& box) {
    constexpr float side = 0.01F;
    for (const auto& [corner, inward] : {std::pair{box.min, side}, {box.max, -side}})
        for (const glm::vec3 offset : {glm::vec3(0), glm::vec3(inward, 0, 0), glm::vec3(0, inward, 0)}) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(corner + offset);
            mesh.normals.emplace_back(0, 0, 1);
            mesh.tangents.emplace_back(1, 0, 0, 1);
            for (std::vector<glm::vec2>& uvs : mesh.uv_sets)
                uvs.emplace_back(0, 1);
            for (std::vector<glm::vec4>& colours : mesh.colour_sets)
                colours.emplace_back(1);
        }
}

/// Houdini's quaternion turns +Y to the normal. Its axis is a pseudovector, which a mirror also reverses.
glm::vec4 rotation_texel(glm::quat rotation, const Space& space) {
    const glm::quat turned = rotation * glm::angleAxis(glm::half_pi<float>(), glm::vec3(1, 0, 0));
    const glm::vec4 texel(glm::determinant(space.axes) * (space.axes * glm::vec3(turned.x, turned.y, turned.z)),
                          turned.w);
    return texel.w < 0 ? -texel : texel;
}

template <typename Texel>
Bytes encode_texture(const Grid& grid, std::span<const Frame> frames, ExrPrecision precision, Texel texel_of) {
    std::vector<glm::vec4> texels(grid.texel(0, grid.frames), {0, 0, 0, 1});
    for (std::size_t frame = 0; frame < frames.size(); ++frame)
        for (std::size_t vertex = 0; vertex < frames[frame].positions.size(); ++vertex)
            texels[grid.texel(vertex, frame)] = texel_of(frames[frame], vertex);
    return encode_exr(texels, static_cast<int>(grid.width), precision);
}

Json describe(const std::string& name, const ExportClip& clip, std::size_t vertices, const Box& bounds,
              const Space& space) {
    Box converted;
    for (const glm::vec3& corner : {bounds.min, bounds.max})
        converted.add(space.units_a_metre * (space.axes * corner));
    Json json = {{"VAT Type", "Softbody"}, {"Name", name}, {"Axis System", space.name}};
    for (int axis = 0; axis < 3; ++axis) {
        json[fmt::format("Bound Min {}", "XYZ"[axis])] = converted.min[axis];
        json[fmt::format("Bound Max {}", "XYZ"[axis])] = converted.max[axis];
    }
    json.update({{"Frame Count", clip.frames},
                 {"Houdini FPS", clip.fps},
                 {"Spare Color Texture", 0},
                 {"Two Position Textures", 0},
                 {"Use HDR Textures", 1},
                 {"Vertex Count", vertices}});
    return Json::array({json});
}

void write_clip(const ExportSource& source, std::size_t index, const Space& space, std::vector<Attachment>& files,
                std::vector<std::string>& warnings) {
    ExportClip clip = plan_export(source, index, layout_name, warnings);
    const ExportClip played = clip;
    // With one frame, the last rows' V would be under 0.1, where the materials hide a vertex.
    clip.frames = std::max(clip.frames, 2U);
    const Grid grid = choose_grid(count_vertices(source.bake), clip);
    std::vector<Frame> frames;
    while (frames.size() < clip.frames)
        play_frames(source, played, frames);

    // The index tells apart clips whose names differ only in what a file's name cannot hold.
    const std::string name = source.bake.clips.size() == 1
                                 ? source.name
                                 : fmt::format("{}_{}_{}", source.name, index, file_name_from(clip.name));
    const std::string stem = "houdini/" + name;
    const Box bounds = coded_bounds(frames, grid, clip);
    const Frame& base = choose_base(source.bake, frames);
    const OffsetCode code{space.axes * space.units_a_metre};
    const ExrPrecision precision = choose_precision(code, base, {&clip, 1}, frames, stem + "_pos.exr", warnings);

    MeshFile proxy = make_proxy(source.bake, base, [&](std::size_t vertex) {
        return (glm::vec2(vertex % grid.width, vertex / grid.width) + 0.5F) /
               glm::vec2(grid.width, grid.rows * grid.frames);
    });
    add_corner_triangles(proxy.meshes.back().geometry, bounds);

    files.push_back({stem + "_mesh.fbx", encode_fbx(proxy, name, space.mesh)});
    files.push_back({stem + "_pos.exr", encode_texture(grid, frames, precision, [&](const Frame& frame, std::size_t i) {
                         return glm::vec4(code.encode(frame.positions[i] - base.positions[i]), 1);
                     })});
    files.push_back(
        {stem + "_rot.exr", encode_texture(grid, frames, ExrPrecision::half, [&](const Frame& frame, std::size_t i) {
             return rotation_texel(frame.rotations[i], space);
         })});
    files.push_back(
        text_attachment(stem + "_data.json", describe(name, clip, base.positions.size(), bounds, space).dump(4)));
}

} // namespace

std::vector<Attachment> write_houdini(const ExportSource& source, HoudiniTarget target,
                                      std::vector<std::string>& warnings) {
    warn_of_moved_uv_sets(source.bake, layout_name, warnings);
    std::vector<Attachment> files;
    for (std::size_t clip = 0; clip < source.bake.clips.size(); ++clip)
        write_clip(source, clip, space_of(target), files, warnings);
    return files;
}

} // namespace wingbeat
