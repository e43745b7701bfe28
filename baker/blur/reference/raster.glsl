// The pixel centres of a view that a triangle covers, row by row.

struct Scan {
    float first_row, end_row;
    mat3 weights; // From a pixel's (x, y, 1) to its barycentric weights.
    vec3 steps;   // The pixels along a row in which each weight falls by 1.
};

Scan scan_triangle(vec2 a, vec2 b, vec2 c, uint side) {
    vec2 u = a - c, v = b - c;
    float area = u.x * v.y - u.y * v.x;
    mat2 to_two = mat2(v.y, -u.y, -v.x, u.x) / area;
    mat3x2 two = mat3x2(to_two[0], to_two[1], to_two * (0.5 - c));
    mat3 weights = mat3(two[0], -two[0].x - two[0].y, two[1], -two[1].x - two[1].y, two[2], 1.0 - two[2].x - two[2].y);
    float first = max(ceil(min(a.y, min(b.y, c.y)) - 0.5), 0.0);
    float end = abs(area) > 1e-9 ? min(floor(max(a.y, max(b.y, c.y)) + 0.5), float(side)) : 0.0;
    // An edge that lies along a row is then far to one side of it.
    return Scan(first, end, weights, -1.0 / mix(weights[0], vec3(1e-12), lessThan(abs(weights[0]), vec3(1e-12))));
}

// The first pixel of a row, and the end. If none is covered, the end is no greater.
vec2 span_of(Scan scan, float row, uint side) {
    vec3 edges = (scan.weights[1] * row + scan.weights[2]) * scan.steps;
    bvec3 on_left = lessThan(scan.steps, vec3(0.0));
    vec3 lefts = mix(vec3(0.0), edges, on_left), rights = mix(edges, vec3(side), on_left);
    vec2 span = vec2(ceil(max(lefts.x, max(lefts.y, lefts.z))), floor(min(rights.x, min(rights.y, rights.z))) + 1.0);
    return row < scan.end_row ? clamp(span, 0.0, float(side)) : vec2(0.0);
}
