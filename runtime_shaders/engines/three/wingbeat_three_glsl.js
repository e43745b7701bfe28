// The GLSL that goes into three's own shaders. Each `vertex` and `fragment` is what to declare, and how main() starts.
// Locals there hide the attributes `position`, `normal` and `tangent`, so every chunk that follows sees them moved.

import * as shared from "./wingbeat_three_instance.js";

/** @typedef {{ vertex: string[], fragment: string[], chunks?: Record<string, string> }} Patch */

const instance = `${shared.instance}

in vec4 wbPlayer, wbOtherPlayer, wbClocks, wbTier;
uniform sampler2D wbClips, wbAnchors;
uniform float wbShutter, wbJitter, wbPeriod;
uniform int wbRepeats;

WbInstance wbInstance() {
    return WbInstance(wbPlayer, wbOtherPlayer, wbClocks, wbTier);
}

WbBeat wbBeat() {
    return WbBeat(wbShutter, wbJitter, wbPeriod, wbRepeats);
}`;

const restVertex = `${instance}
in vec2 wbLookup;
uniform sampler2D wbAnimation;

WbVertex wbRest() {
#ifdef USE_TANGENT
    return WbVertex(position, normal, tangent);
#else
    return WbVertex(position, normal, vec4(1.0, 0.0, 0.0, 1.0));
#endif
}`;

/** @type {Patch} */
export const mesh = {
    vertex: [
        `${restVertex}
flat out vec3 wbCopy;

WbVertex wbPlay() {
    wbCopy = wbTier.yzw;
#ifdef WB_SMEAR
    return wbSmeared(wbClips, wbAnimation, wbInstance(), wbRest(), wbLookup, wbAnchors, wbBeat());
#else
    return wbSharp(wbClips, wbAnimation, wbInstance(), wbRest(), wbLookup);
#endif
}`,
        `
WbVertex wbVertex = wbPlay();
vec3 position = wbVertex.position, normal = wbVertex.normal;
vec4 tangent = wbVertex.tangent;`,
    ],
    fragment: [
        `${shared.smear}
flat in vec3 wbCopy;
uniform bool wbResolved;`,
        `
#ifdef WB_SMEAR
if (!wbDraws(ivec2(gl_FragCoord.xy), wbCopy, wbResolved))
    discard;
#endif`,
    ],
};

/** @type {Patch} The smear's copies again, in a MeshBasicMaterial, to give their pixels the mean of those around. */
export const resolve = {
    vertex: mesh.vertex,
    fragment: [
        `
#include "wingbeat_smear.h"
flat in vec3 wbCopy;
uniform sampler2D wbFrame;

vec4 wbResolve() {
    int taps = wb_smear_taps(WbTiers(int(wbCopy.z), wbCopy.x));
    ivec2 last = textureSize(wbFrame, 0) - 1;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; ++tap)
        sum += texelFetch(wbFrame, clamp(ivec2(gl_FragCoord.xy) + wb_smear_tap(tap), ivec2(0), last), 0);
    return sum / float(taps);
}`,
        "",
    ],
    // The last chunk: the frame's pixels have been through all of the others.
    chunks: { dithering_fragment: "gl_FragColor = wbResolve();" },
};

/** @type {Patch} With WB_IN_COLOURS, it fetches nothing. */
export const foliage = {
    vertex: [
        `${restVertex}${shared.breeze}

uniform vec4 wbFoliage[5];
uniform WbWind wbWind;
uniform vec2 wbClock;
uniform vec3 wbEye;
uniform float wbDisableDistance;
#ifdef WB_IN_COLOURS
in vec4 wbColour;
#endif

WbVertex wbPlay() {
    WbFoliage plant = WB_FOLIAGE(wbFoliage);
    WbBreeze breeze = wbBreezeOf(plant, wbWind, modelMatrix * instanceMatrix, wbEye, wbDisableDistance);
#ifdef WB_IN_COLOURS
    return wb_wind_colours(plant, breeze, wbRest(), wbColour, wbClock);
#else
    WbClip clip = wbStoredClip(wbClips, wbPlayer);
    return wb_wind(wbAnimation, clip, plant, breeze, wbRest(), wbLookup, vec4(0.0), wbClock);
#endif
}`,
        mesh.vertex[1],
    ],
    fragment: ["", ""],
};

const ribbonInputs = `
#include "wingbeat_ribbons.h"
uniform vec4 wbRibbons[2];
varying vec4 wbPanned, wbPaint;
varying vec3 wbViewNormal, wbToEye;
varying vec2 wbFadeUv;`;

/** @type {Patch} For a MeshBasicMaterial. Ribbons have no tiers, so the rest of wbTier is the instance's velocity. */
export const ribbons = {
    vertex: [
        `${mesh.vertex[0]}${ribbonInputs}
in vec4 wbColour;
in vec2 wbAlong, wbFreedom;
uniform vec2 wbClock;

vec3 wbTrail() {
    WbRibbons ribbons = wb_ribbons(wbRibbons[0], wbRibbons[1]);
    WbVertex vertex = wbPlay();
    vertex.position += wb_ribbon_lag(ribbons, wbFreedom.x, wbTier.yzw);
    mat4 toView = modelViewMatrix * instanceMatrix;
    wbViewNormal = mat3(toView) * vertex.normal;
    wbToEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : -(toView * vec4(vertex.position, 1.0)).xyz;
    wbPanned = wb_ribbon_uvs(ribbons, uv, wbClock, 0.0);
    wbPaint = wbColour;
    wbFadeUv = wbAlong;
    return vertex.position;
}`,
        `
vec3 wbTrailed = wbTrail();
vec3 position = wbTrailed;`,
    ],
    fragment: [
        `${ribbonInputs}
uniform sampler2D wbPictures[4];`,
        `
WbGlow wbGlow = wb_ribbon_glow(wb_ribbons(wbRibbons[0], wbRibbons[1]), texture(wbPictures[0], wbPanned.xy),
                               texture(wbPictures[1], wbPanned.zw), texture(wbPictures[2], wbFadeUv),
                               texture(wbPictures[3], wbFadeUv), wbPaint,
                               dot(normalize(wbViewNormal), normalize(wbToEye)));`,
    ],
    chunks: { color_fragment: "diffuseColor.rgb *= wbGlow.light + wbGlow.bloom;" },
};

const blurVaryings = `
varying vec3 wbOrigin, wbRay, wbCardNormal; // In the part's space.
varying vec4 wbCardUvs;
flat varying mat3 wbToView;
flat varying vec3 wbWindowAndWeight;`;

/** @type {Patch} The volume, or with WB_CARDS the cards, in a MeshLambertMaterial. */
export const blur = {
    vertex: [
        `${instance}${blurVaryings}
#ifdef WB_CARDS
in vec2 wbRows;
#endif

vec3 wbPlace() {
    WbPlace place = wbPlaceOf(wbClips, wbInstance(), wbAnchors, wbBeat());
    WbAnchor anchor = place.anchor;
    wbWindowAndWeight = vec3(place.window.middle, place.window.width, wbTier.y);

    mat4 toView = modelViewMatrix * instanceMatrix;
    vec3 placed = wb_to_model(anchor, position);
    vec2 eye = isOrthographic ? (toView * vec4(placed, 1.0)).xy : vec2(0.0);
    wbOrigin = wb_to_part(anchor, (inverse(toView) * vec4(eye, 0.0, 1.0)).xyz);
    wbRay = position - wbOrigin;
    for (int axis = 0; axis < 3; ++axis)
        wbToView[axis] = normalize(mat3(toView) * wb_rotate(anchor.rotation, mat3(1.0)[axis]));
#ifdef WB_CARDS
    wbCardNormal = normal;
    wbCardUvs = vec4(uv, wbRows);
#endif
    return placed;
}`,
        `
vec3 wbPlaced = wbPlace();
vec3 position = wbPlaced;`,
    ],
    fragment: [
        `${blurVaryings}
#include "wingbeat_cards.h"
#include "wingbeat_smear.h"
#include "wingbeat_volume.h"

uniform sampler2D wbAtlas, wbSceneDepth;
uniform mat4 wbUnproject;
uniform WbVolume wbVolume;
uniform WbCards wbCards;
uniform float wbJitter;

WbBlur wbLook() {
    WbWindow window = WbWindow(wbWindowAndWeight.x, wbWindowAndWeight.y);
#ifdef WB_CARDS
    return wb_cards(wbAtlas, wbCards, wb_cards_place(wbCards, wbCardUvs.xy, wbCardUvs.zw),
                    normalize(wbCardNormal + 1e-9), normalize(wbRay), window);
#elif defined(WB_WHOLE_VOLUME)
    return wb_volume(wbAtlas, wbVolume, wbOrigin, normalize(wbRay), 1e30, window, wbJitter);
#else
    // In a crossfade, the farthest of the pattern's depths is that behind the smear.
    float depth = 0.0;
    for (int tap = 0; tap < (wbWindowAndWeight.z < 1.0 ? WB_MOST_COPIES : 1); ++tap)
        depth = max(depth, texelFetch(wbSceneDepth, max(ivec2(gl_FragCoord.xy) + wb_smear_tap(tap), 0), 0).x);
    vec4 scene = wbUnproject * vec4(0.0, 0.0, 2.0 * depth - 1.0, 1.0);
    float reach = length(wbRay) * -scene.z / scene.w / vViewPosition.z;
    return wb_volume(wbAtlas, wbVolume, wbOrigin, normalize(wbRay), reach, window, wbJitter);
#endif
}`,
        "WbBlur wbBlur = wbLook();",
    ],
    chunks: {
        color_fragment: "diffuseColor *= vec4(wbBlur.colour, wbBlur.alpha * wbWindowAndWeight.z);",
        // The mean normal is shorter where the wing's normals vary, and the lights allow for that.
        normal_fragment_maps: "normal = wbToView * wbBlur.normal;",
        lights_lambert_pars_fragment: `
#include <lights_lambert_pars_fragment>
float wb_blur_diffuse(vec3 normal, vec3 to_light);
#undef RE_Direct
#define RE_Direct(light, position, normal, view, coat, material, sum) sum.directDiffuse += \
wb_blur_diffuse(normal, light.direction) * light.color * BRDF_Lambert(material.diffuseColor)`,
    },
};
