#pragma once

#include "baker/preview/shot.h"
#include "baker/preview/stage.h"

namespace wingbeat {

/// What the draws of one pass share.
struct View {
    Stage& stage;
    const Shot& shot;
    glm::dmat4 to_clip{1};
    float top_speed = 1;                       ///< Full scale for Show::flow and Show::velocity.
    float jitter = 0.5F;                       ///< Of the smear in time, and of the march in space.
    const gpu::Texture* scene_depth = nullptr; ///< Hides whatever is behind it.
};

/// Appends the draws of some meshes at one time. If they are a `part`'s, they are carried to the shot's time.
void draw_meshes(const View& view, std::span<const std::uint32_t> meshes, double time, const BlurPart* part,
                 std::vector<gpu::Draw>& draws);

gpu::Draw draw_volume(const View& view, const BlurPart& part);
gpu::Draw draw_cards(const View& view, const BlurPart& part);

} // namespace wingbeat
