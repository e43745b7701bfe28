#version 450
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_flipbook.h"

layout(binding = 0) uniform Parameters {
    WbFlipbook book;
    vec3 to_eye;
    float time;
    uint size;
};
layout(binding = 1) uniform sampler2D atlas;
layout(binding = 2) writeonly buffer Pixels {
    vec4 pixels[];
};

void run(uint pixel) {
    pixels[pixel] = wb_flipbook(atlas, book, to_eye, time, (vec2(pixel % size, pixel / size) + 0.5) / float(size));
}
