// The two farthest points of a vertex's path through poses [poses.x, poses.y).
// Two sweeps find them exactly for a stroke or a circle.
mat2x3 path_ends(samplerBuffer positions, uint vertex_count, uint vertex, uvec2 poses) {
    vec3 from, farthest = texelFetch(positions, int(poses.x * vertex_count + vertex)).xyz;
    for (int sweep = 0; sweep < 2; ++sweep) {
        from = farthest;
        for (uint pose = per_thread(poses.x); pose < poses.y; ++pose) {
            vec3 point = texelFetch(positions, int(pose * vertex_count + vertex)).xyz;
            if (distance(point, from) > distance(farthest, from))
                farthest = point;
        }
    }
    return mat2x3(from, farthest);
}
