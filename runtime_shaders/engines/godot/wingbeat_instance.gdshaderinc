// What each instance has of its own. wingbeat_godot.gdshaderinc says what the numbers are.

#include "wingbeat_godot.gdshaderinc"

uniform sampler2D vat_clips : filter_nearest, repeat_disable;

instance uniform vec4 vat_play = vec4(0.0, 0.0, 1.0, 0.0);
instance uniform vec4 vat_tier = vec4(0.0, 1.0, 0.0, 0.0);
instance uniform bool vat_scripted = false;
instance uniform bool vat_custom_data = false; // A MultiMesh's custom data takes the place of vat_play.
instance uniform bool vat_resolved = false;    // wingbeat_resolve.gdshader smooths this smear.
instance uniform vec4 vat_before = vec4(0.0, 0.0, 1.0, 0.0); // The vat_play of a clip that is fading out.
instance uniform float vat_before_share = 0.0;

// For vertex().
#define VAT_PLAY (vat_custom_data ? INSTANCE_CUSTOM : vat_play)
#define VAT_CLOCK (vat_scripted ? 0.0 : TIME)
