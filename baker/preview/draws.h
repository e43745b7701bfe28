#pragma once

#include "baker/preview/instants.h"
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

/// Some meshes at one time. If they are a `part`'s, they are carried to the shot's time.
struct Posed {
    std::span<const std::uint32_t> meshes;
    double time = 0;
    const BlurPart* part = nullptr;
    const PosedVertices* instants = nullptr; ///< If set, they are at these instead, one below the other.
};

bool is_blended(const Bake& bake, std::uint32_t mesh);

/// These append their draws. What is solid, even in a blended material, writes its depth.
void draw_solids(const View& view, const Posed& posed, std::vector<gpu::Draw>& draws);
void draw_ribbons(const View& view, const Posed& posed, std::vector<gpu::Draw>& draws);

/// Blends every see-through surface, with the nearest one last, which spares sorting them. If there are any, it first
/// draws that one's depth into `nearest`.
void draw_see_through(const View& view, const Posed& posed, const gpu::Target& nearest, std::vector<gpu::Draw>& draws);

gpu::Draw draw_volume(const View& view, const BlurPart& part);
gpu::Draw draw_cards(const View& view, const BlurPart& part);

} // namespace wingbeat
