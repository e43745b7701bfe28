// Draws a bake's ribbons. They add light, so they need no order.
shader_type spatial;
render_mode blend_add, unshaded, cull_disabled, depth_draw_never, fog_disabled;

#include "wingbeat_played.gdshaderinc"

uniform vec4 vat_ribbons[2];
uniform sampler2D vat_wave : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D vat_pattern : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D vat_fade : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D vat_bloom : source_color, filter_linear_mipmap, repeat_disable;

instance uniform vec3 vat_velocity = vec3(0.0); // In the world.

varying vec4 panned;

void vertex() {
    WbRibbons ribbons = wb_ribbons(vat_ribbons[0], vat_ribbons[1]);
    VAT_MOVE;
    VERTEX += wb_ribbon_lag(ribbons, CUSTOM0.x, inverse(mat3(MODEL_MATRIX)) * vat_velocity);
    panned = wb_ribbon_uvs(ribbons, UV, vec2(floor(TIME), fract(TIME)), 0.0);
}

// Godot repeats both axes or neither, and V must not.
vec2 clamped_across(vec2 at, ivec2 size) {
    float edge = 0.5 / float(size.y);
    return vec2(at.x, clamp(at.y, edge, 1.0 - edge));
}

// The Compatibility renderer leaves a picture in sRGB.
vec4 linear(vec4 texel) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    return vec4(mix(pow((texel.rgb + 0.055) / 1.055, vec3(2.4)), texel.rgb / 12.92, lessThan(texel.rgb, vec3(0.04045))), texel.a);
#else
    return texel;
#endif
}

void fragment() {
    vec4 wave = linear(texture(vat_wave, clamped_across(panned.xy, textureSize(vat_wave, 0))));
    vec4 pattern = linear(texture(vat_pattern, clamped_across(panned.zw, textureSize(vat_pattern, 0))));
    WbGlow glow = wb_ribbon_glow(wb_ribbons(vat_ribbons[0], vat_ribbons[1]), wave, pattern, linear(texture(vat_fade, UV2)),
                                 linear(texture(vat_bloom, UV2)), COLOR, dot(normalize(NORMAL), VIEW));
    // The Compatibility renderer adds in sRGB, where over a mid tone a little light counts for about as much.
    ALBEDO = glow.light + glow.bloom;
}
