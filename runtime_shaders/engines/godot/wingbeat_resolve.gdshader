// Smooths a mesh's smear. It draws the copies again, and gives their pixels the mean of the screen's around them.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never;

#include "wingbeat_maps.gdshaderinc"
#include "wingbeat_played.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;

void vertex() {
    VAT_MOVE;
    VAT_PLACE_MAPS;
    // A little nearer along its ray, so that it passes the depth that the copy left.
    vec3 seen = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
    seen -= 0.001 * vec3(seen.xy * (1.0 - PROJECTION_MATRIX[3].w), seen.z);
    POSITION = PROJECTION_MATRIX * vec4(seen, 1.0);
}

void fragment() {
    float alpha = COLOR.a * albedo_color.a * VAT_READ(albedo_texture, VAT_BASE, base_and_metal_uv.xy).a;
    if (alpha < alpha_cutoff || (one_sided && !FRONT_FACING)) {
        discard;
    }
    int taps = wb_smear_taps(WbTiers(int(vat_tier.y), vat_tier.z));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < taps; ++tap) {
        sum += textureLod(screen, SCREEN_UV + vec2(wb_smear_tap(tap)) / VIEWPORT_SIZE, 0.0).rgb;
    }
    ALBEDO = sum / float(taps);
}
