// The voxels of a volume while it is being made, numbered with X running fastest and Z slowest.

ivec3 cell_at(uint index, ivec3 size) {
    int at = int(index);
    return ivec3(at % size.x, at / size.x % size.y, at / (size.x * size.y));
}

uint index_of(ivec3 cell, ivec3 size) {
    return uint((cell.z * size.y + cell.y) * size.x + cell.x);
}

// As in density.h.
struct CoarseCell {
    vec4 strokes[2]; // The upper side's normal, and the phase as it is stored.
    vec4 colours[2]; // Linear, from above and below. Their w is each stroke's amount.
};
