// Smooths a mesh's smear. It draws the copies again, and gives their pixels the mean of the screen's around them.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never;

#include "wingbeat_instance.gdshaderinc"

uniform sampler2D vat_animation : filter_nearest, repeat_disable;
uniform int vat_lookup_set = 1;
uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform float alpha_cutoff : hint_range(0.0, 1.0) = 0.0;
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;

void vertex() {
    vec2 lookup = wingbeat_uv_set(vat_lookup_set, vec4(UV, UV2), CUSTOM0, CUSTOM1);
    WbClip clip = wingbeat_clip(vat_clips, VAT_PLAY);
    float time = wingbeat_time(clip, VAT_PLAY, VAT_CLOCK);
    wingbeat_move(vat_animation, clip, lookup, time, VERTEX, NORMAL, TANGENT, BINORMAL);
    // A little nearer along its ray, so that it passes the depth that the copy left.
    vec3 seen = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
    seen -= 0.001 * vec3(seen.xy * (1.0 - PROJECTION_MATRIX[3].w), seen.z);
    POSITION = PROJECTION_MATRIX * vec4(seen, 1.0);
}

void fragment() {
    if (COLOR.a * albedo_color.a * texture(albedo_texture, UV).a < alpha_cutoff) {
        discard;
    }
    int taps = wb_smear_taps(WbTiers(int(vat_tier.y), vat_tier.z));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < taps; ++tap) {
        sum += textureLod(screen, SCREEN_UV + vec2(wb_smear_tap(tap)) / VIEWPORT_SIZE, 0.0).rgb;
    }
    ALBEDO = sum / float(taps);
}
