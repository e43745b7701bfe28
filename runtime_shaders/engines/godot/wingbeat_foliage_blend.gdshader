// A see-through plant that turns about pivots, or plays an authored sway.
shader_type spatial;
render_mode cull_disabled;

#define VAT_BLEND
#include "wingbeat_plant.gdshaderinc"
