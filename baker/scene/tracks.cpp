#include "baker/scene/tracks.h"

#include "baker/scene/clip_times.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <array>

namespace wingbeat {
namespace {

using Interpolation = Track::Interpolation;

const double* key_value(const Track& track, std::size_t key) {
    return &track.values[(track.interpolation == Interpolation::cubic ? 3 * key + 1 : key) * track.width];
}

glm::dquat to_rotation(const double* xyzw) {
    return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

void sample(const Track& track, double time, std::span<double> value) {
    const std::vector<double>& times = track.times;
    const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
    const double* from = key_value(track, next == 0 ? 0 : next - 1);
    if (next == 0 || next == times.size() || track.interpolation == Interpolation::step) {
        std::copy_n(from, track.width, value.begin());
        return;
    }

    const double* to = key_value(track, next);
    const double span = times[next] - times[next - 1];
    const double t = (time - times[next - 1]) / span;
    if (track.interpolation == Interpolation::cubic) {
        const double* out_tangent = from + track.width;
        const double* in_tangent = to - track.width;
        for (std::size_t i = 0; i < track.width; ++i)
            value[i] = glm::mix(from[i], to[i], t * t * (3 - 2 * t)) +
                       span * t * (1 - t) * ((1 - t) * out_tangent[i] - t * in_tangent[i]);
    } else if (track.property == Track::Property::rotation) {
        const glm::dquat turn = glm::slerp(to_rotation(from), to_rotation(to), t);
        std::copy_n(std::array{turn.x, turn.y, turn.z, turn.w}.begin(), 4, value.begin());
    } else {
        for (std::size_t i = 0; i < track.width; ++i)
            value[i] = glm::mix(from[i], to[i], t);
    }
}

void check_keys(const Track& track, std::string_view clip) {
    check_limit(track.times.size(), limits::curve_keys, "keys in one curve");
    const std::size_t per_key = track.width * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.times.empty() || track.values.size() != track.times.size() * per_key)
        fail_damaged(fmt::format("a curve of clip '{}' has the wrong number of values", clip));
    const auto finite = [](double number) { return std::isfinite(number); };
    if (!std::all_of(track.times.begin(), track.times.end(), finite) ||
        !std::all_of(track.values.begin(), track.values.end(), finite))
        fail(Fault::input, "clip '{}' has a key that is not a finite number. Repair the curve and export again.", clip);
    if (!std::is_sorted(track.times.begin(), track.times.end()))
        fail_damaged(fmt::format("the keys of clip '{}' are out of order", clip));
}

bool changes_at(const Track& track, std::size_t key) {
    const double* before = key_value(track, key - 1);
    const double* after = key_value(track, key);
    const auto opposite = [](double a, double b) { return a == -b; };
    return !std::equal(before, before + track.width, after) &&
           !(track.property == Track::Property::rotation && std::equal(before, before + 4, after, opposite));
}

} // namespace

glm::dmat4 local_matrix(const TrackedNode& node) {
    if (node.matrix)
        return *node.matrix;
    glm::dmat4 matrix = glm::mat4_cast(node.rotation);
    for (int axis = 0; axis < 3; ++axis)
        matrix[axis] *= node.scale[axis];
    matrix[3] = glm::dvec4(node.translation, 1);
    return matrix;
}

Pose pose_tracks(const TrackedRig& rig, std::span<const Track> tracks, double time) {
    Pose pose{.morph_weights = rig.morph_weights};
    std::vector<TrackedNode> nodes = rig.nodes;
    std::vector<double> value;
    for (const Track& track : tracks) {
        if (track.property == Track::Property::visibility)
            continue;
        value.resize(track.width);
        sample(track, time, value);
        if (track.property == Track::Property::morph_weights) {
            for (std::size_t i = 0; i < track.width; ++i)
                pose.morph_weights[track.target + i] = static_cast<float>(value[i]);
            continue;
        }
        TrackedNode& node = nodes[track.target];
        node.matrix.reset();
        if (track.property == Track::Property::rotation)
            node.rotation = to_rotation(value.data());
        else
            (track.property == Track::Property::scale ? node.scale : node.translation) = {value[0], value[1], value[2]};
    }
    pose.nodes.reserve(nodes.size());
    for (const TrackedNode& node : nodes)
        pose.nodes.push_back((node.parent < 0 ? glm::dmat4(1) : pose.nodes[node.parent]) * local_matrix(node));
    return pose;
}

Clip clip_from_tracks(std::string name, std::shared_ptr<const TrackedRig> rig, std::vector<Track> tracks) {
    Clip clip{.name = std::move(name)};

    for (const Track& track : tracks) {
        check_keys(track, clip.name);
        clip.duration = std::max(clip.duration, track.times.back());
        add_key_times(clip, track.times);
        for (std::size_t key = 1; key < track.times.size(); ++key)
            if ((track.interpolation == Interpolation::step || track.times[key] == track.times[key - 1]) &&
                changes_at(track, key))
                clip.jump_times.push_back(track.times[key]);
    }
    settle_times(clip);
    clip.pose_at = [rig = std::move(rig), shared = std::make_shared<const std::vector<Track>>(std::move(tracks))](
                       double time) { return pose_tracks(*rig, *shared, time); };
    return clip;
}

} // namespace wingbeat
