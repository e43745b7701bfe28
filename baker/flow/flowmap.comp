#version 450
// Draws triangles into UV space in three passes, so that the result does not depend on the order of threads:
// each texel finds the best claim on it, then the first triangle that makes that claim, then its value.
// A triangle also claims the texels around it, more weakly with distance, which pads the seams.
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"

layout(constant_id = 0) const uint pass = 0;
const float padding = 4.0; // As in flowmap.cpp.

struct Corner {
    vec2 uv;
    vec2 stroke; // In UV units a second.
    vec2 speeds;
};

struct Tile {
    ivec2 first;
    ivec2 end;
    uint triangle;
    uint unused;
};

layout(binding = 0) uniform Parameters {
    int size;
    uint first_tile;
};
layout(binding = 1) readonly buffer Corners {
    Corner corners[];
};
layout(binding = 2) readonly buffer Tiles {
    Tile tiles[];
};
layout(binding = 3) buffer Claims {
    uint claims[];
};
layout(binding = 4) buffer Owners {
    uint owners[];
};
layout(binding = 5) writeonly buffer Texels {
    uvec2 texels[];
};

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float along(vec2 point, vec2 from, vec2 to) {
    return clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
}

// The barycentric weights of the triangle's nearest point.
vec3 nearest_weights(vec2 point, mat3x2 uv) {
    vec3 inside = vec3(cross2(uv[1] - point, uv[2] - point), cross2(uv[2] - point, uv[0] - point),
                       cross2(uv[0] - point, uv[1] - point)) /
                  cross2(uv[1] - uv[0], uv[2] - uv[0]);
    if (all(greaterThanEqual(inside, vec3(0.0))))
        return inside;
    vec3 best = vec3(1.0, 0.0, 0.0);
    for (int edge = 0; edge < 3; ++edge) {
        float share = along(point, uv[edge], uv[(edge + 1) % 3]);
        vec3 weights = vec3(0.0);
        weights[edge] = 1.0 - share;
        weights[(edge + 1) % 3] = share;
        if (distance(uv * weights, point) < distance(uv * best, point))
            best = weights;
    }
    return best;
}

void run(uint thread) {
    Tile tile = tiles[thread];
    Corner a = corners[3u * tile.triangle], b = corners[3u * tile.triangle + 1u], c = corners[3u * tile.triangle + 2u];
    mat3x2 uv = mat3x2(a.uv, b.uv, c.uv) * float(size);
    // Faster claims are smaller numbers: the bits of a positive float are in its order.
    uint slowness = ~floatBitsToUint(a.speeds.y + b.speeds.y + c.speeds.y) >> 12;
    for (int y = tile.first.y; y < tile.end.y; ++y)
        for (int x = tile.first.x; x < tile.end.x; ++x) {
            vec2 centre = vec2(x, y) + 0.5;
            vec3 weights = nearest_weights(centre, uv);
            float gap = distance(uv * weights, centre);
            if (gap > padding)
                continue;
            uint claim = uint(gap * 64.0) << 20 | slowness;
            int texel = (y & (size - 1)) * size + (x & (size - 1));
            if (pass == 0u)
                atomicMin(claims[texel], claim);
            else if (pass == 1u && claims[texel] == claim)
                atomicMin(owners[texel], first_tile + thread);
            else if (pass == 2u && owners[texel] == first_tile + thread)
                texels[texel] = pack_texel(vec4(mat3x2(a.stroke, b.stroke, c.stroke) * weights,
                                                mat3x2(a.speeds, b.speeds, c.speeds) * weights));
        }
}
