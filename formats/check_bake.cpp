#include "formats/check_bake.h"

#include "base/error.h"
#include "formats/blur_layout.h"
#include "formats/rest_texel.h"

#include <glm/vector_relational.hpp>

#include <bit>
#include <set>

namespace wingbeat {
namespace {

constexpr int largest_texture_side = 16384;

bool is_power_of_two_wide(const DataTexture& texture) {
    return std::has_single_bit(static_cast<unsigned>(texture.width));
}

bool can_blend(std::uint32_t frames, FrameBlend blend) {
    return frames >= (blend == FrameBlend::cubic ? 3 : 1);
}

void check_mesh_list(const Bake& bake, const std::vector<std::uint32_t>& meshes, std::string_view what) {
    const std::set different(meshes.begin(), meshes.end());
    require_agreement(!meshes.empty() && different.size() == meshes.size() && *different.rbegin() < bake.meshes.size(),
                      what);
}

void check_volume(const BlurVolume& volume) {
    const glm::ivec3 voxels = volume.voxels;
    require_agreement(glm::all(glm::greaterThan(voxels, glm::ivec3(1))) &&
                          glm::all(glm::lessThanEqual(voxels, glm::ivec3(largest_texture_side))) &&
                          glm::all(glm::greaterThan(volume.box.size(), glm::vec3(0))),
                      "a blur volume");
    const glm::ivec2 size(volume.texture.width, volume.texture.height);
    require_agreement(volume.texture.is_eight_bit()
                          ? volume.steps == -volume_segments && voxels % 2 == glm::ivec3(0) && voxels.z >= 4 &&
                                size == volume_atlas_size(voxels)
                          : volume.steps > 0 && volume.steps <= 256 &&
                                size == glm::ivec2(voxels.z * voxels.x, volume_1_layers * voxels.y),
                      "a blur volume");
}

void check_cards(const BlurCards& cards) {
    const glm::ivec2 sheets = cards.texture.is_eight_bit() ? card_sheets : card_1_sheets;
    require_agreement(glm::ivec2(cards.texture.width, cards.texture.height) % sheets == glm::ivec2(0) &&
                          glm::all(glm::greaterThan(cards.direction_scale, glm::vec3(0))),
                      "a sheet of cards");
}

void check_part(const Bake& bake, const BlurPart& part) {
    const BlurVolume& volume = part.volume;
    const BlurCards& cards = part.cards;
    require_agreement(
        part.period > 0 && part.repeats > 0 && part.anchor.height == 3 && (is_baked(volume) || is_baked(cards)) &&
            (!is_baked(volume) || !is_baked(cards) || volume.texture.is_eight_bit() == cards.texture.is_eight_bit()),
        "a blur part");
    check_mesh_list(bake, part.meshes, "a blur part's list of meshes");
    if (is_baked(volume))
        check_volume(volume);
    if (is_baked(cards))
        check_cards(cards);
    const BlurPart& first = first_with_blur(bake, part);
    require_agreement(volume.voxels == first.volume.voxels && cards.texture.width == first.cards.texture.width &&
                          cards.texture.height == first.cards.texture.height,
                      "a shared blur");
}

/// Playback's loops are as long as these counts, and its fetches lie in these ranges.
void check_storage(const Bake& bake, const BakedClip& clip, const Storage& storage, const Page& page) {
    constexpr std::uint32_t most_terms = 256;
    require_agreement(storage.cluster > 0 && std::max(storage.terms, storage.rotation_terms) <= most_terms,
                      "a clip's terms");
    const auto holds = [&](const DataTexture& texture, std::size_t first, std::size_t rows, std::size_t width) {
        require_agreement(texture.width == page.animation.width && is_power_of_two_wide(texture) &&
                              first + rows * std::max<std::size_t>(width, 1) <= texture.bytes() / 8,
                          "a clip's rows");
    };
    if (still_plant(bake)) {
        require_agreement(storage.terms + storage.rotation_terms + storage.travel_frames == 0, "the wind");
        if (has_pivots(bake))
            holds(page.animation, page.slots, bake.wind->element_count(), 2);
        return;
    }
    const EncodingRow& row = row_of(bake.encoding);
    const EncodedSize size{storage.terms, storage.rotation_terms, storage.cluster,
                           storage.track_width / std::max(storage.rotation_terms, 1U), storage.rest_step > 0};
    require_agreement(storage.rest_step == 0 ||
                          (size.rests && std::isfinite(storage.rest_step) && bake.encoding == Encoding::bone),
                      "a clip's rest step");
    const std::size_t clusters = (page.slots + size.cluster - 1) / size.cluster;
    require_agreement(row.is_sound(size) &&
                          storage.track_width == row.fixed_columns(size) + clusters * row.slot_columns(size),
                      "the width of a clip's track");
    if (storage.track_width > 0)
        holds(page.animation, storage.track, rows_of(clip.frames, clip.blend), storage.track_width);
    if (row.table_texels(size) > 0)
        holds(page.animation, storage.table, row.table_texels(size), page.slots);
    if (storage.travel_frames > 0)
        holds(page.animation, storage.travel, rows_of(storage.travel_frames, clip.blend), 2);
    if (page.motion)
        holds(*page.motion, storage.motion, storage.motion_frames + 1, page.slots);
}

void check_clip(const Bake& bake, const BakedClip& clip) {
    constexpr std::uint32_t most_frames = 65536;
    require_agreement(can_blend(clip.frames, clip.blend) && clip.frames <= most_frames &&
                          clip.duration >= clip.period && (clip.period > 0 || (clip.period == 0 && clip.duration == 0)),
                      "a clip's length");
    constexpr double most_played_frames = 1 << 24; // A float counts no higher.
    require_agreement(double{clip.duration} * clip.frames <= clip.period * most_played_frames, "a clip's period");
    require_agreement(glm::all(glm::lessThanEqual(clip.bounds.min, clip.bounds.max)), "a clip's box");
    require_agreement(clip.storage.size() == bake.pages.size(), "a clip's storage");
    for (std::size_t page = 0; page < bake.pages.size(); ++page)
        check_storage(bake, clip, clip.storage[page], bake.pages[page]);
    for (const Socket& socket : clip.sockets)
        require_agreement(can_blend(socket.frames, socket.blend) && is_power_of_two_wide(socket.texture) &&
                              std::size_t{3} * rows_of(socket.frames, socket.blend) <= socket.texture.bytes() / 8,
                          "a socket");
    for (const BlurPart& part : clip.blur)
        check_part(bake, part);
}

void check_geometry(const Bake& bake, std::uint32_t index, const Geometry& geometry) {
    require_agreement(geometry.uv_sets.size() == bake.lookup_uv_set + 1 && !geometry.tangents.empty(),
                      "a mesh's attributes");
    require_agreement(geometry.colour_sets.size() >= (is_ribbon(bake, index) ? 1 : tint_set(bake)), "a mesh's colours");
    const auto slots = static_cast<float>(bake.pages[bake.meshes[index].page].slots);
    const bool v_up = conventions_of(bake.engine).v_up;
    for (const glm::vec2& lookup : geometry.uv_sets.back()) {
        const float u = lookup.x, v = v_up ? 1 - lookup.y : lookup.y;
        require_agreement(u >= 0 && v >= 0 && u == std::round(u) && v == std::round(v) && u + v * lookup_base < slots,
                          "a vertex's lookup");
    }
}

/// The codes of a texel, by its number as playback counts them.
glm::ivec4 codes_at(const Bake& bake, const DataTexture& texture, std::size_t texel) {
    const std::size_t width = texture.width, row = texel / width;
    const std::size_t stored_row = conventions_of(bake.engine).v_up ? texture.height - 1 - row : row;
    return read_codes(&texture.halves[4 * (stored_row * width + texel % width)]);
}

void check_influences(const Bake& bake, const Page& page, const Storage& storage) {
    const auto bones = static_cast<int>(storage.track_width / storage.rotation_terms);
    const bool rests = storage.rest_step > 0;
    const std::size_t texels = std::size_t{skin_texels({.terms = storage.terms, .rests = rests})} * page.slots;
    for (std::size_t texel = rests ? page.slots : 0; texel < texels; ++texel) {
        glm::ivec4 codes = codes_at(bake, page.animation, storage.table + texel);
        if (const auto base = static_cast<int>(pair_base), two = codes.x + resting_bones_offset;
            rests && texel / page.slots == 1)
            codes.x = two < 0 ? two : std::max(two / base, two % base);
        require_agreement(std::min(codes.x, codes.z) >= 0 && std::max(codes.x, codes.z) < bones, "a vertex's bone");
    }
}

void check_elements(const Bake& bake, const Page& page, const Wind& wind) {
    const auto is_element = [&](int code) {
        return static_cast<std::size_t>(code) + largest_code < wind.element_count();
    };
    for (std::size_t slot = 0; slot < page.slots; ++slot) {
        const glm::ivec4 codes = codes_at(bake, page.animation, slot);
        const bool is_depth = codes.w >= 0 && codes.w <= wind.depth;
        // Version 2 packs the number of turns with a mask. A leaf's has 4 added, and wood's is at most 2.
        const int turns = (codes.w + largest_code) / static_cast<int>(pair_base);
        require_agreement(is_element(codes.x) && (wind.reach.x > 0 ? turns < 8 && turns != 3 : is_depth),
                          "a vertex's element");
    }
    for (std::size_t element = 0; element < wind.element_count(); ++element)
        require_agreement(is_element(codes_at(bake, page.animation, page.slots + 2 * element).w),
                          "an element's parent");
}

} // namespace

void require_agreement(bool condition, std::string_view what) {
    if (!condition)
        fail(Fault::input, "{} does not agree with the rest", what);
}

void check_manifest(const Bake& bake) {
    require_agreement(!bake.clips.empty() && !bake.meshes.empty(), "an empty list of clips or meshes");
    require_agreement(bake.scale > 0, "the scale");
    for_each_texture(bake, [](const DataTexture& texture) {
        require_agreement(std::min(texture.width, texture.height) > 0 &&
                              std::max(texture.width, texture.height) <= largest_texture_side,
                          "a texture's size");
    });
    for_each_texture(bake, [&](const DataTexture& texture) {
        const auto holds = [&](const BlurPart& part) {
            return &texture == &part.volume.texture || &texture == &part.cards.texture;
        };
        const auto in_clip = [&](const BakedClip& clip) { return std::ranges::any_of(clip.blur, holds); };
        require_agreement(!texture.is_eight_bit() || std::ranges::any_of(bake.clips, in_clip), "a texture's format");
    });
    for (const BakedMesh& mesh : bake.meshes)
        require_agreement(mesh.page < bake.pages.size(), "a mesh's page");
    require_agreement(!bake.wind || bake.wind->depth <= deepest_element, "the wind's depth");
    if (bake.ribbons) {
        require_agreement(bake.lookup_uv_set >= 3 && !still_plant(bake), "the ribbons' lookup");
        check_mesh_list(bake, bake.ribbons->meshes, "the list of ribbons");
    }
    for (const BakedClip& clip : bake.clips)
        check_clip(bake, clip);
}

void check_contents(const Bake& bake) {
    for (std::uint32_t index = 0; index < bake.meshes.size(); ++index) {
        const BakedMesh& mesh = bake.meshes[index];
        require_agreement(mesh.material < bake.materials.size(), "a mesh's material");
        require_agreement(mesh.source_vertices.size() == mesh.geometry.positions.size(), "a mesh's list of sources");
        check_geometry(bake, index, mesh.geometry);
        for (const Lod& lod : bake.lods)
            check_geometry(bake, index, lod.meshes[index]);
    }
    for_each_texture(bake, [](const DataTexture& texture) {
        constexpr std::uint16_t exponent = 0x7C00;
        if (std::ranges::any_of(texture.halves, [](std::uint16_t half) { return (half & exponent) == exponent; }))
            fail(Fault::input, "{} holds a value that is not a finite number", texture.file);
    });
    for (const BakedClip& clip : bake.clips) {
        for (const Flowmap& flowmap : clip.flowmaps)
            require_agreement(flowmap.material < bake.materials.size(), "a flowmap's material");
        for (std::size_t page = 0; bake.encoding == Encoding::bone && page < bake.pages.size(); ++page)
            check_influences(bake, bake.pages[page], clip.storage[page]);
    }
    if (has_pivots(bake))
        for (const Page& page : bake.pages)
            check_elements(bake, page, *bake.wind);
}

} // namespace wingbeat
