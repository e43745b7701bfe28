// What dispatch_skinned() tells a kernel. Its uniform block starts with SKIN_COUNTS, and goes on from byte 32.
#include "baker/gpu/kernel.glsl"

#define SKIN_COUNTS uint vertex_count, joint_count, weight_count, first_pose, end_pose, lanes, cache_terms, cache_plane

layout(constant_id = 0) const uint variant = 0;
const uint own_variant = variant >> 6;
