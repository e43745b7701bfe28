// Samples a layer of pictures.js.

const float clamp_to_edge = 33071.0, mirrored_repeat = 33648.0;

uniform float detail; // The share of a pixel over which pictures are filtered.

// `use` is the layer, how U and V wrap, and whether to take the nearest texel.
vec4 picture(sampler2DArray pictures, vec4 use, vec2 at, vec4 plain) {
    vec2 across = detail * dFdx(at), down = detail * dFdy(at);
    if (use.x < 0.0)
        return plain;
    vec2 size = vec2(textureSize(pictures, 0).xy);
    at = mix(at, 1.0 - abs(1.0 - mod(at, 2.0)), equal(use.yz, vec2(mirrored_repeat)));
    at = mix(at, clamp(at, 0.5 / size, 1.0 - 0.5 / size), greaterThanEqual(use.yz, vec2(clamp_to_edge)));
    if (use.w > 0.0)
        at = (floor(at * size) + 0.5) / size;
    return textureGrad(pictures, vec3(at, use.x), across, down);
}
