// The material of a blur part: its volume if VAT_VOLUME is defined, and otherwise its cards.

#include "wingbeat_instance.gdshaderinc"

uniform sampler2D vat_anchor : filter_nearest, repeat_disable;
uniform sampler2D vat_atlas : filter_linear, repeat_disable;
uniform float vat_period = 1.0;
uniform int vat_repeats = 1;

#ifdef VAT_VOLUME
uniform vec3 vat_box_min;
uniform vec3 vat_box_max;
uniform vec3 vat_voxels;
uniform int vat_steps;
uniform vec4 vat_divide;
uniform sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
#else
uniform vec3 vat_direction_scale;
uniform float vat_columns = 0.0; // The first release left it out.
uniform float vat_shimmer : hint_range(0.0, 1.0) = 0.0;
varying vec3 card_normal;
#endif

varying flat mat4 view_to_part;
varying flat float clip_time;
varying vec3 mean_normal; // In view space. It is shorter where the normals vary.

void vertex() {
    WbClip clip = wingbeat_clip(vat_clips, VAT_PLAY);
    float time = wingbeat_time(clip, VAT_PLAY, VAT_CLOCK);
    WbAnchor anchor = wb_anchor(vat_anchor, textureSize(vat_anchor, 0).x, time / clip.duration);
    mat4 to_model = mat4(vec4(wb_rotate(anchor.rotation, vec3(1.0, 0.0, 0.0)), 0.0),
                         vec4(wb_rotate(anchor.rotation, vec3(0.0, 1.0, 0.0)), 0.0),
                         vec4(wb_rotate(anchor.rotation, vec3(0.0, 0.0, 1.0)), 0.0), vec4(anchor.position, 1.0));
    view_to_part = inverse(VIEW_MATRIX * MODEL_MATRIX * to_model);
    clip_time = time;
#ifdef VAT_VOLUME
    VERTEX = mix(vat_box_min, vat_box_max, VERTEX + 0.5); // From a BoxMesh of size 1.
#else
    card_normal = NORMAL;
#endif
    VERTEX = wb_to_model(anchor, VERTEX);
}

void fragment() {
    // An orthographic camera's rays start across its plane.
    vec3 start = vec3(VERTEX.xy * PROJECTION_MATRIX[3].w, 0.0);
    vec3 ray = normalize(mat3(view_to_part) * (VERTEX - start));
    WbWindow window = wb_window(vat_period, vat_repeats, clip_time, vat_tier.w);
#ifdef VAT_VOLUME
    float depth = textureLod(scene_depth, SCREEN_UV, 0.0).x;
    // In a crossfade, the farthest of the pattern's depths is that behind the smear. Far is 0.
    for (int tap = 1; tap < (vat_tier.z < 1.0 ? WB_MOST_COPIES : 1); ++tap) {
        depth = min(depth, textureLod(scene_depth, SCREEN_UV + vec2(wb_smear_tap(tap)) / VIEWPORT_SIZE, 0.0).x);
    }
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    depth = 2.0 * depth - 1.0;
#endif
    vec4 scene = INV_PROJECTION_MATRIX * vec4(2.0 * SCREEN_UV - 1.0, depth, 1.0);
    float reach = length(mat3(view_to_part) * (scene.xyz / scene.w - start));
    vec4 eye = view_to_part * vec4(start, 1.0);
    WbVolume volume = WbVolume(vat_box_min, vat_box_max, vat_voxels, vat_steps, vat_divide);
    WbBlur blur = wb_volume(vat_atlas, volume, eye.xyz, ray, reach, window, 0.5);
#else
    float columns = vat_columns != 0.0 ? vat_columns : float(textureSize(vat_atlas, 0).x / 10);
    WbCards cards = WbCards(vat_direction_scale, columns);
    WbShimmer shimmer = wb_cards_shimmer(UV, TIME, vat_shimmer);
    vec2 place = wb_cards_place(cards, UV + shimmer.pan, UV2);
    WbBlur blur = wb_cards(vat_atlas, cards, place, normalize(card_normal + 1e-9), ray, window);
    blur.alpha = min(blur.alpha * shimmer.gain, 1.0);
#endif
    vec3 facing = normalize((blur.normal - 1e-4 * ray) * mat3(view_to_part));
    mean_normal = facing * length(blur.normal);
    NORMAL = facing;
    ALBEDO = wingbeat_from_linear(blur.colour);
    ALPHA = blur.alpha * vat_tier.z;
    SPECULAR = 0.0;
    ROUGHNESS = 1.0;
}

void light() {
    DIFFUSE_LIGHT += LIGHT_COLOR * (ATTENUATION * wb_blur_diffuse(mean_normal, LIGHT) / PI);
}
