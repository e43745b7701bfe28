// The records of tables.js. The library's textures are regions of the one atlas here.
#include "wingbeat_common.h"

struct Region {
    vec3 origin;
    vec2 size;
};

uniform sampler2DArray data_atlas;
uniform sampler2D clip_table, mesh_table, part_table;

vec4 load_region(Region region, ivec2 texel) {
    return texelFetch(data_atlas, ivec3(region.origin) + ivec3(texel, 0), 0);
}

vec4 sample_region(Region region, vec2 uv) {
    vec2 texel = region.origin.xy + clamp(fract(uv) * region.size, vec2(0.5), region.size - 0.5);
    return textureLod(data_atlas, vec3(texel / vec2(textureSize(data_atlas, 0).xy), region.origin.z), 0.0);
}

#undef WB_TEXTURE
#undef WB_FILTERED
#undef WB_LOAD
#undef WB_SAMPLE
#define WB_TEXTURE(name) Region name
#define WB_FILTERED(name) Region name
#define WB_LOAD load_region
#define WB_SAMPLE sample_region

#include "wingbeat_cards.h"
#include "wingbeat_flow.h"
#include "wingbeat_motion.h"
#include "wingbeat_playback.h"
#include "wingbeat_smear.h"
#include "wingbeat_volume.h"

vec4 entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

Region region_at(sampler2D table, int index) {
    return Region(entry(table, index).xyz, entry(table, index + 1).xy);
}

// A clip in one page.
struct Storage {
    WbClip clip;
    Region animation, motion;
    vec3 bounds_min, bounds_max;
    bool travels;
};

Storage storage_of(int clip, int page) {
    int i = 12 * (clip * PAGES + page);
    vec4 lower = entry(clip_table, i + 10);
    return Storage(wb_clip(entry(clip_table, i), entry(clip_table, i + 1), entry(clip_table, i + 2),
                           entry(clip_table, i + 3), entry(clip_table, i + 4), entry(clip_table, i + 5)),
                   region_at(clip_table, i + 6), region_at(clip_table, i + 8), lower.xyz, entry(clip_table, i + 11).xyz,
                   lower.w > 0.0);
}

// A mesh in one clip.
struct Surface {
    int page, part, bit;
    float normal_scale, cutoff;
    bool blends;
    vec4 base_colour, normal_map;
    Region flowmap;
    vec3 part_colour;
};

Surface surface_of(int number) {
    int i = 7 * number;
    ivec4 place = ivec4(entry(mesh_table, i));
    vec4 material = entry(mesh_table, i + 1);
    return Surface(place.x, place.y, place.z, material.x, material.y, material.z > 0.0, entry(mesh_table, i + 2),
                   entry(mesh_table, i + 3), region_at(mesh_table, i + 4), entry(mesh_table, i + 6).rgb);
}

struct Part {
    float period;
    int repeats;
    Region anchor, volume_atlas, cards_atlas;
    WbVolume volume;
    WbCards cards;
};

Part part_of(int number) {
    int i = 12 * number;
    vec4 rhythm = entry(part_table, i), voxels = entry(part_table, i + 7), cards = entry(part_table, i + 11);
    return Part(rhythm.x, int(rhythm.y), region_at(part_table, i + 1), region_at(part_table, i + 3),
                region_at(part_table, i + 9),
                WbVolume(entry(part_table, i + 5).xyz, entry(part_table, i + 6).xyz, voxels.xyz, int(voxels.w),
                         entry(part_table, i + 8)),
                WbCards(cards.xyz, cards.w));
}
