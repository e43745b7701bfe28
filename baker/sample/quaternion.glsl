#ifndef QUATERNION_GLSL
#define QUATERNION_GLSL

// The rotation whose columns are x, y and z, taken from its largest component so that it stays precise.
vec4 quaternion(vec3 x, vec3 y, vec3 z) {
    vec4 from_x = vec4(1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y);
    vec4 from_y = vec4(x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z);
    vec4 from_z = vec4(z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x);
    vec4 from_w = vec4(y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z);
    return normalize(z.z < 0.0 ? (x.x > y.y ? from_x : from_y) : (x.x < -y.y ? from_z : from_w));
}

#endif
