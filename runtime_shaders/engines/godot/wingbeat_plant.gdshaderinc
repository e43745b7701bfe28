// The material of a plant in the wind. With VAT_COLOURS defined, its vertex() fetches nothing.

#define VAT_MAPS
#include "wingbeat_surface.gdshaderinc"

#ifndef VAT_COLOURS
uniform sampler2D vat_animation : filter_nearest, repeat_disable;
uniform int vat_lookup_set = 1;
#endif
uniform vec4 vat_foliage[5];
// The direction and the strength; and the gusts' share, size and speed. WingbeatWind sets them. With none it is calm.
uniform vec4 vat_wind = vec4(1.0, 0.0, 0.0, 0.0);
uniform vec3 vat_gusts = vec3(0.0, 1.0, 0.0);

instance uniform float vat_disable_distance = 0.0;

void vertex() {
    // The main camera's place, so that a shadow stops when its plant does.
    float range = distance(MAIN_CAM_INV_VIEW_MATRIX[3].xyz, MODEL_MATRIX[3].xyz);
    float stillness = vat_disable_distance > 0.0 ? wb_stillness(range / vat_disable_distance, 0.7, 1.0) : 0.0;
    WbFoliage foliage = WB_FOLIAGE(vat_foliage);
    WbWind wind = WbWind(vat_wind.xyz, vat_wind.w, vat_gusts.x, max(vat_gusts.y, 1e-3), vat_gusts.z);
    WbBreeze breeze = wb_breeze(foliage, wind, MODEL_MATRIX[3].xyz, MODEL_MATRIX[0].xyz, MODEL_MATRIX[1].xyz,
                                MODEL_MATRIX[2].xyz, stillness);
    WbVertex mesh = wingbeat_read(VERTEX, NORMAL, TANGENT, BINORMAL);
    vec2 clock = vec2(floor(TIME), fract(TIME));
#ifdef VAT_COLOURS
    WbVertex played = wb_wind_colours(foliage, breeze, mesh, COLOR, clock);
    COLOR = vec4(1.0);
#else
    vec2 lookup = wingbeat_uv_set(vat_lookup_set, vec4(UV, UV2), CUSTOM0, CUSTOM1);
    WbClip clip = wingbeat_clip(vat_clips, VAT_PLAY);
    WbVertex played = wb_wind(vat_animation, clip, foliage, breeze, mesh, lookup, COLOR, clock);
#endif
    wingbeat_write(played, VERTEX, NORMAL, TANGENT, BINORMAL);
    VAT_PLACE_MAPS;
}
