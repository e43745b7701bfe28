// Plays a bake's mesh.
shader_type spatial;
render_mode cull_disabled;

#include "wingbeat_surface.gdshaderinc"

uniform sampler2D vat_animation : filter_nearest, repeat_disable;
uniform int vat_lookup_set = 1;

void vertex() {
    vec2 lookup = wingbeat_uv_set(vat_lookup_set, vec4(UV, UV2), CUSTOM0, CUSTOM1);
    WbClip clip = wingbeat_clip(vat_clips, VAT_PLAY);
    float time = wingbeat_time(clip, VAT_PLAY, VAT_CLOCK);
    wingbeat_move(vat_animation, clip, lookup, time, VERTEX, NORMAL, TANGENT, BINORMAL);
}
