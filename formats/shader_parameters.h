#pragma once

// The runtime shaders' structs, laid out as std140, and how a manifest fills them.

#include "formats/bake.h"
#include "formats/blur_layout.h"

#include <bit>

namespace wingbeat {

/// The six float4s of wb_clip(). Whole numbers are exact in them, since a page has at most 2^24 texels.
using ClipParameters = std::array<glm::vec4, 6>;

constexpr std::size_t most_page_texels = std::size_t{1} << 24;

/// `playback` is WB_ENCODING, and `width` is that of the page's textures.
inline ClipParameters clip_parameters(std::uint32_t playback, const BakedClip& clip, const Storage& storage,
                                      std::uint32_t slots, int width) {
    return {{{clip.duration, clip.period, clip.frames, static_cast<int>(clip.blend)},
             {clip.loop, playback, std::countr_zero(static_cast<unsigned>(width)), slots},
             {storage.origin, storage.step},
             {storage.table, storage.track, storage.track_width,
              storage.rest_step > 0 ? -storage.rest_step : static_cast<float>(storage.cluster)},
             {storage.terms, storage.rotation_terms, storage.rotation_step, storage.travel_step},
             {storage.travel, storage.travel_frames, storage.motion, storage.motion_frames}}};
}

inline ClipParameters clip_parameters(Encoding encoding, const BakedClip& clip, const Storage& storage,
                                      std::uint32_t slots, int width) {
    return clip_parameters(static_cast<std::uint32_t>(encoding), clip, storage, slots, width);
}

inline ClipParameters clip_parameters(const Bake& bake, const BakedClip& clip, std::size_t page) {
    return clip_parameters(playback_number(bake), clip, clip.storage[page], bake.pages[page].slots,
                           bake.pages[page].animation.width);
}

/// For wb_socket().
inline ClipParameters socket_parameters(const BakedClip& clip, const Socket& socket) {
    return clip_parameters(Encoding::dense,
                           {.duration = clip.duration,
                            .loop = clip.loop,
                            .period = clip.duration,
                            .frames = socket.frames,
                            .blend = socket.blend},
                           {.step = socket.step, .track_width = 3}, 1, socket.texture.width);
}

/// Zeros for a bake with no wind.
inline FoliageParameters foliage_parameters(const Bake& bake) {
    return bake.wind ? foliage_parameters(*bake.wind, conventions_of(bake.engine).axes[1]) : FoliageParameters{};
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
    return {cards.direction_scale,
            static_cast<float>(cards.texture.is_eight_bit() ? -cards.texture.width / card_sheets.x
                                                            : cards.texture.width / card_1_sheets.x)};
}

} // namespace wingbeat
