// Draws a bake's ribbons. They add light, so they need no order.
shader_type spatial;
render_mode blend_add, unshaded, cull_disabled, depth_draw_never, fog_disabled;

#include "wingbeat_instance.gdshaderinc"

uniform sampler2D vat_animation : filter_nearest, repeat_disable;
uniform int vat_lookup_set = 3;
uniform vec4 vat_ribbons[2];
uniform sampler2D vat_wave : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D vat_pattern : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D vat_fade : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D vat_bloom : source_color, filter_linear_mipmap, repeat_disable;

instance uniform vec3 vat_velocity = vec3(0.0); // In the world.

varying vec4 panned;

void vertex() {
    WbRibbons ribbons = wb_ribbons(vat_ribbons[0], vat_ribbons[1]);
    vec2 lookup = wingbeat_uv_set(vat_lookup_set, vec4(UV, UV2), CUSTOM0, CUSTOM1);
    WbClip clip = wingbeat_clip(vat_clips, VAT_PLAY);
    float time = wingbeat_time(clip, VAT_PLAY, VAT_CLOCK);
    wingbeat_move(vat_animation, clip, lookup, time, VERTEX, NORMAL, TANGENT, BINORMAL);
    VERTEX += wb_ribbon_lag(ribbons, CUSTOM0.x, inverse(mat3(MODEL_MATRIX)) * vat_velocity);
    panned = wb_ribbon_uvs(ribbons, UV, vec2(floor(TIME), fract(TIME)), 0.0);
}

// Godot repeats both axes or neither, and V must not.
vec2 clamped_across(vec2 at, ivec2 size) {
    float edge = 0.5 / float(size.y);
    return vec2(at.x, clamp(at.y, edge, 1.0 - edge));
}

void fragment() {
    vec4 wave = texture(vat_wave, clamped_across(panned.xy, textureSize(vat_wave, 0)));
    vec4 pattern = texture(vat_pattern, clamped_across(panned.zw, textureSize(vat_pattern, 0)));
    WbGlow glow = wb_ribbon_glow(wb_ribbons(vat_ribbons[0], vat_ribbons[1]), wave, pattern, texture(vat_fade, UV2),
                                 texture(vat_bloom, UV2), COLOR, dot(normalize(NORMAL), VIEW));
    ALBEDO = glow.light + glow.bloom;
}
