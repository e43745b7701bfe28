// Moves a mesh by its clip, and during a crossfade by the one before it too.

#include "wingbeat_instance.gdshaderinc"

uniform sampler2D vat_animation : filter_nearest, repeat_disable;
uniform int vat_lookup_set = 1;

// For vertex().
#define VAT_MOVE wingbeat_play(vat_animation, vat_clips, VAT_PLAY, vat_before, vat_before_share, VAT_CLOCK, wingbeat_uv_set(vat_lookup_set, vec4(UV, UV2), CUSTOM0, CUSTOM1), VERTEX, NORMAL, TANGENT, BINORMAL)
