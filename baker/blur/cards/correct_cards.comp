#version 450
// Corrects one texel of the cards, in every direction, by what the views say of the rays through it, and gathers what
// they say of its row's paint. This is expectation maximisation (Shepp and Vardi): each unknown is scaled by the mean
// correction that it met.
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/kernel.glsl"
#include "corrections.glsl"
#include "runtime_shaders/wingbeat_cards.h"

layout(constant_id = 0) const uint job = 0;
const uint start = 0u, correct = 1u, repaint = 2u, smooth_and_store = 3u;
const uint direction_fours = 9u, paint_knots = 24u, slants = 4u; // As in fit_cards.cpp.
const uint direction_count = 33u;

layout(binding = 0) uniform Parameters {
    WbCards cards;
    uint first_view, end_view, texel_count;
    float stiffness;
};
layout(binding = 1) uniform samplerBuffer cameras;
layout(binding = 2) uniform samplerBuffer texels; // CardTexel
layout(binding = 3) uniform samplerBuffer corrections;
// Optical depths: each texel's first four directions, then each one's next four. A correction reads the smooth ones
// and writes rough ones, and smoothing does the opposite.
layout(binding = 4) uniform samplerBuffer depths;
// For each slant and row, colours at even places across the paint.
layout(binding = 5) uniform samplerBuffer paints;
// The other depths, or the paints.
layout(binding = 6) buffer Written {
    vec4 written[];
};
// This round's sums of each paint's tints.
layout(binding = 7) buffer Tints {
    uint tints[];
};
layout(binding = 8) writeonly buffer Atlas {
    uint atlas[];
};

const float tint_one = 16384.0;

uint columns() {
    return uint(-cards.columns);
}

// Numbers a sheet's three directions, so that neighbouring sheets share them.
uvec3 directions_of(uint sheet) {
    uvec2 ring = sheet < 4u ? uvec2(0, 8) : (sheet < 11u ? uvec2(8, 14) : (sheet < 16u ? uvec2(22, 10) : uvec2(32, 1)));
    // Only the third can pass the end of a ring, but for the pole. A CPU would take a remainder lane by lane.
    uvec3 along = min(2u * sheet - ring.x + uvec3(0, 1, 2), ring.y);
    return ring.x + mix(along, uvec3(0u), equal(along, ring.yyy));
}

uint rows() {
    return texel_count / columns();
}

// The knot before a place in one row of the paint (x), and the weight of the next (y). Each slant has rows of its own.
vec2 knot_in(uint row, vec2 paint) {
    float along = clamp(paint.y, 0.0, 0.9999) * float(paint_knots / 2u - 1u);
    return vec2(float(row * paint_knots) + paint.x * float(paint_knots / 2u) + floor(along), fract(along));
}

vec3 paint_of(uint knot) {
    return texelFetch(paints, int(knot)).rgb;
}

vec4 depths_at(uint four, uint texel) {
    return texelFetch(depths, int(four * texel_count + texel));
}

// One texel's, by direction.
float own_depths[4u * direction_fours];
vec2 own_sums[4u * direction_fours]; // Of correction and of weight.

void set_own_depths(uint four, vec4 values) {
    for (uint i = 0u; i < 4u; ++i)
        own_depths[4u * four + i] = values[i];
}

// Returns the ring's part of the depth.
float add_to_ring(vec2 on_ring, float fraction, vec2 sums) {
    uvec3 three = directions_of(uint(on_ring.x));
    uvec2 at = on_ring.y < 1.0 ? three.xy : three.yz;
    vec2 weights = fraction * vec2(1.0 - fract(on_ring.y), fract(on_ring.y));
    own_sums[at.x] += weights.x * sums;
    own_sums[at.y] += weights.y * sums;
    return weights.x * own_depths[at.x] + weights.y * own_depths[at.y];
}

void correct_texel(uint texel, vec3 point, vec4 normal, vec3 upper, float softness) {
    for (uint four = per_thread(0u); four < direction_fours; ++four) {
        set_own_depths(four, depths_at(four, texel));
        for (uint i = 0u; i < 4u; ++i)
            own_sums[4u * four + i] = vec2(0.0);
    }
    vec2 mean = vec2(1e-9);
    uint row = texel / columns(), slant_knots = rows() * paint_knots;
    float u = float(texel % columns()) / float(columns() - 1u);
    uint index = per_thread(first_view);
    do {
        View view = view_at(cameras, index);
        float facing = dot(normal.xyz, view.direction);
        float turned_away = normal.w > 0.0 ? 0.5 : step(0.0, facing);
        ivec2 pixel = nearest_pixel(project(view, point));
        vec4 seen = texelFetch(corrections, int(index * view_pixels) + pixel.y * int(view_side) + pixel.x);
        vec2 sides = unpack_corrections(seen.a);
        seen.a = mix(sides.x, sides.y, turned_away);
        float weight = abs(facing) * wb_cards_weight(softness, 0.0, facing, whole_cycle);
        // Where layers of different colours overlap, the one whose colour is wanted gains on the others.
        float slant = wb_cards_slanted(cards) ? min(1.5 + 1.5 * view.direction.z, 2.999) : 0.0;
        vec2 before = knot_in(row, wb_cards_paint(u, dot(upper, view.direction), softness));
        // Neighbouring texels take turns at the slants on either side, which halves the additions.
        uint knot = uint(before.x + before.y + 0.5) +
                    uint(slant + fract(0.618034 * float((texel + 3u * index) % 1024u))) * slant_knots;
        vec3 paint = paint_of(knot);
        seen.a *= mix(1.0, dot(paint, seen.rgb) / (paint.r + paint.g + paint.b + 1e-9), 0.4 * (1.0 - turned_away));
        vec2 sums = weight * vec2(seen.a, 1.0), bearing = wb_cards_bearing(cards, view.direction);
        float ring = floor(bearing.y);
        float depth = add_to_ring(wb_cards_on_ring(ring, bearing.x), 1.0 - fract(bearing.y), sums) +
                      add_to_ring(wb_cards_on_ring(ring + 1.0, bearing.x), fract(bearing.y), sums);
        mean += sums;
        // A texel's colour matters as much as it shows.
        uvec4 shown = uvec4(tint_one * weight * min(depth, 1.0) * (1.0 - turned_away) * vec4(seen.rgb, 1.0) + 0.5);
        if (shown.a > 0u)
            for (uint channel = 0u; channel < 4u; ++channel)
                atomicAdd(tints[4u * knot + channel], shown[channel]);
    } while (++index < end_view);

    for (uint four = per_thread(0u); four < direction_fours; ++four) {
        uint at = 4u * four;
        mat2x4 sums = transpose(mat4x2(own_sums[at], own_sums[at + 1u], own_sums[at + 2u], own_sums[at + 3u]));
        // A direction that few views saw follows the texel's mean.
        vec4 change = (sums[0] + stiffness * mean.x / mean.y) / (sums[1] + stiffness);
        // Over-relaxed, which saves rounds.
        written[four * texel_count + texel] = depths_at(four, texel) * change * sqrt(clamp(change, 0.5, 2.0));
    }
}

vec4 tints_at(uint knot) {
    return vec4(tints[4u * knot], tints[4u * knot + 1u], tints[4u * knot + 2u], tints[4u * knot + 3u]);
}

void repaint_knot(uint knot) {
    // Each knot heeds its neighbours too, or one that few views saw would become a streak.
    uint side = knot % (paint_knots / 2u), knots = rows() * paint_knots, own = knot % knots;
    vec4 beside = tints_at(side > 0u ? knot - 1u : knot) + tints_at(side + 1u < paint_knots / 2u ? knot + 1u : knot);
    beside += tints_at(own >= paint_knots ? knot - paint_knots : knot) +
              tints_at(own + paint_knots < knots ? knot + paint_knots : knot);
    vec4 all_slants = vec4(8.0);
    for (uint slant = 0u; slant < slants; ++slant)
        all_slants += tints_at(own + slant * knots);
    vec4 sums = tints_at(knot) + 0.6 * beside + 0.05 * stiffness * all_slants;
    // Colours are slow to part, so their steps are longer.
    vec3 tint = sums.rgb / sums.a;
    written[knot].rgb = min(written[knot].rgb * tint * sqrt(clamp(tint, 0.5, 1.5)), 1.0);
}

// `first` is the texel's place in sheet 0.
void store(uint first, uint sheet, vec4 value) {
    atlas[first + sheet / 6u * 6u * texel_count + sheet % 6u * columns()] = packUnorm4x8(value);
}

// `rest` is the softness, the longitude of the wing's normal, the phase at the row's start, and the twin row.
vec4 rest_of(uint texel) {
    return texelFetch(texels, int(4u * texel + 3u));
}

vec4 paint_at(uint slant, uint row, vec2 paint) {
    vec4 rest = rest_of(row * columns());
    vec2 knot = knot_in(slant * rows() + row, paint), twin = knot_in(slant * rows() + uint(rest.w), paint);
    vec3 colour = mix(paint_of(uint(knot.x)), paint_of(uint(knot.x) + 1u), knot.y);
    // The halves of a cap meet along a line, where they must agree.
    float seam = 0.5 * max(1.0 - float(paint_knots / 2u - 1u) * min(paint.y, 1.0 - paint.y), 0.0);
    return vec4(mix(colour, paint_of(uint(twin.x + twin.y + 0.5)), seam), rest.z);
}

// The inverse of wb_cards_read_paint().
vec4 paint_texel(uint column, uint row) {
    bool slanted = wb_cards_slanted(cards);
    uint across = columns() / (slanted ? 4u : 2u), half_index = column / across;
    vec2 paint = vec2(half_index % 2u, float(column % across) / float(across - 1u));
    if (!slanted)
        return paint_at(0u, row, paint);
    bool lower = 2u * row >= rows();
    uint slant = lower ? 3u - half_index / 2u : half_index / 2u, first = 2u * (lower ? rows() - 1u - row : row);
    vec4 above = paint_at(slant, first, paint);
    return vec4(0.5 * (above.rgb + paint_at(slant, min(first + 1u, rows() - 1u), paint).rgb), above.a);
}

void store_texel(uint texel, float fade, vec3 upper, vec4 rest) {
    // The views cannot see a strip thinner than their pixels, and unsmoothed it would become a bright line.
    uint width = columns(), column = texel % width;
    uint stroke = rest.x > 0.0 ? width / 2u : width;
    uint left = column % stroke > 0u ? 1u : 0u, right = (column + 1u) % stroke > 0u ? 1u : 0u;
    uint up = texel >= width ? width : 0u, down = texel + width < texel_count ? width : 0u;
    uint twin = uint(rest.w) * width + column;
    float seam = left + right < 2u ? 0.5 : 0.0;
    float mean = 0.0;
    for (uint four = 0u; four < direction_fours; ++four)
        mean += dot(depths_at(four, texel), vec4(1.0 / float(direction_count)));
    for (uint four = 0u; four < direction_fours; ++four) {
        vec4 along = 0.5 * (depths_at(four, texel - left) + depths_at(four, texel + right));
        vec4 across = 0.5 * (depths_at(four, texel - up) + depths_at(four, texel + down));
        vec4 depth = mix(mix(depths_at(four, texel), along, 0.3), depths_at(four, twin), seam);
        depth = min(min(depth, 1.25 * min(along, across) + 0.002), min(6.0 * mean, (3.0 - 1.5 * rest.x) * fade * fade));
        written[four * texel_count + texel] = depth;
        set_own_depths(four, depth);
    }
    uint first = 6u * (texel - column) + column;
    for (uint sheet = 0u; sheet < 17u; ++sheet) {
        uvec3 at = directions_of(sheet);
        vec3 three = vec3(own_depths[at.x], own_depths[at.y], own_depths[at.z]);
        float angle = sheet < 4u || (sheet >= 11u && sheet < 16u) ? rest.y : upper.z;
        store(first, sheet, vec4(sqrt(three / 3.0), (127.0 * clamp(angle, -1.0, 1.0) + 128.0) / 255.0));
    }
    vec4 paint = paint_texel(column, texel / width);
    store(first, 17u, vec4(sqrt(paint.rgb), paint.a));
}

void run(uint thread) {
    if (job == repaint) {
        repaint_knot(thread);
        return;
    }
    vec4 point = texelFetch(texels, int(4u * thread));
    vec3 upper = texelFetch(texels, int(4u * thread + 2u)).xyz;
    vec4 rest = rest_of(thread);
    if (job == start)
        for (uint four = 0u; four < direction_fours; ++four)
            written[four * texel_count + thread] =
                0.03 * point.w * (four + 1u < direction_fours ? vec4(1) : vec4(1, 0, 0, 0));
    else if (job == correct)
        correct_texel(thread, point.xyz, texelFetch(texels, int(4u * thread + 1u)), upper, rest.x);
    else
        store_texel(thread, point.w, upper, rest);
}
