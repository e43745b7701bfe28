// What every vertex shader knows of its flyer. plan.js fills the attributes.
#include "camera.glsl"
#include "tables.glsl"

layout(location = 7) in vec4 place;   // Position and heading.
layout(location = 8) in vec4 playing; // Clip, phase, speed and scale.
layout(location = 9) in vec4 tier;    // Subject, blur, copy and copies.

uniform vec2 clock;
uniform float shutter; // Seconds on the clock, as is the delay.
uniform float delay;   // Of one of the reference's sub-steps.

const vec4 nowhere = vec4(2.0, 2.0, 2.0, 1.0);

struct Flyer {
    Storage storage;
    float time, shutter; // Seconds of clip time.
    WbAnchor model;      // From the model's space to the world's.
    float scale;         // Which comes before that.
};

Flyer flyer_in(int page) {
    Storage storage = storage_of(int(playing.x), page);
    float time = wb_play(storage.clip, WbPlayer(WB_LOOP, playing.z, playing.y, 0.0), clock);
    vec4 heading = vec4(0.0, sin(0.5 * place.w), 0.0, cos(0.5 * place.w));
    vec3 travel = storage.travels ? wb_travel(storage.animation, storage.clip, time) : vec3(0.0);
    return Flyer(storage, time + delay * playing.z, shutter * playing.z,
                 WbAnchor(place.xyz - wb_rotate(heading, travel), heading), playing.w);
}

WbAnchor anchor_at(Flyer flyer, Part part, float time) {
    WbClip clip = flyer.storage.clip;
    return wb_anchor(part.anchor, int(part.anchor.size.x), wb_clip_time(clip, time) / clip.duration);
}

// From the part's space to the world's.
WbAnchor world_anchor(Flyer flyer, Part part) {
    WbAnchor anchor = anchor_at(flyer, part, flyer.time);
    vec4 a = flyer.model.rotation, b = anchor.rotation;
    return WbAnchor(wb_to_model(flyer.model, anchor.position),
                    vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)));
}
