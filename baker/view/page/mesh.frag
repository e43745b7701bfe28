#include "outdoors.glsl"
#include "picture.glsl"

const int solid_pass = 0, blended_pass = 1, dithered_pass = 2; // As in draws.js.

uniform sampler2DArray base_colours, normal_maps;
uniform Region dots;
uniform int pass, sample_number;
uniform float top_speed;
uniform bool outdoors;

in vec3 world, normal;
in vec4 tangent, picture_uvs, colour;
in vec2 uv;
flat in int surface_number;
flat in vec4 time_and_tier;

// Red and green are the stroke; blue holds dots that drift along it.
vec3 flow_colour(Region flowmap) {
    const float dots_across = 24.0;
    vec2 stroke = flowmap.size.x > 0.0 ? wb_flow(flowmap, uv).stroke / top_speed : vec2(0.0);
    return 0.5 + 0.5 * vec3(stroke, wb_advect(dots, uv * dots_across, 4.0 * stroke, time_and_tier.x, 0.5).x);
}

void main() {
    Surface surface = surface_of(surface_number);
    vec4 paint = colour * picture(base_colours, surface.base_colour, picture_uvs.xy, vec4(1.0));
    vec3 bump = 2.0 * picture(normal_maps, surface.normal_map, picture_uvs.zw, vec4(0.5, 0.5, 1.0, 1.0)).xyz - 1.0;

    ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(2 * sample_number, 0);
    float least_alpha = surface.cutoff;
    if (surface.blends && pass == solid_pass)
        least_alpha = 0.98;
    if (surface.blends && pass == dithered_pass)
        least_alpha = fract(dot(vec2(pixel), vec2(0.4142136, 0.7320508)));
    if (surface.blends && pass != blended_pass && show == show_parts)
        least_alpha = 0.02; // Even a faint wing is painted in full.
    if (paint.a < least_alpha || (pass == blended_pass && !surface.blends) || gl_FragCoord.z > depth_here())
        discard;

    WbTiers tiers = WbTiers(int(time_and_tier.w), time_and_tier.y);
    float weight = pass == blended_pass ? paint.a : 1.0;
    if (tiers.copies > 0 && pass != dithered_pass)
        weight *= (1.0 - tiers.blur) / float(tiers.copies);
    else if (tiers.copies > 0 && show == show_colour && !wb_smear_keeps(pixel.x, pixel.y, int(time_and_tier.z), tiers))
        discard;

    vec3 n = normalize(normal);
    n = normalize(bump.z * n +
                  surface.normal_scale * (bump.x * tangent.xyz + bump.y * tangent.w * cross(n, tangent.xyz)));
    // Both sides of a sheet are lit, whichever way its triangles wind.
    vec3 shown = lit(paint.rgb, dot(normal, world - eye) > 0.0 ? -n : n);
#ifdef WIND
    if (outdoors)
        shown = seen_outdoors(shown, world);
#endif
    if (show == show_flow)
        shown = flow_colour(surface.flowmap);
    else if (show == show_velocity || show == show_gusts)
        shown = colour.rgb;
    else if (show == show_normal)
        shown = 0.5 + 0.5 * n;
    else if (show == show_parts)
        shown = surface.part_colour * (0.5 + 0.5 * abs(dot(n, normalize(world - eye))));
    result = show == show_overdraw ? one_fragment : vec4(shown, 1.0) * weight;
}
