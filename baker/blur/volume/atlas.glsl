// The five layers of a volume's atlas, as docs/format.md lays them out.

// `cell` counts the texels of one layer.
ivec3 voxel_of(uint cell, ivec3 voxels) {
    int at = int(cell);
    return ivec3(at % voxels.x, at / (voxels.x * voxels.z), at / voxels.x % voxels.z);
}

uint cell_of(ivec3 voxel, ivec3 voxels) {
    return uint((voxel.y * voxels.z + voxel.z) * voxels.x + voxel.x);
}

// Sums are integers of this many units to one, so that they do not depend on the order of threads.
const float fixed_point_one = 4194304.0;
