// A position as 16 bits an axis. `step` is never zero.
vec3 position_code(vec3 position, vec3 origin, vec3 step) {
    return clamp(floor((position - origin) / step + 0.5), 0.0, 65535.0);
}
