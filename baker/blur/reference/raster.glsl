// Visits the pixel centres of a view that lie in a triangle's bounding box:
//     for (int i = 0; i < scan.count; ++i) if (covers(scan, i, pixel, weights)) ...

struct Scan {
    ivec2 first;
    int width, count;
    mat3x2 weights; // From (x, y, 1) to the first two barycentric weights.
};

Scan scan_triangle(vec2 a, vec2 b, vec2 c, uint side) {
    ivec2 first = ivec2(max(ceil(min(a, min(b, c)) - 0.5), 0.0));
    ivec2 size = max(ivec2(min(floor(max(a, max(b, c)) + 0.5), float(side))) - first, 0);
    vec2 u = a - c, v = b - c;
    float area = u.x * v.y - u.y * v.x;
    mat2 to_weights = mat2(v.y, -u.y, -v.x, u.x) / area;
    return Scan(first, max(size.x, 1), abs(area) > 1e-9 ? size.x * size.y : 0,
                mat3x2(to_weights[0], to_weights[1], to_weights * (0.5 - c)));
}

bool covers(Scan scan, int i, out ivec2 pixel, out vec3 weights) {
    int row = int((float(i) + 0.5) / float(scan.width));
    pixel = scan.first + ivec2(i - row * scan.width, row);
    weights.xy = scan.weights * vec3(pixel, 1.0);
    weights.z = 1.0 - weights.x - weights.y;
    return min(weights.x, min(weights.y, weights.z)) >= 0.0;
}
