// The baked mesh's vertices, and how a sample differs from one.
#include "baker/sample/quaternion.glsl"
#include "runtime_shaders/wingbeat_vat.h"

// Three texels a vertex: position and slot, normal, tangent.
WbVertex rest_vertex(samplerBuffer rest, uint vertex) {
    int at = int(3u * vertex);
    return WbVertex(texelFetch(rest, at).xyz, texelFetch(rest, at + 1).xyz, texelFetch(rest, at + 2));
}

vec4 tangent_frame_of(WbVertex vertex) {
    return quaternion(vertex.tangent.xyz, cross(vertex.normal, vertex.tangent.xyz), vertex.normal);
}

// The rotation that takes one tangent frame to another.
vec4 turn_between(vec4 from, vec4 to) {
    return vec4(from.w * to.xyz - to.w * from.xyz + cross(from.xyz, to.xyz), dot(from, to));
}
