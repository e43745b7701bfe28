#include "baker/vat/encode/path.h"

#include "formats/codes.h"

#include <algorithm>

namespace wingbeat {

double path_error(const Path& path, const Timeline& timeline, double lever) {
    double worst = 0;
    for (std::uint32_t frame = 0; frame < timeline.frames; ++frame) {
        const double start = frame_start(timeline, frame), end = frame_end(timeline, frame);
        const Placement before = path(start), after = timeline.blend == FrameBlend::step ? before : path(end);
        const glm::dquat toward = glm::dot(before.rotation, after.rotation) < 0 ? -after.rotation : after.rotation;
        for (const double time : times_within(timeline, frame)) {
            const double fraction = end > start ? (time - start) / (end - start) : 0;
            const Placement truth = path(time);
            const double agreement = glm::dot(
                glm::normalize(glm::lerp(before.rotation, toward, std::clamp(fraction, 0.0, 1.0))), truth.rotation);
            worst = std::max(worst, glm::distance(glm::mix(before.position, after.position, fraction), truth.position) +
                                        2 * lever * std::sqrt(std::max(1 - agreement * agreement, 0.0)));
        }
    }
    return worst;
}

float encode_path(const Path& path, const Timeline& timeline, bool with_rotation, std::vector<std::uint16_t>& halves) {
    std::vector<Placement> rows;
    double farthest = 0;
    for (const double time : row_times(timeline))
        farthest = std::max(farthest, glm::length(rows.emplace_back(path(time)).position));
    const float step = step_for(farthest);
    glm::dquat rotation(1, 0, 0, 0);
    for (const Placement& row : rows) {
        const glm::dvec4 steps(row.position / double{step}, 0);
        append_codes(halves, glm::round(steps));
        append_codes(halves, 32768.0 * (steps - glm::round(steps)));
        rotation = glm::dot(rotation, row.rotation) < 0 ? -row.rotation : row.rotation;
        if (with_rotation)
            append_codes(halves, double{largest_code} * glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w));
    }
    return step;
}

} // namespace wingbeat
