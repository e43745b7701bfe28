#include "baker/scene/fbx/separate_takes.h"

#include "baker/scene/fbx/omissions.h"
#include "baker/scene/fbx/read_takes.h"
#include "baker/scene/followers.h"
#include "baker/scene/namesakes.h"
#include "baker/scene/problems.h"
#include "baker/scene/visibility.h"

namespace wingbeat::fbx {
namespace {

std::vector<Follower> followers_of(const Scene& scene, const Rig& theirs, std::span<const int> namesakes) {
    const Rig& own = *scene.fbx_rig;
    const Pose their_rest = pose_layers(theirs, {}, 0);
    const double units = size_of(own.to_world) / size_of(theirs.to_world);
    std::vector<Follower> followers;
    for (std::size_t node = 0; node < namesakes.size(); ++node) {
        if (namesakes[node] < 0) {
            followers.push_back(follower_of_parent(scene, node));
            continue;
        }
        // Vertices are in the model's units. Some exporters make up for a unit with a scale on the root, though.
        const double seen = size_of(scene.rest.nodes[node]) / size_of(their_rest.nodes[namesakes[node]]);
        const bool made_up = std::abs(std::log(seen)) < std::abs(std::log(seen / units));
        followers.push_back({.namesake = namesakes[node], .offset = glm::dmat4(glm::dmat3(made_up ? 1 : units))});
    }
    return followers;
}

/// Points the takes' slider channels at the model's sliders, and drops the channels that move nothing in the model.
void keep_matched_channels(Scene& scene, std::vector<Take>& takes, const RigSource& source,
                           std::span<const int> namesakes, std::string_view label) {
    const std::vector<bool> leads = leaders_among(list_nodes(source), namesakes);
    const std::vector<int> sliders = match_shapes(scene.shapes, list_shapes(source), namesakes);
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
            any_matched = any_matched || !kept.empty() || !layer.visibilities.empty();
            layer.channels = std::move(kept);
        }
    report_unmatched(scene, unmatched, any_matched, label);
}

} // namespace

void add_separate_takes(Scene& scene, std::span<const std::uint8_t> file, std::string_view label) {
    const Container container = read_container(file);
    const Document document(container);
    const RigSource source = read_rig(document);
    std::vector<Take> takes = read_takes(document, source);
    if (takes.empty())
        fail_without_animation();

    const std::vector<int> namesakes = match_names(scene.nodes, list_nodes(source));
    keep_matched_channels(scene, takes, source, namesakes, label);

    // Their nodes keep their own pivots, axes and units. The shapes are the model's, with its in-betweens.
    const auto rig = std::make_shared<const Rig>(
        Rig{source.rig.to_world, source.rig.nodes, scene.fbx_rig->sliders, scene.fbx_rig->morph_weight_count});
    const std::vector<Follower> followers = followers_of(scene, source.rig, namesakes);
    for (Take& take : takes) {
        add_clip(scene, rig, std::move(take));
        Clip& clip = scene.clips.back();
        transfer_hidden_spans(clip, scene.nodes, namesakes);
        clip.pose_at = [followers, their_pose = clip.pose_at](double time) {
            Pose pose = their_pose(time);
            pose.nodes = follow(followers, pose.nodes);
            return pose;
        };
    }

    Scene omitted;
    warn_of_omissions(omitted, document);
    for (const std::string& warning : omitted.warnings)
        warn(scene, "In '{}': {}", label, warning);
}

AnimationFile read_separate_takes(std::span<const std::uint8_t> file) {
    const Container container = read_container(file);
    const Document document(container);
    const RigSource source = read_rig(document);
    Rig rig = source.rig;
    rig.morph_weight_count = 0;
    for (Slider& slider : rig.sliders) // Any in-betweens are the model's to apply.
        slider.stops = {{}, {100, rig.morph_weight_count++}};

    AnimationFile motion{
        .scene = {.nodes = list_nodes(source), .rest = pose_layers(rig, {}, 0), .shapes = list_shapes(source)},
        .is_fbx = true};
    const auto shared = std::make_shared<const Rig>(std::move(rig));
    for (Take& take : read_takes(document, source)) {
        std::set<std::uint32_t>& moved_shapes = motion.moved_shapes.emplace_back();
        for (const Layer& layer : take.layers)
            for (const Channel& channel : layer.channels)
                (channel.property ? motion.moved_nodes : moved_shapes).insert(channel.target);
        add_clip(motion.scene, shared, std::move(take));
    }
    warn_of_omissions(motion.scene, document);
    return motion;
}

} // namespace wingbeat::fbx
