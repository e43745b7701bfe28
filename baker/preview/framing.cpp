#include "baker/preview/framing.h"

#include "baker/preview/playback.h"

namespace wingbeat {

Camera frame_shot(Stage& stage, const Shot& shot, glm::vec3 direction) {
    constexpr int instants = 13;
    constexpr std::size_t most_points = 20000;
    const BakedClip& clip = stage.bake.clips[shot.clip];
    if (stage.bake.wind) {
        std::vector<glm::vec3> points;
        for (const PlayedVertex& vertex : play_vertices(stage, clip, 0))
            points.push_back(glm::mix(clip.bounds.centre(), glm::vec3(vertex.position), 1.1F));
        return frame_points(points, direction);
    }
    // A clip that stays in one place keeps one camera, so that its pictures can be compared.
    const bool travels = clip.bounds.diagonal() > 2.5F * clip.error.diagonal;
    double span = travels ? shot.shutter : clip.duration;
    for (const BlurPart& part : clip.blur)
        span = std::max<double>(span, part.period);
    const double middle = travels ? shot.time : clip.duration / 2.0;

    std::vector<glm::vec3> points;
    for (int i = 0; i < instants; ++i) {
        const auto vertices = play_vertices(stage, clip, middle + span * ((i + 0.5) / instants - 0.5));
        for (std::size_t v = 0; v < vertices.size(); v += vertices.size() / most_points + 1)
            points.emplace_back(vertices[v].position);
    }
    if (stage.bake.ribbons && shot.velocity != glm::vec3(0)) {
        const RibbonLook& look = stage.bake.ribbons->look;
        const glm::vec3 lag = shot.velocity * std::min(look.lag, look.reach / glm::length(shot.velocity));
        for (std::size_t i = points.size(); i-- > 0;)
            points.push_back(points[i] - lag);
    }
    return frame_points(points, direction);
}

} // namespace wingbeat
