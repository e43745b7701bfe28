// A plant that turns about pivots, or plays an authored sway.
shader_type spatial;
render_mode cull_disabled;

#include "wingbeat_plant.gdshaderinc"
