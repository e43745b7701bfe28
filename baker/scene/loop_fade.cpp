#include "baker/scene/loop_fade.h"

#include "baker/scene/clip_times.h"

#include <glm/gtc/quaternion.hpp>

namespace wingbeat {
namespace {

/// A node that is scaled to nothing has no inverse, and nothing to show for one.
glm::dmat4 inverse_or_identity(const glm::dmat4& matrix) {
    return std::abs(glm::determinant(matrix)) > 1e-200 ? glm::inverse(matrix) : glm::dmat4(1);
}

std::vector<glm::dmat4> locals_of(const std::vector<Node>& nodes, const Pose& pose) {
    std::vector<glm::dmat4> locals = pose.nodes;
    for (std::size_t node = 0; node < nodes.size(); ++node)
        if (nodes[node].parent >= 0)
            locals[node] = inverse_or_identity(pose.nodes[nodes[node].parent]) * pose.nodes[node];
    return locals;
}

/// From a node's last pose to its first, in its parent's space.
struct Mismatch {
    glm::dvec3 shift{0};
    glm::dquat turn{1, 0, 0, 0};
    glm::dmat3 stretch{0}; ///< Less the identity.
};

Mismatch mismatch_of(const glm::dmat4& last, const glm::dmat4& first) {
    const glm::dmat3 change(first * inverse_or_identity(last));
    const glm::dquat turn = glm::normalize(glm::quat_cast(change));
    return {first[3] - last[3], turn, glm::mat3_cast(glm::conjugate(turn)) * change - glm::dmat3(1)};
}

glm::dmat4 mend(const glm::dmat4& local, const Mismatch& mismatch, double share) {
    glm::dmat4 mended(glm::mat3_cast(glm::slerp(glm::dquat(1, 0, 0, 0), mismatch.turn, share)) *
                      (glm::dmat3(1) + share * mismatch.stretch) * glm::dmat3(local));
    mended[3] = local[3] + glm::dvec4(share * mismatch.shift, 0);
    return mended;
}

void fade_into_loop(const std::vector<Node>& nodes, double seconds, Clip& clip) {
    const Pose first = clip.pose_at(0), last = clip.pose_at(clip.duration);
    const std::vector<glm::dmat4> firsts = locals_of(nodes, first), lasts = locals_of(nodes, last);
    std::vector<Mismatch> mismatches;
    for (std::size_t node = 0; node < nodes.size(); ++node)
        mismatches.push_back(mismatch_of(lasts[node], firsts[node]));
    const double start = std::max(clip.duration - seconds, 0.0);
    clip.unfaded_end = last;
    // The fade bends even what was straight between two keys.
    constexpr int keys = 8;
    for (int key = 0; key < keys; ++key)
        clip.key_times.push_back(std::lerp(start, clip.duration, static_cast<double>(key) / keys));
    settle_times(clip);
    clip.pose_at = [=, unfaded = clip.pose_at, duration = clip.duration](double time) {
        if (time >= duration)
            return Pose(first);
        Pose pose = unfaded(time);
        if (time <= start)
            return pose;
        const double share = glm::smoothstep(start, duration, time);
        const std::vector<glm::dmat4> locals = locals_of(nodes, pose);
        for (std::size_t node = 0; node < nodes.size(); ++node)
            pose.nodes[node] = (nodes[node].parent < 0 ? glm::dmat4(1) : pose.nodes[nodes[node].parent]) *
                               mend(locals[node], mismatches[node], share);
        for (std::size_t morph = 0; morph < pose.morph_weights.size(); ++morph)
            pose.morph_weights[morph] +=
                static_cast<float>(share) * (first.morph_weights[morph] - last.morph_weights[morph]);
        for (std::size_t cache = 0; cache < pose.caches.size(); ++cache)
            for (const auto& [end, sign] : {std::pair(&first, 1), std::pair(&last, -1)})
                for (const CacheTerm& term : end->caches[cache])
                    pose.caches[cache].push_back({term.sample, static_cast<float>(sign * share * term.weight)});
        return pose;
    };
}

} // namespace

void fade_into_loops(Scene& scene, double seconds) {
    for (Clip& clip : scene.clips)
        if (clip.duration > 0)
            fade_into_loop(scene.nodes, seconds, clip);
}

} // namespace wingbeat
