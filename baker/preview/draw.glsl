// What all of the preview's draws share. DrawParameters in draws.cpp mirrors the block.
#include "runtime_shaders/wingbeat_cards.h"
#include "runtime_shaders/wingbeat_motion.h"
#include "runtime_shaders/wingbeat_ribbons.h"
#include "runtime_shaders/wingbeat_volume.h"
#include "runtime_shaders/wingbeat_wind.h"

const int show_colour = 0, show_flow = 1, show_velocity = 2, show_normal = 3, show_parts = 4;
const int solid_layer = 0, nearest_depth_layer = 1, farther_layers = 2, nearest_layer = 3;

const vec4 one_fragment = vec4(1.0, 0.0, 0.0, 0.0); // With no alpha, blending adds it.

// The block's start, which no branch may depend on alone; see gpu::Parameters.
layout(binding = 15) uniform Constants {
    mat4 to_clip;
    mat4 from_clip;
    vec4 to_sun;
    float picture_size;
    float least_alpha;
    float solid_alpha; // Below it a surface is see-through.
    float normal_scale;
    ivec4 instants; // How many there are, the vertices of each, and this mesh's first.
};
layout(binding = 0, std140) readonly buffer Parameters {
    layout(offset = 176) vec4 part_colour;
    vec4 clip_numbers[6];
    vec4 ribbon_numbers[2];
    vec4 instance_velocity;
    WbVolume volume;
    WbCards cards;
    vec4 foliage_numbers[5]; // Zeros in a bake with no wind.
    WbWind wind;
    vec2 wind_clock;
    float time;      // Of the picture.
    float mesh_time; // Of this copy of the mesh.
    float shutter;
    float period;
    int repeats;
    bool carried;      // The mesh is moved to where the anchor is at `time`.
    bool behind_scene; // `scene_depth` holds what was drawn before.
    int show;
    int layer;
    float top_speed;
    float jitter;
    float waves;
    float clock;
    bool count_fragments;
};
layout(binding = 1) uniform sampler2D scene_depth;
layout(binding = 2) uniform sampler2D anchor_track;

WbAnchor anchor_at(float when) {
    WbClip clip = WB_CLIP(clip_numbers, 0);
    return wb_anchor(anchor_track, textureSize(anchor_track, 0).x, wb_clip_time(clip, when) / clip.duration);
}

WbWindow open_shutter() {
    return wb_window(period, repeats, wb_clip_time(WB_CLIP(clip_numbers, 0), time), shutter);
}

// A sun, and a sky that is brighter above.
vec3 lit(vec3 colour, vec3 normal) {
    vec3 sky = mix(vec3(0.36, 0.33, 0.30), vec3(0.55, 0.60, 0.68), 0.5 + 0.5 * normal.y);
    return colour * (sky + vec3(0.80, 0.76, 0.68) * wb_blur_diffuse(normal, to_sun.xyz));
}

vec4 shade(WbBlur blur, vec4 anchor_rotation) {
    return vec4(lit(blur.colour, wb_rotate(anchor_rotation, blur.normal)), 1.0);
}

vec3 unproject(vec2 pixel, float depth) {
    vec4 point = from_clip * vec4(2.0 * pixel / picture_size - 1.0, depth, 1.0);
    return point.xyz / point.w;
}

vec3 ray_through(vec2 pixel) {
    return normalize(unproject(pixel, 1.0) - unproject(pixel, 0.0));
}

float scene_depth_at(vec2 pixel) {
    return behind_scene ? texelFetch(scene_depth, ivec2(pixel), 0).x : 1.0;
}
