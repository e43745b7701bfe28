// The volume and cards of format version 1, mirrored.

#include "formats/blur_layout.h"
#include "formats/convert_parts.h"
#include "formats/halves.h"

namespace wingbeat {
namespace {

void mirror_volume_1(BlurVolume& volume, const Mirror& mirror) {
    const BlurVolume from = volume;
    const glm::vec3 turned = mirror.axes * glm::vec3(from.voxels);
    // A point v voxels into the new box is `axes * v + shift` voxels into the old.
    const glm::vec3 shift = glm::max(-(mirror.axes * glm::abs(turned)), 0.0F);
    volume.box = mirror.box(from.box);
    volume.voxels = glm::abs(turned);
    volume.divide = mirror.vector(from.divide) + glm::vec4(0, 0, 0, glm::dot(glm::vec3(from.divide), shift));
    volume.texture.width = volume.voxels.x * volume.voxels.z;
    volume.texture.height = volume_1_layers * volume.voxels.y;

    const auto texel = [](const BlurVolume& in, glm::ivec3 voxel, int layer) {
        return static_cast<std::size_t>(layer * in.voxels.y + voxel.y) * in.texture.width +
               static_cast<std::size_t>(voxel.z * in.voxels.x + voxel.x);
    };
    const glm::ivec3 size = volume.voxels;
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        const glm::ivec3 voxel(index % size.x, index / size.x % size.y, index / size.x / size.y);
        const glm::ivec3 old(mirror.axes * (glm::vec3(voxel) + 0.5F) + shift);
        write_halves(volume.texture, texel(volume, voxel, 0), read_halves(from.texture, texel(from, old, 0)));
        for (const int layer : {1, 3}) {
            const glm::vec4 along = read_halves(from.texture, texel(from, old, layer));
            const glm::vec4 mixed = read_halves(from.texture, texel(from, old, layer + 1));
            const glm::mat3 sum =
                mirror.axes *
                glm::mat3(along.x, mixed.x, mixed.y, mixed.x, along.y, mixed.z, mixed.y, mixed.z, along.z) *
                mirror.axes;
            write_halves(volume.texture, texel(volume, voxel, layer), {sum[0][0], sum[1][1], sum[2][2], along.w});
            write_halves(volume.texture, texel(volume, voxel, layer + 1), {sum[0][1], sum[0][2], sum[1][2], mixed.w});
        }
    }
}

/// The sheet (x) and channel (y) that hold the mirror image of one corner of a cell of directions.
glm::ivec2 mirror_lobe(int sheet, int channel, const Mirror& mirror) {
    // A point inside the cell, near that corner.
    const glm::vec2 at = glm::vec2(sheet % 4, sheet / 4 % 4) + 0.25F + 0.5F * glm::vec2(channel % 2, channel >> 1);
    glm::vec3 direction;
    for (int i = 0; i < 3; ++i)
        direction[(sheet / 16 + i) % 3] = i == 0 ? 1 : at[i - 1] / 2 - 1;
    direction = mirror.axes * direction;

    const int face = std::abs(direction.x) == 1 ? 0 : (std::abs(direction.y) == 1 ? 1 : 2);
    const glm::ivec2 half_cells(4.0F + 4.0F * glm::vec2(direction[(face + 1) % 3], direction[(face + 2) % 3]) /
                                           direction[face]);
    return {16 * face + 4 * (half_cells.y / 2) + half_cells.x / 2, 2 * (half_cells.y % 2) + half_cells.x % 2};
}

void mirror_cards_1(BlurCards& cards, const Mirror& mirror) {
    constexpr int direction_sheets = 48, normal_sheet = 49;
    const DataTexture from = cards.texture;
    const glm::ivec2 size = glm::ivec2(from.width, from.height) / card_1_sheets;
    const auto texel = [&](int sheet, int index) {
        const glm::ivec2 at = glm::ivec2(sheet % card_1_sheets.x, sheet / card_1_sheets.x) * size +
                              glm::ivec2(index % size.x, index / size.x);
        return static_cast<std::size_t>(at.y) * from.width + at.x;
    };
    for (int lobe = 0; lobe < 4 * direction_sheets; ++lobe) {
        const glm::ivec2 old = mirror_lobe(lobe / 4, lobe % 4, mirror);
        for (int index = 0; index < size.x * size.y; ++index)
            cards.texture.halves[4 * texel(lobe / 4, index) + lobe % 4] = from.halves[4 * texel(old.x, index) + old.y];
    }
    for (int index = 0; index < size.x * size.y; ++index)
        write_halves(cards.texture, texel(normal_sheet, index),
                     mirror.vector(read_halves(from, texel(normal_sheet, index))));
    cards.direction_scale = glm::abs(mirror.axes * cards.direction_scale);
}

} // namespace

void mirror_tiers_1(BlurPart& part, const Mirror& mirror) {
    if (is_baked(part.volume))
        mirror_volume_1(part.volume, mirror);
    if (is_baked(part.cards))
        mirror_cards_1(part.cards, mirror);
}

} // namespace wingbeat
