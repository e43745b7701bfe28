#pragma once

// Where things lie in the blur's textures. docs/format.md describes both format versions.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace wingbeat {

constexpr int volume_1_layers = 5;
constexpr glm::ivec2 card_1_sheets(10, 5); ///< Across and down the texture.

constexpr glm::ivec2 card_sheets(6, 3);
constexpr int paint_sheet = 17;

/// The first sheet of each ring of directions, from the equator to the pole. The equator's span half a turn.
constexpr std::array<int, 5> ring_starts = {0, 4, 11, 16, paint_sheet};

constexpr int volume_segments = 4, volume_fetches = 64; ///< As in wingbeat_volume.h.

/// As wb_cards_slanted() decides.
inline int card_fetches(int texture_width, bool spins) {
    return !spins && texture_width / card_sheets.x >= 48 ? 4 : 3;
}

/// Two rows of tiles hold the amounts, and the third the coarse layers. Each count of voxels is even.
inline glm::ivec2 volume_atlas_size(glm::ivec3 voxels) {
    return {voxels.x * voxels.z / 2, 3 * voxels.y};
}

/// The texel that holds a voxel's amounts, and those of the next along Z.
inline std::size_t amounts_texel(glm::ivec3 voxels, glm::ivec3 voxel) {
    const int across = voxels.z / 2;
    return static_cast<std::size_t>(voxel.z / across * voxels.y + voxel.y) * voxels.x * across +
           static_cast<std::size_t>(voxel.z % across * voxels.x + voxel.x);
}

/// Layers 0 and 1 are the strokes, and 2 and 3 the colours from above and below.
inline std::size_t coarse_texel(glm::ivec3 voxels, glm::ivec3 cell, int layer) {
    return static_cast<std::size_t>(2 * voxels.y + layer / 2 * voxels.y / 2 + cell.y) * voxels.x * voxels.z / 2 +
           static_cast<std::size_t>(cell.z * voxels.x + layer % 2 * voxels.x / 2 + cell.x);
}

/// The cell with this number, when X runs fastest and Z slowest.
inline glm::ivec3 cell_at(glm::ivec3 size, std::size_t index) {
    const auto number = static_cast<int>(index);
    return {number % size.x, number / size.x % size.y, number / size.x / size.y};
}

inline std::size_t cell_count(glm::ivec3 size) {
    return static_cast<std::size_t>(size.x) * size.y * size.z;
}

} // namespace wingbeat
