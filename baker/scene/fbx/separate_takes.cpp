#include "baker/scene/fbx/separate_takes.h"

#include "baker/scene/fbx/omissions.h"
#include "baker/scene/fbx/read_takes.h"
#include "baker/scene/problems.h"

#include <map>
#include <set>

namespace wingbeat::fbx {
namespace {

/// How one of the model's nodes is placed: its world matrix is a leader's times `offset`.
struct Follower {
    int namesake = -1; ///< The leader, in the animation file. Without one the node's parent leads.
    int parent = -1;
    glm::dmat4 offset{1};
};

std::string_view bare_name(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

/// For each of `own`, the index of its namesake among `theirs`, or -1. Of several, the one with the same namespace
/// wins, then the one with the same parent, then the first that is free.
std::vector<int> match_names(std::span<const Node> own, std::span<const Node> theirs) {
    std::map<std::string_view, std::vector<int>> named;
    for (std::size_t i = 0; i < theirs.size(); ++i)
        named[bare_name(theirs[i].name)].push_back(static_cast<int>(i));
    std::vector<int> matches;
    std::vector<bool> used(theirs.size());
    for (const Node& node : own) {
        const auto likeness = [&](int other) {
            const bool same_parent = theirs[other].parent == (node.parent < 0 ? -1 : matches[node.parent]);
            return std::tuple(theirs[other].name == node.name, same_parent, !used[other]);
        };
        const std::vector<int>& candidates = named[bare_name(node.name)];
        const auto best = std::max_element(candidates.begin(), candidates.end(),
                                           [&](int a, int b) { return likeness(a) < likeness(b); });
        matches.push_back(best == candidates.end() ? -1 : *best);
        if (best != candidates.end())
            used[*best] = true;
    }
    return matches;
}

/// Maya calls a slider "deformer.shape", and the deformer's name is no more stable than a namespace.
std::vector<Node> slider_names(const Rig& rig) {
    std::vector<Node> names;
    for (const Slider& slider : rig.sliders) {
        std::string& name = names.emplace_back(Node{slider.name}).name;
        if (const std::size_t dot = name.find('.'); dot != std::string::npos && name.size() - dot > 4)
            name[dot] = ':'; // A short tail, as in Blink.L or Key.001, is part of the name.
    }
    return names;
}

double size_of(const glm::dmat4& matrix) {
    return std::cbrt(std::abs(glm::determinant(matrix)));
}

std::vector<Follower> followers_of(const Scene& scene, const Rig& theirs, std::span<const int> namesakes) {
    const Rig& own = *scene.fbx_rig;
    const Pose their_rest = pose_layers(theirs, {}, 0);
    const double units = size_of(own.to_world) / size_of(theirs.to_world);
    std::vector<Follower> followers;
    for (std::size_t node = 0; node < namesakes.size(); ++node) {
        const glm::dmat4& rest = scene.rest.nodes[node];
        Follower follower{namesakes[node], scene.nodes[node].parent, rest};
        if (follower.namesake >= 0) {
            // Vertices are in the model's units. Some exporters make up for a unit with a scale on the root, though.
            const double seen = size_of(rest) / size_of(their_rest.nodes[follower.namesake]);
            const bool made_up = std::abs(std::log(seen)) < std::abs(std::log(seen / units));
            follower.offset = glm::dmat4(glm::dmat3(made_up ? 1 : units));
        } else if (follower.parent >= 0 && size_of(scene.rest.nodes[follower.parent]) > 0) {
            follower.offset = glm::inverse(scene.rest.nodes[follower.parent]) * rest;
        } else if (follower.parent >= 0) {
            Transform alone = own.nodes[node];
            alone.parent = -1;
            follower.offset = world_matrices({&alone, 1}, glm::dmat4(1))[0];
        }
        followers.push_back(follower);
    }
    return followers;
}

Pose follow(std::span<const Follower> followers, Pose theirs) {
    Pose pose{.morph_weights = std::move(theirs.morph_weights)};
    pose.nodes.reserve(followers.size());
    for (const auto& [namesake, parent, offset] : followers)
        pose.nodes.push_back(namesake >= 0 ? theirs.nodes[namesake] * offset
                             : parent >= 0 ? pose.nodes[parent] * offset
                                           : offset);
    return pose;
}

/// Whether each of their nodes has a namesake in the model, or leads one that has.
std::vector<bool> leaders_among(std::span<const Node> theirs, std::span<const int> namesakes) {
    std::vector<bool> leads(theirs.size());
    for (int node : namesakes)
        for (; node >= 0 && !leads[node]; node = theirs[node].parent)
            leads[node] = true;
    return leads;
}

std::string some_of(const std::set<std::string>& names) {
    constexpr std::size_t most = 8;
    std::string text;
    std::size_t count = 0;
    for (const std::string& name : names)
        if (count++ < most)
            text += fmt::format("{}'{}'", text.empty() ? "" : ", ", name);
    return count > most ? fmt::format("{} and {} more", text, count - most) : text;
}

/// Points the takes' slider channels at the model's sliders, and drops the channels that move nothing in the model.
void keep_matched_channels(Scene& scene, std::vector<Take>& takes, const RigSource& source,
                           const std::vector<bool>& leads, std::string_view label) {
    const std::vector<int> sliders = match_names(slider_names(*scene.fbx_rig), slider_names(source.rig));
    std::set<std::string> unmatched;
    bool any_matched = false;
    for (Take& take : takes)
        for (Layer& layer : take.layers) {
            std::vector<Channel> kept;
            for (const Channel& channel : layer.channels) {
                const std::size_t before = kept.size();
                if (channel.property && leads[channel.target])
                    kept.push_back(channel);
                for (std::uint32_t own = 0; !channel.property && own < sliders.size(); ++own)
                    if (sliders[own] == static_cast<int>(channel.target))
                        kept.push_back({own, nullptr, channel.value});
                if (kept.size() == before)
                    unmatched.insert(channel.property ? source.models[channel.target]->name
                                                      : source.rig.sliders[channel.target].name);
            }
            any_matched = any_matched || !kept.empty();
            layer.channels = std::move(kept);
        }
    if (!any_matched) {
        std::set<std::string> known;
        for (const Joint& joint : scene.joints)
            known.insert(scene.nodes[joint.node].name);
        fail(Fault::input,
             "none of the bones that it moves is in the model. It moves {}; the model has {}. Export both from the "
             "same skeleton.",
             some_of(unmatched), some_of(known));
    }
    if (!unmatched.empty())
        warn(scene, "'{}' moves bones or shapes that the model lacks: {}. Their motion is left out.", label,
             some_of(unmatched));
}

} // namespace

void add_separate_takes(Scene& scene, std::span<const std::uint8_t> file, std::string_view label) {
    const Container container = read_container(file);
    const Document document(container);
    const RigSource source = read_rig(document);
    std::vector<Take> takes = read_takes(document, source);
    if (takes.empty())
        fail(Fault::input, "it has no animation. Export it again with animation switched on.");

    const std::vector<Node> theirs = list_nodes(source);
    const std::vector<int> namesakes = match_names(scene.nodes, theirs);
    keep_matched_channels(scene, takes, source, leaders_among(theirs, namesakes), label);

    // Their nodes keep their own pivots, axes and units. The shapes are the model's, with its in-betweens.
    const auto rig = std::make_shared<const Rig>(
        Rig{source.rig.to_world, source.rig.nodes, scene.fbx_rig->sliders, scene.fbx_rig->morph_weight_count});
    const std::vector<Follower> followers = followers_of(scene, source.rig, namesakes);
    for (Take& take : takes) {
        add_clip(scene, rig, std::move(take));
        Clip& clip = scene.clips.back();
        clip.pose_at = [followers, their_pose = clip.pose_at](double time) {
            return follow(followers, their_pose(time));
        };
    }

    Scene omitted;
    warn_of_omissions(omitted, document);
    for (const std::string& warning : omitted.warnings)
        warn(scene, "In '{}': {}", label, warning);
}

} // namespace wingbeat::fbx
