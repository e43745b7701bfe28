// The library, and how Godot's materials give it a clip and a time. Include it before declaring any uniform: Godot
// refuses a parameter that has the name of an earlier uniform.

#include "wingbeat_cards.gdshaderinc"
#include "wingbeat_playback.gdshaderinc"
#include "wingbeat_ribbons.gdshaderinc"
#include "wingbeat_smear.gdshaderinc"
#include "wingbeat_tiers.gdshaderinc"
#include "wingbeat_volume.gdshaderinc"
#include "wingbeat_wind.gdshaderinc"

// `play` is the clip's number, the phase, the speed and the mode. Each clip is a row of `clips`.
WbClip wingbeat_clip(sampler2D clips, vec4 play) {
    int row = int(play.x + 0.5);
    return wb_clip(texelFetch(clips, ivec2(0, row), 0), texelFetch(clips, ivec2(1, row), 0),
                   texelFetch(clips, ivec2(2, row), 0), texelFetch(clips, ivec2(3, row), 0),
                   texelFetch(clips, ivec2(4, row), 0), texelFetch(clips, ivec2(5, row), 0));
}

// `clock` is TIME, or 0 while a script advances the phase.
float wingbeat_time(WbClip clip, vec4 play, float clock) {
    return wb_play(clip, WbPlayer(int(play.w + 0.5), play.z, play.y, 0.0), vec2(floor(clock), fract(clock)));
}

// The glTF importer puts the third and later UV sets in the custom channels, two in each.
vec2 wingbeat_uv_set(int number, vec4 uvs, vec4 custom0, vec4 custom1) {
    vec4 sets = number < 2 ? uvs : (number < 4 ? custom0 : custom1);
    return (number & 1) == 0 ? sets.xy : sets.zw;
}

// From the vertex built-ins, and back to them.
WbVertex wingbeat_read(vec3 position, vec3 normal, vec3 tangent, vec3 binormal) {
    return WbVertex(position, normal, vec4(tangent, dot(cross(normal, tangent), binormal) < 0.0 ? -1.0 : 1.0));
}

void wingbeat_write(WbVertex played, inout vec3 position, inout vec3 normal, inout vec3 tangent, inout vec3 binormal) {
    position = played.position;
    normal = played.normal;
    tangent = played.tangent.xyz;
    binormal = cross(normal, tangent) * played.tangent.w;
}

// Plays the vertex built-ins in place.
void wingbeat_move(sampler2D animation, WbClip clip, vec2 lookup, float time, inout vec3 position, inout vec3 normal,
                   inout vec3 tangent, inout vec3 binormal) {
    WbVertex played = wb_vertex(animation, clip, wingbeat_read(position, normal, tangent, binormal), lookup, time);
    wingbeat_write(played, position, normal, tangent, binormal);
}

// The same for one clip, or for `share` of another.
void wingbeat_play(sampler2D animation, sampler2D clips, vec4 play, vec4 other, float share, float clock, vec2 lookup,
                   inout vec3 position, inout vec3 normal, inout vec3 tangent, inout vec3 binormal) {
    WbVertex mesh = wingbeat_read(position, normal, tangent, binormal);
    WbVertex played = mesh;
    // A loop, so that the decoder is compiled once.
    for (int i = 0; i < (share > 0.0 ? 2 : 1); ++i) {
        WbClip clip = wingbeat_clip(clips, i == 0 ? play : other);
        WbVertex posed = wb_vertex(animation, clip, mesh, lookup, wingbeat_time(clip, i == 0 ? play : other, clock));
        played = wb_crossfade(played, posed, i == 0 ? 1.0 : share);
    }
    wingbeat_write(played, position, normal, tangent, binormal);
}

// A colour as ALBEDO and EMISSION take it.
vec3 wingbeat_from_linear(vec3 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    return mix(1.055 * pow(max(colour, 0.0), vec3(1.0 / 2.4)) - 0.055, 12.92 * colour, lessThan(colour, vec3(0.0031308)));
#else
    return colour;
#endif
}

// Whether this copy of the mesh draws a pixel. `tier` is the copy, the copies, the blur's weight and the shutter.
bool wingbeat_keeps(vec2 pixel, vec4 tier) {
    return wb_smear_keeps(int(pixel.x), int(pixel.y), int(tier.x), WbTiers(int(tier.y), tier.z));
}

// The same where wingbeat_resolve.gdshader follows.
bool wingbeat_owns(vec2 pixel, vec4 tier) {
    return wb_smear_owns(ivec2(pixel), int(tier.x), WbTiers(int(tier.y), tier.z));
}
