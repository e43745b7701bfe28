// Plays a bake's see-through mesh.
shader_type spatial;
render_mode cull_disabled;

#define VAT_BLEND
#include "wingbeat_mesh.gdshaderinc"
