// What the fragment shaders share.
#include "camera.glsl"
#include "shows.glsl"
#include "tables.glsl"

uniform sampler2D scene_depth;
uniform bool behind_scene; // `scene_depth` holds what was drawn before.
uniform bool smear_in_scene;

out vec4 result;

const vec4 one_fragment = vec4(1.0, 0.0, 0.0, 0.0);

// The sun and the sky of `wingbeat render`.
vec3 lit(vec3 colour, vec3 normal) {
    vec3 sky = mix(vec3(0.36, 0.33, 0.30), vec3(0.55, 0.60, 0.68), 0.5 + 0.5 * normal.y);
    return colour * (sky + vec3(0.80, 0.76, 0.68) * wb_blur_diffuse(normal, normalize(vec3(0.35, 0.8, 0.5))));
}

vec4 shade(WbBlur blur, vec4 rotation, float weight) {
    if (show == show_overdraw)
        return one_fragment;
    return vec4(lit(blur.colour, wb_rotate(rotation, blur.normal)), 1.0) * blur.alpha * weight;
}

float depth_here() {
    return behind_scene ? texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).x : 1.0;
}

// For a blur. In a swarm's crossfade, the farthest of the pattern's depths is that behind the smear.
float depth_past_smear(float weight) {
    float depth = depth_here();
    for (int tap = 1; smear_in_scene && weight < 1.0 && tap < WB_MOST_COPIES; ++tap)
        depth = max(depth, texelFetch(scene_depth, max(ivec2(gl_FragCoord.xy) + wb_smear_tap(tap), 0), 0).x);
    return depth;
}
