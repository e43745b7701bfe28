// Plays a bake's mesh.
shader_type spatial;
render_mode cull_disabled;

#include "wingbeat_mesh.gdshaderinc"
