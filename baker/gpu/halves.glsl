// Packs a texel of a data texture. Engines may flush denormals and mishandle infinities, so none is written.
uvec2 pack_texel(vec4 value) {
    const float smallest_normal = 6.104e-5;
    const float largest = 65504.0;
    value = mix(vec4(0.0), clamp(value, -largest, largest), greaterThanEqual(abs(value), vec4(smallest_normal)));
    return uvec2(packHalf2x16(value.xy), packHalf2x16(value.zw));
}
