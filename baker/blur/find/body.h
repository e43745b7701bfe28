#pragma once

#include "baker/sample/job.h"

#include <glm/gtc/quaternion.hpp>

namespace wingbeat {

/// A rotation, then a translation.
struct Rigid {
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 position{0};
};

inline Rigid operator*(const Rigid& outer, const Rigid& inner) {
    return {outer.rotation * inner.rotation, outer.position + outer.rotation * inner.position};
}

inline glm::vec3 operator*(const Rigid& rigid, glm::vec3 point) {
    return rigid.position + rigid.rotation * glm::dvec3(point);
}

inline Rigid inverse(const Rigid& rigid) {
    const glm::dquat back = glm::conjugate(rigid.rotation);
    return {back, back * -rigid.position};
}

/// Stands for a body that does not move.
constexpr int world_node = -1;

Rigid frame_of(const Pose& pose, int node);

/// The pose as seen from `frame`.
Pose seen_from(const Rigid& frame, Pose pose);

/// The node that carries the model as a whole in this clip, or `world_node`.
int find_body(const Job& job, const Clip& clip);

/// The body's frame at even times from the clip's start to its end, each averaged over one period. A camera sees a bob
/// at the beat's own rate as part of the blur, and anything slower as the blur moving.
std::vector<Rigid> steady_track(const Clip& clip, int body, double period);

/// `progress` runs from 0 to 1.
Rigid along_track(const std::vector<Rigid>& track, double progress);

/// The ith of any number of times that spread evenly over a clip without falling into step with its beats.
double scattered_time(const Clip& clip, std::size_t i);

} // namespace wingbeat
