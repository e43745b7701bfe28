// A beat's triangles, as prepare_surface() uploads them, at bindings 1 to 4.

const uint poses_per_run = 128u;

// One run's poses.
layout(binding = 1) uniform samplerBuffer positions;
// Three vertices, and the wing.
layout(binding = 2) uniform samplerBuffer triangles;
// Three a vertex: its colour; its UV and its alpha cutoff (0 opaque, -1 blended); and its picture's place in
// `paint`: first pixel, width, height, and the wrap modes as u + 3 v (0 repeat, 1 clamp, 2 mirror).
layout(binding = 3) uniform samplerBuffer corners;
layout(binding = 4) readonly buffer Paint {
    uint paint[];
}; // sRGB pixels

mat3 triangle_at(ivec3 vertices, uint pose, uint vertex_count) {
    ivec3 at = vertices + int(pose * vertex_count);
    return mat3(texelFetch(positions, at.x).xyz, texelFetch(positions, at.y).xyz, texelFetch(positions, at.z).xyz);
}

struct Skin {
    mat3x4 colours;
    mat3x2 uvs;
    float cutoff;
    vec4 picture;
};

Skin skin_of(ivec3 vertices) {
    ivec3 at = 3 * vertices;
    vec4 first = texelFetch(corners, at.x + 1);
    return Skin(mat3x4(texelFetch(corners, at.x), texelFetch(corners, at.y), texelFetch(corners, at.z)),
                mat3x2(first.xy, texelFetch(corners, at.y + 1).xy, texelFetch(corners, at.z + 1).xy), first.z,
                texelFetch(corners, at.x + 2));
}

// The linear base colour, and how much of a ray the surface stops.
vec4 colour_at(Skin skin, vec3 weights) {
    vec2 uv = skin.uvs * weights;
    vec2 modes = vec2(int(skin.picture.w) % 3, int(skin.picture.w) / 3);
    uv = mix(mix(fract(uv), uv, equal(modes, vec2(1.0))), 1.0 - abs(mod(uv, 2.0) - 1.0), equal(modes, vec2(2.0)));
    uvec2 pixel = uvec2(clamp(uv * skin.picture.yz, vec2(0.0), skin.picture.yz - 1.0));
    vec4 texel = unpackUnorm4x8(paint[uint(skin.picture.x) + pixel.y * uint(skin.picture.y) + pixel.x]);
    texel.rgb =
        mix(texel.rgb / 12.92, pow((texel.rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(texel.rgb, vec3(0.04045)));
    vec4 colour = clamp(texel * (skin.colours * weights), 0.0, 1.0);
    return vec4(colour.rgb, skin.cutoff < 0.0 ? colour.a : step(skin.cutoff, colour.a));
}
