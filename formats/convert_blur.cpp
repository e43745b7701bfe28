// The volume's slices and the cards' rings both lie about the part's Z, so whatever the engine's mirror, the part's own
// space is only flipped along X. The anchor takes up the rotation that is left.

#include "base/error.h"
#include "formats/blur_layout.h"
#include "formats/convert_parts.h"
#include "formats/eight_bit.h"
#include "formats/halves.h"

#include <glm/gtc/quaternion.hpp>

namespace wingbeat {
namespace {

/// `extra` turns the part's space once it is mirrored.
void mirror_anchor(BlurPart& part, const Mirror& mirror, glm::quat extra) {
    DataTexture& track = part.anchor;
    const auto width = static_cast<std::size_t>(track.width);
    for (std::size_t column = 0; column < width; ++column) {
        const glm::vec4 position(
            mirror.point(read_halves(track, column) + read_halves(track, width + column) / 1024.0F), 0);
        write_halves(track, column, position);
        const glm::vec4 rest = 1024.0F * (position - read_halves(track, column));
        if (glm::length(rest) > 65504)
            fail(Fault::limit,
                 "'{}' goes too far from the origin for this engine's units. Give --root-motion remove, or --blur off.",
                 part.name);
        write_halves(track, width + column, rest);
        const glm::vec4 mirrored = mirror.rotation(read_halves(track, 2 * width + column));
        const glm::quat turned = glm::quat(mirrored.w, glm::vec3(mirrored)) * extra;
        write_halves(track, 2 * width + column, {turned.x, turned.y, turned.z, turned.w});
    }
}

void flip_volume(BlurVolume& volume, float scale) {
    const glm::ivec3 voxels = volume.voxels, coarse = voxels / 2;
    volume.box = Mirror{{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, scale}.box(volume.box);
    volume.divide.w += volume.divide.x * static_cast<float>(voxels.x);
    volume.divide.x = -volume.divide.x;
    const Bytes from = to_bytes(volume.texture);
    Bytes to = from;
    for (std::size_t index = 0; index < cell_count(voxels); ++index) {
        const glm::ivec3 at = cell_at(voxels, index);
        std::copy_n(&from[4 * amounts_texel(voxels, {voxels.x - 1 - at.x, at.y, at.z})], 4,
                    &to[4 * amounts_texel(voxels, at)]);
    }
    for (std::size_t index = 0; index < cell_count(coarse); ++index)
        for (int layer = 0; layer < 4; ++layer) {
            const glm::ivec3 at = cell_at(coarse, index);
            std::uint8_t* texel = &to[4 * coarse_texel(voxels, at, layer)];
            std::copy_n(&from[4 * coarse_texel(voxels, {coarse.x - 1 - at.x, at.y, at.z}, layer)], 4, texel);
            if (layer < 2)
                texel[0] = static_cast<std::uint8_t>(256 - texel[0]);
        }
    set_bytes(volume.texture, to);
}

/// A longitude becomes half a turn less itself.
void flip_cards(BlurCards& cards) {
    const glm::ivec2 size = glm::ivec2(cards.texture.width, cards.texture.height) / card_sheets;
    const auto byte = [&](int sheet, int texel, int channel) {
        const glm::ivec2 at = glm::ivec2(sheet % card_sheets.x, sheet / card_sheets.x) * size +
                              glm::ivec2(texel % size.x, texel / size.x);
        return 4 * (static_cast<std::size_t>(at.y) * cards.texture.width + at.x) + channel;
    };
    const Bytes from = to_bytes(cards.texture);
    Bytes to = from;
    for (int ring = 0; ring < 3; ++ring) {
        const int first = ring_starts.at(ring), directions = 2 * (ring_starts.at(ring + 1) - first);
        const int half_turn = ring == 0 ? directions : directions / 2;
        for (int slot = 0; slot < 3 * directions / 2; ++slot) {
            const int old = (directions + half_turn - (slot / 3 * 2 + slot % 3)) % directions;
            for (int texel = 0; texel < size.x * size.y; ++texel) {
                to[byte(first + slot / 3, texel, slot % 3)] = from[byte(first + old / 2, texel, old % 2)];
                // The normal's longitude is stored from a quarter turn, about which the flip is a change of sign.
                if (const std::size_t alpha = byte(first + slot / 3, texel, 3); ring != 1)
                    to[alpha] = static_cast<std::uint8_t>(256 - from[alpha]);
            }
        }
    }
    set_bytes(cards.texture, to);
}

} // namespace

void mirror_part(BlurPart& part, const Mirror& mirror) {
    part.speed *= mirror.scale;
    part.sweep *= mirror.scale;
    if (!part.volume.texture.is_eight_bit() && !part.cards.texture.is_eight_bit()) {
        mirror_anchor(part, mirror, {1, 0, 0, 0});
        mirror_tiers_1(part, mirror);
        return;
    }
    const glm::mat3 flip(-1, 0, 0, 0, 1, 0, 0, 0, 1);
    mirror_anchor(part, mirror, glm::quat_cast(mirror.axes * flip));
    if (is_baked(part.volume))
        flip_volume(part.volume, mirror.scale);
    if (!is_baked(part.cards))
        return;
    flip_cards(part.cards);
    // The engine's importer mirrors the mesh by its own axes, so the file holds it turned by the difference.
    const glm::mat3 difference = mirror.undoes ? flip * mirror.axes : mirror.axes * flip;
    for (std::vector<glm::vec3>* vectors : {&part.cards.mesh.positions, &part.cards.mesh.normals})
        for (glm::vec3& vector : *vectors)
            vector = difference * vector;
}

} // namespace wingbeat
