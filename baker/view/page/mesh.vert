#include "instance.glsl"
#include "shows.glsl"
#include "wind.glsl"
#include "wingbeat_ribbons.h"

layout(location = 0) in vec4 position_and_mesh;
layout(location = 1) in vec4 mesh_normal;
layout(location = 2) in vec4 mesh_tangent;
layout(location = 3) in vec4 lookup_and_uv;
layout(location = 4) in vec4 mesh_picture_uvs;
layout(location = 5) in vec4 mesh_colour;
layout(location = 6) in vec4 extra; // The wind's colour, or a ribbon's second and third UV sets.

uniform float top_speed;
uniform vec2 seconds; // The wind's clock, which no clip wraps.
uniform vec4 ribbon_numbers[2];
uniform float flight;
uniform bool shines;

out vec3 world, normal;
out vec4 tangent, picture_uvs, colour;
out vec2 uv;
flat out int surface_number;
flat out vec4 time_and_tier;

void main() {
    surface_number = int(playing.x) * MESHES + int(position_and_mesh.w);
    Surface surface = surface_of(surface_number);
    gl_Position = nowhere;
    if ((int(tier.x) & surface.bit) == 0)
        return;

    Flyer flyer = flyer_in(surface.page);
    Part part = part_of(max(surface.part, 0));
    int copies = int(tier.w);
    float time = flyer.time;
    if (copies > 0)
        time = wb_smear_time(time, flyer.shutter, part.period / float(part.repeats), int(tier.z), copies, jitter);
    WbVertex vertex = WbVertex(position_and_mesh.xyz, mesh_normal.xyz, mesh_tangent);
    picture_uvs = mesh_picture_uvs;
    uv = lookup_and_uv.zw;
    colour = mesh_colour;
#ifdef WIND
    WbBreeze breeze = breeze_of(flyer);
    float gust = wb_gust(breeze, vertex.position, seconds);
    // Grass that bows turns its sheen to the sky, which is how gusts show on a meadow.
    if (shines)
        colour.rgb *=
            exp(vec3(3.4, 2.7, 4.6) * clamp(gust - breeze.strength * (1.0 - 0.5 * breeze.gustiness), -0.2, 0.2));
    if (show == show_gusts)
        colour.rgb = mix(vec3(0.05, 0.15, 0.4), vec3(1.0, 0.9, 0.5), gust / max(wind.strength, 1e-6));
    vertex = wb_wind(flyer.storage.animation, flyer.storage.clip, WB_FOLIAGE(foliage), breeze, vertex, lookup_and_uv.xy,
                     extra, seconds);
#else
    vertex = wb_vertex(flyer.storage.animation, flyer.storage.clip, vertex, lookup_and_uv.xy, time);
#endif
#ifdef RIBBONS
    WbRibbons ribbons = wb_ribbons(ribbon_numbers[0], ribbon_numbers[1]);
    vertex.position += wb_ribbon_lag(ribbons, extra.z, vec3(0.0, 0.0, flight));
    // The pictures loop with the clip, as in `render`, so that the scrubber moves them too.
    WbClip clip = flyer.storage.clip;
    picture_uvs = wb_ribbon_uvs(ribbons, uv, vec2(0.0, time), clip.loop != 0 ? clip.duration : 0.0);
    uv = extra.xy;
#endif
    if (copies > 0)
        vertex.position = wb_carry(anchor_at(flyer, part, time), anchor_at(flyer, part, flyer.time), vertex.position);

    world = wb_to_model(flyer.model, flyer.scale * vertex.position);
    gl_Position = project(world);
    normal = wb_rotate(flyer.model.rotation, vertex.normal);
    tangent = vec4(wb_rotate(flyer.model.rotation, vertex.tangent.xyz), vertex.tangent.w);
    time_and_tier = vec4(time, tier.yzw);
    if (show == show_velocity) {
        WbMotion motion = wb_motion(flyer.storage.motion, flyer.storage.clip, lookup_and_uv.xy, time);
        colour.rgb = 0.5 + 0.5 * motion.velocity / top_speed;
    }
}
