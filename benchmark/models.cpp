#include "benchmark/models.h"

#include "tests/support/models.h"

#include <algorithm>

namespace wingbeat::benchmark {
namespace {

/// A cubic B-spline's weights along the chain of bones that starts at joint `first`.
void skin_to_chain(Mesh& mesh, std::uint32_t first, int chain) {
    mesh.influences.clear();
    mesh.influence_starts = {0};
    for (const glm::vec2& uv : mesh.geometry.uv_sets[0]) {
        const float along = uv.x * 0.9999F * static_cast<float>(chain - 3), t = glm::fract(along), s = 1 - t;
        const std::array weights = {s * s * s, 3 * t * t * t - 6 * t * t + 4, 3 * s * s * s - 6 * s * s + 4, t * t * t};
        for (std::uint32_t i = 0; i < 4; ++i)
            mesh.influences.push_back({first + static_cast<std::uint32_t>(along) + i, weights[i] / 6});
        mesh.influence_starts.push_back(static_cast<std::uint32_t>(mesh.influences.size()));
    }
}

} // namespace

Scene wings(int vertices, int bones, double seconds, double beats) {
    const int chain = bones / 2, rows = static_cast<int>(std::lround(std::sqrt(vertices / 5.0)));
    const double link = 1.0 / chain;
    Scene scene;
    for (const double side : {1.0, -1.0}) {
        const auto first = static_cast<std::uint32_t>(scene.nodes.size());
        for (int bone = 0; bone < chain; ++bone) {
            test::add_node(scene, "wing", bone == 0 ? -1 : static_cast<int>(scene.nodes.size() - 1));
            scene.joints.back().bind = test::moved({-side * (0.05 + bone * link), 0, 0});
        }
        const glm::vec3 span(side, 0, 0);
        skin_to_chain(test::add_mesh(scene, first,
                                     test::sheet(0.05F * span, span, {0, 0, 0.4F}, vertices / 2 / rows - 1, rows - 1)),
                      first, chain);
    }
    test::add_clip(scene, seconds, [=](double time) {
        // The stroke swells once in the clip, so that no beat repeats another.
        const double phase = test::tau * beats * time / seconds, swell = 1 + 0.1 * std::sin(test::tau * time / seconds);
        std::vector<glm::dmat4> locals;
        for (const double side : {1.0, -1.0})
            for (int bone = 0; bone < chain; ++bone) {
                const double fraction = bone == 0 ? 0.7 : 0.8 * link, lag = phase - 1.5 * bone * link;
                locals.push_back(test::moved({side * (bone == 0 ? 0.05 : link), 0, 0}) *
                                 test::turned(side * fraction * swell * std::sin(lag), {0, 0, 1}) *
                                 test::turned(0.5 * fraction * std::cos(lag), {1, 0, 0}));
            }
        return locals;
    });
    return scene;
}

} // namespace wingbeat::benchmark
