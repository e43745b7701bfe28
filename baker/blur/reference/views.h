#pragma once

#include "baker/blur/surface/surface.h"

namespace wingbeat {

constexpr std::uint32_t view_count = 160; ///< These two are as in views.glsl.
constexpr std::uint32_t view_side = 48;

/// An orthographic view: a point is at pixel (dot(across, p), dot(down, p)), with p.w = 1.
struct FitView {
    glm::vec4 across;
    glm::vec4 down;
    glm::vec4 direction;
};

/// The reference that the tiers are fitted to. View v sees run v % run_count.
struct Views {
    /// Directions are even once divided by this, which gives a flat box more of them near edge-on.
    glm::vec3 direction_scale{1};
    std::vector<FitView> cameras;
    gpu::Buffer camera_table;
    gpu::Buffer masks;     ///< For each pixel, one bit for each pose in which anything covers it.
    gpu::Buffer opacities; ///< For each pixel, how much of the light is stopped in those poses.
    float opacity = 1;     ///< Their mean, by the light that they stop.
    gpu::Buffer colours;   ///< For each pixel, the nearest surface's mean colour, and in how many poses it was seen.
};

/// Views of `box` from all sides.
Views photograph(const Job& job, const BeatSurface& surface, const Box& box);

/// The same views on another device.
Views copy_views(gpu::Device& from, Views views, gpu::Device& to);

/// A texture for one half-float texel a pixel, for all of the views; see views.glsl.
gpu::Texture create_view_texture(const Job& job);

} // namespace wingbeat
