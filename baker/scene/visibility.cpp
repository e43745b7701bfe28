#include "baker/scene/visibility.h"

#include "baker/scene/added_nodes.h"
#include "baker/scene/clip_times.h"
#include "baker/scene/mesh/add_mesh.h"
#include "base/box.h"

#include <algorithm>
#include <map>
#include <utility>

namespace wingbeat {
namespace {

/// A mesh that some clip hides. Each of its joints gets a node of its own, since bones may carry other meshes too.
struct Vanisher {
    std::vector<std::uint32_t> bones;
    Joint anchor;
    glm::dvec4 middle{0};
    std::vector<std::vector<HiddenSpan>> spans; ///< By clip.
};

void place_vanisher(const Vanisher& mesh, Pose& pose, std::optional<std::size_t> clip, double time) {
    const auto holds = [&](const HiddenSpan& span) { return time >= span.from && time < span.until; };
    const bool hidden = clip && std::ranges::any_of(mesh.spans[*clip], holds);
    glm::dmat4 point(0);
    point[3] = pose.nodes[mesh.anchor.node] * mesh.anchor.bind * mesh.middle;
    for (const std::uint32_t bone : mesh.bones)
        pose.nodes.push_back(hidden ? point : pose.nodes[bone]);
}

Vanisher rejoint(Scene& scene, Mesh& mesh, std::vector<Node>& added) {
    std::map<std::uint32_t, float> weights;
    for (const Influence& influence : mesh.influences)
        weights[influence.joint] += influence.weight;
    const std::uint32_t heaviest =
        std::ranges::max_element(weights, {}, [](auto entry) { return entry.second; })->first;
    Box box;
    for (const glm::vec3& position : mesh.geometry.positions)
        box.add(position);
    Vanisher vanisher{.anchor = scene.joints[heaviest], .middle = {box.centre(), 1}};
    std::map<std::uint32_t, std::uint32_t> own_joints;
    for (const auto& [index, weight] : weights) {
        const Joint joint = scene.joints[index];
        own_joints[index] = add_joint(scene, static_cast<std::uint32_t>(scene.nodes.size() + added.size()), joint.bind);
        added.push_back({.parent = static_cast<int>(joint.node)});
        vanisher.bones.push_back(joint.node);
    }
    for (Influence& influence : mesh.influences)
        influence.joint = own_joints[influence.joint];
    return vanisher;
}

/// From a node's own switch to the root's. The first that has a say decides.
using SwitchChain = std::vector<const VisibilitySwitch*>;

std::vector<HiddenSpan> spans_of_chain(const SwitchChain& chain, double duration) {
    constexpr double hair = 1e-7;
    std::vector<double> times = {0, duration};
    for (const VisibilitySwitch* link : chain)
        std::ranges::copy_if(link->times, std::back_inserter(times),
                             [&](double time) { return time > hair && time < duration - hair; });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end(), [](double a, double b) { return b - a < hair; }), times.end());
    std::vector<HiddenSpan> spans;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool is_end = i + 1 == times.size();
        Visibility state = Visibility::as_parent;
        for (auto link = chain.begin(); link != chain.end() && state == Visibility::as_parent; ++link)
            state = (*link)->at(is_end ? times[i] + hair : (times[i] + times[i + 1]) / 2);
        if (state != Visibility::hidden)
            continue;
        if (spans.empty() || spans.back().until != times[i])
            spans.push_back({.from = times[i]});
        spans.back().until = is_end ? HUGE_VAL : times[i + 1];
    }
    return spans;
}

} // namespace

void note_hidden_spans(Clip& clip, std::span<const Node> nodes, const VisibilitySwitches& switches) {
    std::vector<int> switched(nodes.size()); // The nearest node with a switch, from each one up.
    std::map<int, std::vector<HiddenSpan>> spans;
    const auto above = [&](int node) { return nodes[node].parent < 0 ? -1 : switched[nodes[node].parent]; };
    for (int node = 0; node < std::ssize(nodes) && !switches.empty(); ++node) {
        switched[node] = switches.contains(node) ? node : above(node);
        if (switched[node] == node) {
            SwitchChain chain;
            for (int link = node; link >= 0; link = above(link))
                chain.push_back(&switches.at(link));
            spans[node] = spans_of_chain(chain, clip.duration);
        }
        for (const HiddenSpan& span : spans[switched[node]])
            clip.hidden.push_back({static_cast<std::uint32_t>(node), span.from, span.until});
    }
}

std::vector<bool> find_never_shown(std::span<const Clip> clips, std::size_t count) {
    std::vector<std::size_t> hiding(count);
    for (const Clip& clip : clips)
        for (const HiddenSpan& span : clip.hidden)
            hiding[span.node] += span.from == 0 && span.until == HUGE_VAL ? 1 : 0;
    std::vector<bool> never(count);
    for (std::size_t node = 0; node < count; ++node)
        never[node] = hiding[node] == clips.size();
    return never;
}

void transfer_hidden_spans(Clip& clip, std::span<const Node> nodes, std::span<const int> namesakes) {
    std::map<int, std::vector<HiddenSpan>> theirs;
    for (const HiddenSpan& span : std::exchange(clip.hidden, {}))
        theirs[static_cast<int>(span.node)].push_back(span);
    std::vector<int> leaders(namesakes.begin(), namesakes.end());
    for (std::uint32_t node = 0; node < leaders.size(); ++node) {
        if (leaders[node] < 0 && nodes[node].parent >= 0)
            leaders[node] = leaders[nodes[node].parent];
        for (const HiddenSpan& span : theirs[leaders[node]])
            clip.hidden.push_back({node, span.from, span.until});
    }
}

void apply_visibility(Scene& scene) {
    std::map<std::uint32_t, std::vector<std::vector<HiddenSpan>>> spans_of_node;
    for (std::size_t index = 0; index < scene.clips.size(); ++index)
        for (const HiddenSpan& span : std::exchange(scene.clips[index].hidden, {}))
            spans_of_node.try_emplace(span.node, scene.clips.size()).first->second[index].push_back(span);
    std::vector<Vanisher> vanishers;
    std::vector<Node> added;
    for (Mesh& mesh : scene.meshes)
        if (const auto spans = spans_of_node.find(mesh.node); spans != spans_of_node.end())
            vanishers.emplace_back(rejoint(scene, mesh, added)).spans = spans->second;
    if (vanishers.empty())
        return;
    for (std::size_t index = 0; index < scene.clips.size(); ++index) {
        Clip& clip = scene.clips[index];
        for (const Vanisher& vanisher : vanishers)
            for (const HiddenSpan& span : vanisher.spans[index])
                clip.jump_times.insert(clip.jump_times.end(), {span.from, span.until});
        settle_times(clip);
    }
    add_nodes(scene, added, [vanishers](Pose& pose, std::optional<std::size_t> clip, double time) {
        for (const Vanisher& vanisher : vanishers)
            place_vanisher(vanisher, pose, clip, time);
    });
}

} // namespace wingbeat
