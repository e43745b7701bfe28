// A pixel's corrections from either end of its ray, each from 0 to 4, as the 24 bits that a float holds exactly. One
// fetch then gives both, and the tint.

float pack_corrections(vec2 sides) {
    return dot(min(round(1024.0 * sides), 4095.0), vec2(4096.0, 1.0));
}

vec2 unpack_corrections(float both) {
    float front = floor(both / 4096.0);
    return vec2(front, both - 4096.0 * front) / 1024.0;
}
