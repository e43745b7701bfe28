#include "outdoors.glsl"
#include "picture.glsl"

// As in draws.js. The last three draw what is see-through.
const int solid_pass = 0, dithered_pass = 1, nearest_depth_pass = 2, farther_pass = 3, nearest_pass = 4;

uniform sampler2DArray base_colours, normal_maps;
uniform sampler2D nearest_depth;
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

bool in_pass(Surface surface, float alpha, ivec2 pixel) {
    if (!surface.blends)
        return pass < nearest_depth_pass && alpha >= surface.cutoff;
    // Showing parts paints even a faint wing in full.
    bool solid = alpha >= (show == show_parts ? 0.02 : 0.98);
    if (pass == dithered_pass)
        return solid || alpha > fract(dot(vec2(pixel), vec2(0.4142136, 0.7320508)));
    if (pass == solid_pass || solid || alpha < 0.002)
        return pass == solid_pass && solid;
    if (pass == nearest_depth_pass)
        return true;
    const float rounding = 3e-7;
    bool farther = gl_FragCoord.z > texelFetch(nearest_depth, ivec2(gl_FragCoord.xy), 0).x + rounding;
    return farther == (pass == farther_pass);
}

void main() {
    Surface surface = surface_of(surface_number);
    vec4 paint = colour * picture(base_colours, surface.base_colour, picture_uvs.xy, vec4(1.0));
    vec3 bump = 2.0 * picture(normal_maps, surface.normal_map, picture_uvs.zw, vec4(0.5, 0.5, 1.0, 1.0)).xyz - 1.0;

    ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(2 * sample_number, 0);
    if (!in_pass(surface, paint.a, pixel) || gl_FragCoord.z > depth_here())
        discard;

    WbTiers tiers = WbTiers(int(time_and_tier.w), time_and_tier.y);
    float weight = pass >= nearest_depth_pass ? paint.a : 1.0;
    bool takes_turns = tiers.copies > 0 && pass == dithered_pass && show == show_colour;
    if (tiers.copies > 0 && pass != dithered_pass)
        weight *= (1.0 - tiers.blur) / float(tiers.copies);
    else if (takes_turns && !wb_smear_owns(pixel, int(time_and_tier.z), tiers))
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
    if (takes_turns)
        result.a = float(wb_smear_taps(tiers)); // For resolve.frag, which makes it 1 again.
}
