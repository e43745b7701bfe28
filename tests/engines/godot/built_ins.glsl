// The built-ins that the shaders use.
const float PI = 3.14159265;
mat4 MODEL_MATRIX = mat4(1.0);
const mat4 PROJECTION_MATRIX = mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0.01, 0);
const mat4 INV_PROJECTION_MATRIX = mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 100, 0, 0, -1, 0);
mat4 VIEW_MATRIX, MAIN_CAM_INV_VIEW_MATRIX;
vec4 COLOR, CUSTOM0, CUSTOM1, INSTANCE_CUSTOM, FRAGCOORD;
vec3 VERTEX, NORMAL, TANGENT, BINORMAL, VIEW, ALBEDO, NORMAL_MAP, LIGHT, LIGHT_COLOR, DIFFUSE_LIGHT;
vec2 UV, UV2, SCREEN_UV, VIEWPORT_SIZE;
float TIME, ALPHA, METALLIC, ROUGHNESS, SPECULAR, NORMAL_MAP_DEPTH, ATTENUATION;
#define CURRENT_RENDERER 2
#define RENDERER_COMPATIBILITY 0
#define discard return
vec3 EMISSION;
float AO;
const bool FRONT_FACING = true, IN_SHADOW_PASS = false;
#define dFdx(uv) vec2(0.0)
#define dFdy(uv) vec2(0.0)
#define fwidth(uv) vec2(0.0)
