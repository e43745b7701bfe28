#include "baker/scene/gltf/channels.h"

#include "baker/scene/gltf/pointers.h"
#include "baker/scene/gltf/values.h"
#include "baker/scene/problems.h"
#include "baker/scene/visibility.h"

namespace wingbeat::gltf {
namespace {

/// Without its keys.
std::optional<Track> aim_track(const Targets& targets, std::uint32_t node, const std::string& path) {
    using enum Track::Property;
    const WeightRange weights = targets.weights[node];
    if (path == "translation" || path == "scale")
        return Track{.property = path == "scale" ? scale : translation, .target = node};
    if (path == "rotation")
        return Track{.property = rotation, .target = node, .width = 4};
    if (path == visibility_path)
        return Track{.property = visibility, .target = node, .width = 1};
    if (path == "weights")
        return Track{.property = morph_weights, .target = weights.first, .width = weights.count};
    for (std::uint32_t place = 0; path.starts_with("weights/") && place < weights.count; ++place)
        if (path == fmt::format("weights/{}", place))
            return Track{.property = morph_weights, .target = weights.first + place, .width = 1};
    return std::nullopt;
}

} // namespace

std::uint32_t Targets::scene_node(int file_node) const {
    return checked_item(order.scene_nodes, file_node, "node");
}

std::vector<Track> read_tracks(Scene& scene, const tinygltf::Model& model, const Targets& targets,
                               const tinygltf::Animation& animation) {
    std::vector<Track> tracks;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        if (channel.target_node < 0)
            continue;
        std::optional<Track> track = aim_track(targets, targets.scene_node(channel.target_node), channel.target_path);
        if (channel.target_path == other_path)
            warn(scene, "KHR_animation_pointer's animation of materials, lights and cameras is left out. Play it in "
                        "the engine.");
        if (!track || track->width == 0)
            continue;
        const tinygltf::AnimationSampler& sampler = checked_item(animation.samplers, channel.sampler, "sampler");
        if (sampler.interpolation == "CUBICSPLINE" && track->property != Track::Property::visibility)
            track->interpolation = Track::Interpolation::cubic;
        else if (sampler.interpolation == "STEP" || track->property == Track::Property::visibility)
            track->interpolation = Track::Interpolation::step;
        track->times = read_accessor(model, sampler.input, 1);
        track->values =
            read_accessor(model, sampler.output, track->property == Track::Property::morph_weights ? 1 : track->width);
        tracks.push_back(std::move(*track));
    }
    return tracks;
}

Clip make_clip(const Scene& scene, const tinygltf::Model& model, const Targets& targets, std::string name,
               std::vector<Track> tracks) {
    VisibilitySwitches switches;
    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        if (const Value visible = member(extension(model.nodes[node].extensions, "KHR_node_visibility"), "visible");
            visible.IsBool() && !visible.Get<bool>())
            switches[targets.order.scene_nodes[node]].at = [](double) { return Visibility::hidden; };
    for (const Track& track : tracks)
        if (track.property == Track::Property::visibility)
            switches[track.target] = {track.times, [track](double time) {
                                          const auto next =
                                              std::upper_bound(track.times.begin() + 1, track.times.end(), time);
                                          return track.values[next - track.times.begin() - 1] == 0
                                                     ? Visibility::hidden
                                                     : Visibility::as_parent;
                                      }};
    Clip clip = clip_from_tracks(std::move(name), scene.tracked_rig, std::move(tracks));
    note_hidden_spans(clip, scene.nodes, switches);
    return clip;
}

} // namespace wingbeat::gltf
