#include "baker/blur/find/body.h"

#include "baker/sample/rotation.h"
#include "baker/sample/sample.h"
#include "baker/scene/deform/deform.h"
#include "base/box.h"
#include "base/golden.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

constexpr std::size_t pose_count = 24;
constexpr std::size_t probe_count = 256;

bool swings_on_parent(const std::vector<Pose>& poses, int node, int parent) {
    const auto local = [&](const Pose& pose) {
        return (inverse(frame_of(pose, parent)) * frame_of(pose, node)).rotation;
    };
    const glm::dquat first = local(poses.front());
    return std::any_of(poses.begin(), poses.end(), [&](const Pose& pose) {
        return std::abs(glm::dot(local(pose), first)) < std::cos(glm::radians(30.0) / 2);
    });
}

/// How much the probes move, seen from a node. The root makes holding many still count for more than calming a few.
double restlessness(const std::vector<Pose>& poses, const HostSamples& probes, int node) {
    std::vector<Box> ranges(probes.vertices);
    for (std::size_t pose = 0; pose < poses.size(); ++pose) {
        const Rigid back = inverse(frame_of(poses[pose], node));
        for (std::size_t probe = 0; probe < probes.vertices; ++probe)
            ranges[probe].add(glm::vec3(back.position + back.rotation * glm::dvec3(probes.at(pose, probe))));
    }
    double sum = 0;
    for (const Box& range : ranges)
        sum += std::sqrt(range.diagonal());
    return sum;
}

} // namespace

Rigid frame_of(const Pose& pose, int node) {
    return node == world_node ? Rigid{} : Rigid{rotation_of(pose.nodes[node]), pose.nodes[node][3]};
}

Pose seen_from(const Rigid& frame, Pose pose) {
    const Rigid back = inverse(frame);
    glm::dmat4 matrix = glm::mat4_cast(back.rotation);
    matrix[3] = {back.position, 1};
    for (glm::dmat4& node : pose.nodes)
        node = matrix * node;
    return pose;
}

double scattered_time(const Clip& clip, std::size_t i) {
    return clip.duration * golden_fraction(static_cast<double>(i));
}

int find_body(const Job& job, const Clip& clip) {
    const Scene& scene = job.scene;
    const std::vector<SourceVertex> vertices = all_vertices(scene);
    std::vector<SourceVertex> chosen(std::min(probe_count, vertices.size()));
    for (std::size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = vertices[i * vertices.size() / chosen.size()];
    std::vector<Pose> poses(pose_count);
    for (std::size_t i = 0; i < pose_count; ++i)
        poses[i] = clip.pose_at(scattered_time(clip, i));
    const HostSamples probes = sample_to_host(job, chosen, pose_count, [&](std::size_t i) { return poses[i]; });

    // The body is the node from which the model looks stillest. A wing or a rotor may outweigh it, so
    // nothing counts that swings on its parent and leaves some of the model behind.
    const std::vector<double> fractions = carried_fractions(scene);
    std::vector<bool> is_limb(scene.nodes.size());
    int body = world_node;
    double least = restlessness(poses, probes, world_node);
    for (int node = 0; node < static_cast<int>(scene.nodes.size()); ++node) {
        const int parent = scene.nodes[node].parent;
        is_limb[node] = (parent >= 0 && is_limb[parent]) || fractions[node] < 0.15 ||
                        (fractions[node] < 0.98 && swings_on_parent(poses, node, parent));
        if (is_limb[node])
            continue;
        if (const double score = restlessness(poses, probes, node); score < 0.98 * least) {
            least = score;
            body = node;
        }
    }
    return body;
}

std::vector<Rigid> steady_track(const Clip& clip, int body, double period) {
    if (body == world_node)
        return std::vector<Rigid>(2);

    // Past its ends the clip is taken to repeat from where it got to.
    const Rigid lap = frame_of(clip.pose_at(clip.duration), body) * inverse(frame_of(clip.pose_at(0), body));
    const auto frame_at = [&](double time) {
        const double laps = std::floor(time / clip.duration);
        const Rigid frame = frame_of(clip.pose_at(std::clamp(time - laps * clip.duration, 0.0, clip.duration)), body);
        return laps == 0 ? frame : (laps > 0 ? lap : inverse(lap)) * frame;
    };

    constexpr int taps = 16;
    const double span = std::min(period, clip.duration);
    std::vector<Rigid> track(std::clamp<std::size_t>(std::lround(8 * clip.duration / period), 16, 2047) + 1);
    for (std::size_t i = 0; i < track.size(); ++i) {
        const double time = clip.duration * static_cast<double>(i) / static_cast<double>(track.size() - 1);
        Rigid sum{.rotation = {0, 0, 0, 0}};
        for (int tap = 0; tap < taps; ++tap) {
            const Rigid frame = frame_at(time + span * ((tap + 0.5) / taps - 0.5));
            sum.rotation += glm::dot(sum.rotation, frame.rotation) < 0 ? -frame.rotation : frame.rotation;
            sum.position += frame.position;
        }
        track[i] = {glm::normalize(sum.rotation), sum.position / double{taps}};
    }
    return track;
}

Rigid along_track(const std::vector<Rigid>& track, double progress) {
    const double at = std::clamp(progress, 0.0, 1.0) * static_cast<double>(track.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(at), track.size() - 2);
    const double fraction = at - static_cast<double>(index);
    return {glm::slerp(track[index].rotation, track[index + 1].rotation, fraction),
            glm::mix(track[index].position, track[index + 1].position, fraction)};
}

} // namespace wingbeat
