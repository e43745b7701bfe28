#pragma once

// The runtime shaders' structs, laid out as std140, and how a manifest fills them.

#include "formats/bake.h"

namespace wingbeat {

/// WbClip.
struct ClipParameters {
    glm::vec3 origin;
    float duration;
    glm::vec3 step;
    std::uint32_t frames, first_row, blend, loop, slots, width;
    std::uint32_t padding[3];
};
static_assert(sizeof(ClipParameters) == 64);

inline ClipParameters clip_parameters(const BakedClip& clip, const Page& page) {
    return {.origin = clip.origin,
            .duration = clip.duration,
            .step = clip.step,
            .frames = clip.frames,
            .first_row = clip.first_row,
            .blend = static_cast<std::uint32_t>(clip.blend),
            .loop = clip.loop,
            .slots = page.slots,
            .width = static_cast<std::uint32_t>(page.positions.width)};
}

/// WbVolume.
struct VolumeParameters {
    glm::vec4 box_min, box_max;
    glm::vec3 voxels;
    std::int32_t steps;
    glm::vec4 divide;
};
static_assert(sizeof(VolumeParameters) == 64);

inline VolumeParameters volume_parameters(const BlurVolume& volume) {
    return {{volume.box.min, 0}, {volume.box.max, 0}, volume.voxels, volume.steps, volume.divide};
}

/// WbCards.
struct CardsParameters {
    glm::vec3 direction_scale;
    float columns;
};

inline CardsParameters cards_parameters(const BlurCards& cards) {
    return {cards.direction_scale, static_cast<float>(cards.texture.width) / card_sheets.x};
}

} // namespace wingbeat
