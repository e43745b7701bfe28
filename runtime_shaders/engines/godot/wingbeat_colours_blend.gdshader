// A see-through plant whose wind is in its vertex colours.
shader_type spatial;
render_mode cull_disabled;

#define VAT_BLEND
#define VAT_COLOURS
#include "wingbeat_plant.gdshaderinc"
