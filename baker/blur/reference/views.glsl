// The reference views of views.h. Pixels are numbered view by view, row by row.
#include "runtime_shaders/wingbeat_blur.h"

const uint view_count = 160u;
const uint view_side = 48u;
const uint view_pixels = view_side * view_side;
const uint colour_poses = 16u;
const uint views_across = 16u; // In a view texture.

// Optical depths are summed as whole numbers. From `opaque_depth` on, no light passes.
const float depth_one = 4096.0, opaque_depth = 7.0;

const WbWindow whole_cycle = WbWindow(0.5, 1.0);

struct View {
    vec4 across, down;
    vec3 direction;
};

View view_at(samplerBuffer cameras, uint view) {
    int at = int(3u * view);
    return View(texelFetch(cameras, at), texelFetch(cameras, at + 1), texelFetch(cameras, at + 2).xyz);
}

vec2 project(View view, vec3 point) {
    return vec2(dot(view.across, vec4(point, 1.0)), dot(view.down, vec4(point, 1.0)));
}

WbWindow window_at(samplerBuffer windows, uint view) {
    vec2 window = texelFetch(windows, int(view)).xy;
    return WbWindow(window.x, window.y);
}

// Where a pixel goes in the buffer that fills a view texture.
uint view_texel(uint view, uint pixel) {
    return ((view / views_across * view_side + pixel / view_side) * views_across + view % views_across) * view_side +
           pixel % view_side;
}

vec4 sample_view(sampler2D views, uint view, vec2 pixel) {
    vec2 tile = vec2(view % views_across, view / views_across);
    return textureLod(views, (tile + pixel / float(view_side)) / vec2(views_across, view_count / views_across), 0.0);
}

ivec2 nearest_pixel(vec2 pixel) {
    return ivec2(clamp(pixel, 0.0, float(view_side) - 0.5));
}

// Cheaper than sample_view(), for what is no larger than a pixel and is averaged over many views.
vec4 nearest_in_view(sampler2D views, uint view, vec2 pixel) {
    ivec2 tile = ivec2(view % views_across, view / views_across);
    return texelFetch(views, tile * int(view_side) + nearest_pixel(pixel), 0);
}

// The fraction of the window for which a pixel is covered. The window's ends lie between poses.
float covered_share(uvec4 mask, WbWindow window) {
    int count = int(round(128.0 * window.width));
    int first = int(round(128.0 * (window.middle - 0.5 * window.width))) & 127;
    int covered = 0;
    for (int word = 0; word < 8; ++word) {
        int from = clamp(first - 32 * word, 0, 32), to = clamp(first + count - 32 * word, 0, 32);
        covered += to > from ? bitCount(bitfieldExtract(mask[word & 3], from, to - from)) : 0;
    }
    return float(covered) / float(count);
}

// What a multiplicative update should scale a pixel's contributors by. `opacity` is the wing's as a whole.
float correction(float truth, float drawn, float opacity) {
    float faint = 0.004 * opacity + 1e-6;
    return min((truth + faint) / (drawn + faint), 4.0);
}

// The same for a colour. `truth.a` is 0 where the reference has none.
vec3 tint(vec4 truth, vec3 drawn) {
    const float dark = 0.001;
    return truth.a > 0.0 ? min((truth.rgb + dark) / (drawn + dark), 4.0) : vec3(1.0);
}
