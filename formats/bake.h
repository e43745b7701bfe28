#pragma once

// A bake as plain data. docs/format.md defines every field and texel.

#include "base/box.h"
#include "base/geometry.h"
#include "base/material.h"
#include "formats/encoding.h"
#include "formats/engine.h"
#include "formats/ribbons.h"
#include "formats/wind.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <string>

namespace wingbeat {

constexpr int newest_format_version = 2;

/// A slot is stored in a UV as (slot % lookup_base, slot / lookup_base): both are exact in a half.
constexpr std::uint32_t lookup_base = 1024;

/// RGBA halves, top row first.
struct DataTexture {
    std::string file;
    int width = 0;
    int height = 0;
    std::vector<std::uint16_t> halves;

    /// Set while the halves are out of memory, and already in their file in the folder being written.
    std::function<DataTexture()> reload;

    /// Its file, and a device, then hold 8 bits a channel; see eight_bit.h.
    bool is_eight_bit() const { return file.ends_with(".png"); }

    std::size_t bytes() const { return std::size_t{is_eight_bit() ? 4U : 8U} * width * height; }
};

/// Gets a large texture as soon as it is finished, and may take its halves out of memory.
using Spool = std::function<void(DataTexture&)>;

inline void keep_in_memory(DataTexture& /*texture*/) {}

/// The animation of some of the vertices, for all clips. Its textures have one width, a power of two.
struct Page {
    std::uint32_t slots = 0;
    DataTexture animation; ///< Each channel is a code: see codes.h.
    std::optional<DataTexture> motion;
};

/// One draw: the triangles of a source mesh that share a material, a page and their blur parts.
struct BakedMesh {
    std::string name;
    std::uint32_t material = 0;
    std::uint32_t page = 0;
    Geometry geometry;        ///< What playback moves. Its last UV set is the lookup.
    std::uint32_t source = 0; ///< The model's mesh that it comes from.
    std::vector<std::uint32_t> source_vertices;
};

enum class FrameBlend {
    linear, ///< Frame f blends from row f to row f + 1.
    step,   ///< Frame f holds row f.
    jump,   ///< Frame f blends from row 2f to row 2f + 1, so that motion can jump between frames.
    cubic,  ///< Frame f follows the cubic through the four rows around it.
};

constexpr std::uint32_t rows_of(std::uint32_t frames, FrameBlend blend) {
    return frames * (blend == FrameBlend::jump ? 2 : 1) + 1;
}

/// Where one clip is in one page. `table`, `track`, `travel` and `motion` are the numbers of first texels.
struct Storage {
    glm::vec3 origin{0};
    float step = 0;          ///< Metres a code.
    float rotation_step = 0; ///< The same for what has no unit.
    std::uint32_t table = 0;
    std::uint32_t track = 0;
    std::uint32_t track_width = 0;
    std::uint32_t cluster = 1;        ///< Basis: the slots that share weights.
    std::uint32_t terms = 0;          ///< Basis: fours of position shapes. Bone: influences.
    std::uint32_t rotation_terms = 0; ///< Basis: fours of rotation shapes. Bone: texels a bone.
    std::uint32_t travel = 0;
    std::uint32_t travel_frames = 0; ///< 0 if there is no travel.
    float travel_step = 0;
    std::uint32_t motion = 0;
    std::uint32_t motion_frames = 0;
    float rest_step = 0; ///< Bone: see rest_texel.h. 0 if the mesh is in the pose that the bones start from.
};

/// How far playback strays from the source. Distances are in metres and angles in degrees.
struct PlaybackError {
    float worst = 0;
    float time = 0;
    float normal = 0;   ///< At the 99th percentile.
    float diagonal = 0; ///< Of one pose's bounds, the median over the clip.
    int substeps = 0;   ///< Measurements a frame; 1 is at the frames only.
    float limit = 0;    ///< 0 if the frame rate was fixed instead.
    float normal_limit = 0;
};

/// A bone's place and rotation through a clip. Each row of the texture is three texels.
struct Socket {
    std::string name;
    std::uint32_t frames = 1;
    FrameBlend blend = FrameBlend::linear;
    float step = 0;
    DataTexture texture;
};

/// An encoding that was considered.
struct CandidateReport {
    Encoding encoding = Encoding::dense;
    std::size_t bytes = 0; ///< 0 if it was ruled out.
    int fetches = 0;
    std::string verdict;
};

struct Flowmap {
    std::uint32_t material = 0;
    DataTexture texture;
};

/// Voxels that fill `box`, in the space of their part's anchor.
struct BlurVolume {
    Box box;
    glm::ivec3 voxels{0};
    std::int16_t steps = 0; ///< In format version 2, less the number of segments.
    /// The plane between the left wings and the right, in voxels. With none, XYZ is zero, and W minus a wing's stay.
    glm::vec4 divide{0};
    float handover = 0; ///< The shutter, in seconds of clip time, from which it replaces the smear.
    DataTexture texture;
};

/// A few surfaces in the space of their part's anchor, painted with its blur as seen from any side.
struct BlurCards {
    std::string mesh_file;
    Geometry mesh;
    glm::vec3 direction_scale{1};
    float handover = 0;
    DataTexture texture;
};

/// A part may lack one of its volume and its cards, though not both.
template <typename Tier>
bool is_baked(const Tier& tier) {
    return tier.texture.width > 0;
}

/// One tier of a part, measured against the reference. Errors are sum |tier - reference| / sum reference.
struct TierReport {
    std::string tier;
    float shutter = 0;
    float alpha_error = 0;
    float colour_error = 0;
    float overdraw = 0;
    std::size_t vertices = 0;
    int fetches = 0; ///< The most in one fragment, beyond the material's own.
    std::size_t bytes = 0;
};

/// Surfaces that beat or spin together, and their blur.
struct BlurPart {
    std::string name;
    bool spins = false;
    float period = 0; ///< Seconds of clip time in one beat or turn.
    int repeats = 1;  ///< How often in a period it looks the same, such as a rotor's number of blades.
    float speed = 0;  ///< Of its fastest point, in metres a second of clip time.
    float sweep = 0;  ///< How far that point swings, in metres.
    std::vector<std::uint32_t> meshes;
    DataTexture anchor; ///< Where the body carries the blur.
    BlurVolume volume;
    BlurCards cards;
    std::vector<TierReport> measured;
};

struct BakedClip {
    std::string name;
    float duration = 0;
    bool loop = false;
    float period = 0; ///< The seconds that are stored. If the clip is longer, they repeat.
    std::uint32_t frames = 1;
    FrameBlend blend = FrameBlend::linear;
    int fetches = 0; ///< The most for one vertex's position and tangent frame.
    Box bounds;
    PlaybackError error;
    std::vector<Storage> storage; ///< For each page.
    std::vector<Socket> sockets;
    std::vector<Flowmap> flowmaps;
    std::vector<BlurPart> blur;
};

/// The bake's meshes with fewer triangles. Their vertices are some of the full meshes', so they share its textures.
struct Lod {
    std::string file;
    std::size_t triangles = 0;
    float error = 0;              ///< How far its animated surface strays from the full one's, in metres.
    std::vector<Geometry> meshes; ///< One for each of the bake's.
};

/// A file that is written and replaced with the bake, but that playback does not read.
struct Attachment {
    std::string file; ///< Letters, digits and "._-", in folders parted by "/". No name starts with a dot.
    Bytes contents;   ///< Not read back.
};

struct Bake {
    Engine engine = Engine::gltf;        ///< Whose conventions its texels follow.
    Encoding encoding = Encoding::dense; ///< Of its frames, if it has any.
    std::vector<CandidateReport> candidates;
    float scale = 1; ///< Of the model.
    std::uint32_t lookup_uv_set = 0;
    std::vector<BakedMesh> meshes;
    std::vector<Material> materials;
    std::vector<Picture> pictures;
    std::vector<Page> pages;
    std::vector<BakedClip> clips;
    std::optional<Wind> wind;
    std::optional<Ribbons> ribbons;
    std::vector<Lod> lods;
    std::vector<Attachment> attachments;
    bool draft = false; ///< A first look, and not for shipping.
};

/// The form of a plant that only the wind moves, and that has no frames. Null for any other bake.
inline const WindFormRow* still_plant(const Bake& bake) {
    return bake.wind && bake.wind->form ? &row_in(wind_forms, *bake.wind->form) : nullptr;
}

/// The manifest's "encoding", and WB_ENCODING, which tell the forms of wind apart as well.
inline std::string_view playback_name(const Bake& bake) {
    return still_plant(bake) ? still_plant(bake)->name : row_of(bake.encoding).name;
}

inline std::uint32_t playback_number(const Bake& bake) {
    return still_plant(bake) ? still_plant(bake)->playback_number : static_cast<std::uint32_t>(bake.encoding);
}

inline bool has_pivots(const Bake& bake) {
    return still_plant(bake) && still_plant(bake)->has_pivots;
}

/// The colour set that holds the artist's colours. Any before it is the wind's.
inline std::size_t tint_set(const Bake& bake) {
    return still_plant(bake) ? still_plant(bake)->colour_sets : 0;
}

inline bool is_ribbon(const Bake& bake, std::uint32_t mesh) {
    return bake.ribbons && std::ranges::count(bake.ribbons->meshes, mesh) > 0;
}

template <typename AnyPage, typename Visit>
void for_each_page_texture(AnyPage& page, Visit& visit) {
    visit(page.animation);
    if (page.motion)
        visit(*page.motion);
}

template <typename AnyBake, typename Visit>
void for_each_clip_texture(AnyBake& bake, Visit& visit) {
    for (auto& clip : bake.clips) {
        for (auto& socket : clip.sockets)
            visit(socket.texture);
        for (auto& flowmap : clip.flowmaps)
            visit(flowmap.texture);
        for (auto& part : clip.blur) {
            visit(part.anchor);
            if (is_baked(part.volume))
                visit(part.volume.texture);
            if (is_baked(part.cards))
                visit(part.cards.texture);
        }
    }
}

/// Calls `visit` on every data texture of a Bake, const or not.
template <typename AnyBake, typename Visit>
void for_each_texture(AnyBake& bake, Visit visit) {
    for (auto& page : bake.pages)
        for_each_page_texture(page, visit);
    for_each_clip_texture(bake, visit);
}

/// Parts with the same beat name the same files for their volume and cards, and each holds a copy. This is the first
/// of them, which stands for the others on disk and on a device.
inline const BlurPart& first_with_blur(const Bake& bake, const BlurPart& part) {
    for (const BakedClip& clip : bake.clips)
        for (const BlurPart& other : clip.blur)
            if (other.volume.texture.file == part.volume.texture.file &&
                other.cards.texture.file == part.cards.texture.file && other.cards.mesh_file == part.cards.mesh_file)
                return other;
    return part;
}

inline bool borrows_blur(const Bake& bake, const BlurPart& part) {
    return &first_with_blur(bake, part) != &part;
}

/// As for_each_texture(), but once for each file.
template <typename AnyBake, typename Visit>
void for_each_stored_texture(AnyBake& bake, Visit visit) {
    std::vector<const DataTexture*> copies;
    for (const BakedClip& clip : bake.clips)
        for (const BlurPart& part : clip.blur)
            if (borrows_blur(bake, part))
                copies.insert(copies.end(), {&part.volume.texture, &part.cards.texture});
    for_each_texture(bake, [&](auto& texture) {
        if (std::ranges::count(copies, &texture) == 0)
            visit(texture);
    });
}

/// The oldest that can hold the bake, so that the first release opens all that it can.
inline int format_version(const Bake& bake) {
    int version = has_pivots(bake) && bake.wind->reach.x > 0 ? 2 : 1;
    for (const BakedClip& clip : bake.clips)
        for (const Storage& storage : clip.storage)
            version = storage.rest_step > 0 ? 2 : version;
    for (const Attachment& attachment : bake.attachments)
        for (const char byte : attachment.file)
            version = (byte & 0x80) != 0 ? 2 : version;
    for_each_texture(bake, [&](const DataTexture& texture) { version = texture.is_eight_bit() ? 2 : version; });
    return version;
}

inline std::size_t texture_bytes(const Bake& bake) {
    std::size_t bytes = 0;
    for_each_stored_texture(bake, [&](const DataTexture& texture) { bytes += texture.bytes(); });
    return bytes;
}

} // namespace wingbeat
