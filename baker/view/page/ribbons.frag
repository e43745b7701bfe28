#include "picture.glsl"
#include "shading.glsl"
#include "wingbeat_ribbons.h"

uniform sampler2DArray ribbon_pictures;
uniform vec4 ribbon_uses[4], ribbon_numbers[2];

in vec3 world, normal;
in vec4 picture_uvs, colour;
in vec2 uv;

vec4 texel(int which, vec2 at) {
    return picture(ribbon_pictures, ribbon_uses[which], at, vec4(1.0));
}

void main() {
    vec3 n = normalize(normal);
    WbGlow glow =
        wb_ribbon_glow(wb_ribbons(ribbon_numbers[0], ribbon_numbers[1]), texel(0, picture_uvs.xy),
                       texel(1, picture_uvs.zw), texel(2, uv), texel(3, uv), colour, dot(n, normalize(eye - world)));
    result = vec4(glow.light + glow.bloom, 0.0);
    if (show == show_overdraw)
        result = one_fragment;
    else if (show == show_normal)
        result = vec4(0.5 + 0.5 * n, 1.0);
}
