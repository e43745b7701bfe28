// Smooths the swarm's smear. mesh.frag has marked its pixels, so the copies need no second draw.
#include "wingbeat_smear.h"

uniform sampler2D picture;

out vec4 result;

vec4 neighbour(int tap) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + wb_smear_tap(tap);
    return texelFetch(picture, clamp(pixel, ivec2(0), textureSize(picture, 0) - 1), 0);
}

void main() {
    int taps = 1;
    for (int tap = 0; tap < WB_MOST_COPIES; ++tap) {
        int marked = int(neighbour(tap).a + 0.5);
        taps = tap < marked ? max(taps, marked) : taps;
    }
    result = vec4(0.0);
    for (int tap = 0; tap < taps; ++tap) {
        vec4 texel = neighbour(tap);
        result += vec4(texel.rgb, min(texel.a, 1.0)) / float(taps);
    }
}
