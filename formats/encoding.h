#pragma once

// The ways of storing frames of animation. docs/format.md gives their texels.

#include "base/table.h"

#include <algorithm>
#include <cstdint>

namespace wingbeat {

/// The values are WB_ENCODING's.
enum class Encoding { dense, basis, bone };

/// What the size of one clip in one page depends on.
struct EncodedSize {
    std::uint32_t terms = 0;          ///< Basis: fours of position shapes. Bone: influences.
    std::uint32_t rotation_terms = 0; ///< Basis: fours of rotation shapes. Bone: texels a bone.
    std::uint32_t cluster = 1;        ///< Basis: the slots that share weights.
    std::size_t bones = 0;
    bool rests = false; ///< Bone: the table starts with a texel that takes the mesh from rest to its bind pose.
};

/// An encoding is a table with a few texels for each slot, and a track with one row for each frame.
struct EncodingRow {
    std::string_view name;
    bool clips_share_table = false;

    /// Texels for each slot.
    std::uint32_t (*table_texels)(const EncodedSize&) = nullptr;

    /// A row of the track has `fixed_columns`, and `slot_columns` for each cluster of slots.
    std::size_t (*fixed_columns)(const EncodedSize&) = nullptr;
    std::uint32_t (*slot_columns)(const EncodedSize&) = nullptr;

    /// For one vertex's position and tangent frame, when a frame blends this many rows.
    std::uint32_t (*fetches)(const EncodedSize&, std::uint32_t rows) = nullptr;

    /// Whether playback can read a clip of this size.
    bool (*is_sound)(const EncodedSize&) = nullptr;
};

constexpr std::uint32_t skin_texels(const EncodedSize& size) {
    return size.rests ? 1 + std::max(size.terms / 2, 1U) : (size.terms + 1) / 2;
}

/// In the order of Encoding's values.
inline constexpr std::array<EncodingRow, 3> encodings = {{
    {.name = "dense",
     .table_texels = [](const EncodedSize&) { return 0U; },
     .fixed_columns = [](const EncodedSize&) { return std::size_t{0}; },
     .slot_columns = [](const EncodedSize&) { return 2U; },
     .fetches = [](const EncodedSize&, std::uint32_t rows) { return 2 * rows; },
     .is_sound = [](const EncodedSize& size) { return size.cluster == 1; }},
    {.name = "basis",
     .table_texels = [](const EncodedSize& size) { return 3 * size.terms + 2 * size.rotation_terms; },
     .fixed_columns = [](const EncodedSize&) { return std::size_t{0}; },
     .slot_columns = [](const EncodedSize& size) { return size.terms + size.rotation_terms; },
     .fetches = [](const EncodedSize& size,
                   std::uint32_t rows) { return size.terms * (3 + rows) + size.rotation_terms * (2 + rows); },
     .is_sound = [](const EncodedSize& size) { return size.cluster > 0; }},
    {.name = "bone",
     .clips_share_table = true,
     .table_texels = skin_texels,
     .fixed_columns = [](const EncodedSize& size) { return size.bones * size.rotation_terms; },
     .slot_columns = [](const EncodedSize&) { return 0U; },
     .fetches = [](const EncodedSize& size,
                   std::uint32_t rows) { return skin_texels(size) + size.terms * size.rotation_terms * rows; },
     .is_sound =
         [](const EncodedSize& size) {
             return size.terms > 0 && size.bones > 0 && (size.rotation_terms == 2 || size.rotation_terms == 3);
         }},
}};

constexpr const EncodingRow& row_of(Encoding encoding) {
    return row_in(encodings, encoding);
}

} // namespace wingbeat
