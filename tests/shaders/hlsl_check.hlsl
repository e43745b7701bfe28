// Every runtime function, called from HLSL.
#define WB_HLSL
#include "wingbeat_cards.h"
#include "wingbeat_flipbook.h"
#include "wingbeat_flow.h"
#include "wingbeat_playback.h"
#include "wingbeat_ribbons.h"
#include "wingbeat_smear.h"
#include "wingbeat_tiers.h"
#include "wingbeat_motion.h"
#include "wingbeat_volume.h"

cbuffer Parameters {
    float4 numbers[6];
    WbVertex mesh;
    WbPlayer the_player;
    WbVolume the_volume;
    WbCards the_cards;
    WbFlipbook the_book;
    float now;
};
Texture2D<float4> data;
SamplerState data_sampler;

float4 main(float2 uv : TEXCOORD0, float3 ray : TEXCOORD1) : SV_Target {
    WbClip the_clip = WB_CLIP(numbers, 0);
    WbTiers tiers = wb_tiers(now, now, now, now, now);
    float time = wb_smear_time(now, now, now, 0, tiers.copies, 0.5);
    WbAnchor anchor = wb_anchor(data, 2, time);
    WbWindow window = wb_window(now, 2, time, now);
    WbBlur marched = wb_volume(WB_PASS(data), the_volume, wb_carry(anchor, anchor, ray), ray, now, window, 0.5);
    WbBlur carded = wb_cards(WB_PASS(data), the_cards, wb_cards_place(the_cards, wb_cards_shimmer(uv, now, 1.0).pan, uv), ray, ray, window);
    float3 sum = wb_vertex(data, the_clip, mesh, uv, time).normal + wb_socket(data, the_clip, time).position +
                 wb_previous_position(data, the_clip, ray, uv, time, now) +
                 wb_motion(data, the_clip, uv, time).velocity + marched.colour * wb_blur_diffuse(carded.normal, ray);
    sum += wb_crossfade(mesh, mesh, wb_stillness(wb_play(the_clip, the_player, uv), 0.0, 1.0)).normal +
           wb_mask_hint(wb_hint_spin(ray, ray, ray, now), wb_hint_pull(ray, ray, now), ray.xyzz, ray.xxyz) +
           wb_hint_stroke(data, the_clip, ray, uv, time, now, now) + wb_offset(data, the_clip, ray, uv, time);
    WbRibbons ribbons = wb_ribbons(numbers[0], numbers[1]);
    float4 panned = wb_ribbon_uvs(ribbons, uv, uv, now);
    sum += wb_ribbon_lag(ribbons, now, ray) + wb_ribbon_glow(ribbons, panned, panned, panned, panned, panned, now).bloom;
    sum.xy += wb_smear_owns(int2(uv), 0, tiers) ? wb_smear_tap(wb_smear_taps(tiers)) : int2(0, 0);
    return float4(sum, float(wb_smear_keeps(0, 0, 0, tiers))) + wb_flipbook(WB_PASS(data), the_book, ray, now, uv) +
           wb_advect(WB_PASS(data), uv, wb_flow(WB_PASS(data), uv).stroke, now, 1.0);
}
