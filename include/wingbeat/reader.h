#pragma once

// Loads a bake as arrays that are ready to upload. Link Wingbeat::reader, which needs neither Vulkan nor Assimp.
// This header is stable: later releases only add to it, and add members at the end.

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace wingbeat::reader {

/// One of the runtime shaders' structs, laid out as std140. Copy its bytes into a buffer, and do not interpret them.
using Parameters = std::vector<float>;

/// RGBA half floats, top row first.
struct Texture {
    int width = 0;
    int height = 0;
    std::vector<std::uint16_t> halves;

    /// The same texels as linear 8-bit RGBA, which take half the memory on a GPU. Empty where they need more bits.
    std::vector<std::uint8_t> bytes;
};

/// 8-bit sRGB with straight alpha, top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

struct Material {
    std::string name;
    std::array<float, 4> base_colour{}; ///< Linear. It multiplies the picture.
    int picture = -1;                   ///< -1 for none.
    std::array<int, 2> wrap{};          ///< Along U and V, as glTF's and OpenGL's constants.
    float alpha_cutoff = 0;             ///< Discard what has less alpha.
    bool blended = false;
    bool double_sided = false;
};

/// Indexed triangles, anticlockwise from the front, in metres and glTF's axes.
struct Geometry {
    std::vector<float> positions; ///< 3 a vertex.
    std::vector<float> normals;   ///< 3 a vertex.
    std::vector<float> tangents;  ///< 4 a vertex.
    std::vector<float> uvs;       ///< 2 a vertex, for the material's picture. V runs down.
    std::vector<float> lookups;   ///< 2 a vertex, for the runtime shaders.
    std::vector<std::uint32_t> indices;
    std::vector<float> colours;      ///< 4 a vertex, linear; empty if the mesh has none.
    std::vector<float> fade_uvs;     ///< 2 a vertex of a ribbon, and otherwise empty.
    std::vector<float> freedoms;     ///< 1 a vertex of a ribbon, for wb_ribbon_lag().
    std::vector<float> wind_colours; ///< 4 a vertex, for wb_wind(), in a bake of that form.
};

struct Mesh {
    std::string name;
    std::size_t material = 0;
    std::size_t page = 0;
    Geometry geometry;
    std::vector<Geometry> lods; ///< Each with fewer triangles than the last.
};

/// The animation of some of the meshes, for all clips.
struct Page {
    Texture animation;
    Texture motion; ///< Empty if the bake has no flow.
};

/// Meshes that beat or spin together, and their blur. Times are seconds of clip time.
struct BlurPart {
    std::string name;
    bool spins = false;
    float period = 0;
    int repeats = 1;
    float speed = 0;
    float sweep = 0;
    std::vector<std::size_t> meshes;
    Texture anchor;

    Texture volume;                    ///< Empty if the bake has only cards.
    Parameters volume_parameters;      ///< WbVolume.
    std::array<float, 6> volume_box{}; ///< The least corner, then the greatest.
    float volume_handover = 0;

    Texture cards;               ///< Empty if the bake has only volumes.
    Parameters cards_parameters; ///< WbCards.
    Geometry cards_geometry;     ///< Its `uvs` are the shaders' uv0, and its `lookups` their uv1.
    float cards_handover = 0;

    /// Counts from 0 through the bake. Parts with the same number hold copies of one `volume`, `cards` and
    /// `cards_geometry`, which need uploading only once.
    std::size_t blur_number = 0;
};

/// A bone's transform, for wb_socket().
struct Socket {
    std::string name;
    Texture track;
    Parameters parameters;
};

struct Flowmap {
    std::size_t material = 0;
    Texture texture; ///< In the first UV set of the model.
};

struct Clip {
    std::string name;
    float duration = 0; ///< Seconds.
    bool loop = false;
    std::array<float, 6> bounds{};      ///< The least corner, then the greatest, over the whole clip.
    std::vector<Parameters> parameters; ///< The six float4s of wb_clip(), for each page.
    std::vector<BlurPart> blur;
    std::vector<Socket> sockets;
    std::vector<Flowmap> flowmaps;
};

/// Meshes to draw with wingbeat_ribbons.h instead of their material.
struct Ribbons {
    std::vector<std::size_t> meshes; ///< Empty if the bake has none.
    std::array<Picture, 4> textures; ///< The wave, pattern, fade and bloom.
    Parameters parameters;           ///< The two float4s of wb_ribbons().
};

struct Bake {
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Picture> pictures;
    std::vector<Page> pages;
    std::vector<Clip> clips;
    std::string manifest; ///< The JSON text, which holds everything else, such as the measured errors.
    Ribbons ribbons;
    Parameters wind; ///< The five float4s of WB_FOLIAGE(); empty unless the bake is for wb_wind().
};

/// A bake for an engine is turned back to glTF's axes.
/// Throws std::runtime_error, with the cause and the fix, if the folder holds no sound bake.
Bake load(const std::filesystem::path& folder);

} // namespace wingbeat::reader
