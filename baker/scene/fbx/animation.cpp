#include "baker/scene/fbx/animation.h"

#include "baker/scene/clip_times.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/visibility.h"

namespace wingbeat::fbx {
namespace {

using Blend = Layer::Blend;

/// Long enough to be clear of rounding, and too short for smooth motion to show.
constexpr double moment = 1e-9;

double file_time(const Take& take, double clip_time) {
    return clip_time >= take.stop - take.start ? take.stop : take.start + clip_time;
}

glm::dvec3 sample(const AnimatedValue& animated, double time) {
    glm::dvec3 value = animated.still;
    for (int axis = 0; axis < 3; ++axis)
        if (const std::optional<Curve>& curve = animated.curves[axis])
            value[axis] = value_at(*curve, time);
    return value;
}

/// A share of a scale, as a power. A mirrored scale stays mirrored.
glm::dvec3 scale_fraction(glm::dvec3 scale, double fraction) {
    for (int axis = 0; axis < 3; ++axis)
        scale[axis] = fraction == 0 ? 1 : std::copysign(std::pow(std::abs(scale[axis]), fraction), scale[axis]);
    return scale;
}

/// `weight` is how much of the layer's own value counts.
glm::dvec3 blend(const Layer& layer, double weight, const Channel& channel, const Transform* node, glm::dvec3 below,
                 glm::dvec3 own) {
    if (layer.blend == Blend::replace)
        return own;
    const bool adds = layer.blend == Blend::add;
    if (channel.property == &Transform::rotation && layer.composes_rotations) {
        const glm::dquat from = from_euler(below, node->order);
        const glm::dquat turn = from_euler(own, node->order);
        return to_euler(glm::slerp(from, adds ? from * turn : turn, weight), node->order);
    }
    const double kept = adds ? 1 : 1 - weight;
    if (channel.property == &Transform::scale && layer.multiplies_scales)
        return scale_fraction(below, kept) * scale_fraction(own, weight);
    return below * kept + own * weight;
}

/// A key has its own value at its own time, so a curve can jump on arriving there, on leaving, or both.
/// A jump on leaving is listed a moment later, where the pose is the one after it.
void add_jump(Clip& clip, const Curve& curve, const Take& take, double time) {
    time -= take.start;
    const double value = value_at(curve, file_time(take, time));
    const double arriving = std::abs(value - value_at(curve, take.start + time - moment));
    const double leaving = std::abs(value - value_at(curve, take.start + time + moment));
    constexpr double mere_slope = 1e-3;
    if (arriving > mere_slope * leaving)
        clip.jump_times.push_back(time);
    if (leaving > mere_slope * arriving)
        clip.jump_times.push_back(time + moment);
}

void add_times(Clip& clip, const Take& take, const AnimatedValue& animated, CurveTimes& times) {
    for (const std::optional<Curve>& curve : animated.curves) {
        if (!curve)
            continue;
        list_times(*curve, take.start, take.stop, times);
        for (const double time : times.jumps)
            add_jump(clip, *curve, take, time);
        for (double& time : times.keys)
            time -= take.start;
        add_key_times(clip, times.keys);
    }
}

/// 3ds Max fades visibility by degrees. All but nothing counts as shown.
void note_visibility(Clip& clip, const Rig& rig, const Take& take) {
    VisibilitySwitches switches;
    CurveTimes times{.repeats_left = limits::repeated_keys};
    for (const Layer& layer : take.layers)
        for (const Channel& channel : layer.visibilities) {
            VisibilitySwitch& own = switches[channel.target] = {};
            if (const std::optional<Curve>& curve = channel.value.curves[0]) {
                list_times(*curve, take.start, take.stop, times);
                for (const double time : times.keys)
                    own.times.push_back(time - take.start);
            }
            own.at = [&channel, &take](double time) {
                return sample(channel.value, take.start + time).x < 1e-3 ? Visibility::hidden : Visibility::as_parent;
            };
        }
    if (switches.empty())
        return;
    std::vector<Node> nodes;
    nodes.reserve(rig.nodes.size());
    for (const Transform& node : rig.nodes)
        nodes.push_back({.parent = node.inherits_visibility ? node.parent : -1});
    note_hidden_spans(clip, nodes, switches);
}

} // namespace

void set_morph_weights(const Slider& slider, double percent, std::vector<float>& weights) {
    if (slider.stops.size() < 2)
        return;
    for (const Slider::Stop& stop : slider.stops)
        if (stop.weight)
            weights[*stop.weight] = 0;
    const auto upper = std::find_if(slider.stops.begin() + 1, slider.stops.end() - 1,
                                    [&](const Slider::Stop& stop) { return stop.percent > percent; });
    const Slider::Stop& lower = upper[-1];
    if (upper->percent == lower.percent)
        return;
    const double fraction = (percent - lower.percent) / (upper->percent - lower.percent);
    if (lower.weight)
        weights[*lower.weight] = static_cast<float>(1 - fraction);
    if (upper->weight)
        weights[*upper->weight] = static_cast<float>(fraction);
}

Pose pose_layers(const Rig& rig, std::span<const Layer> layers, double time) {
    std::vector<Transform> nodes = rig.nodes;
    std::vector<glm::dvec3> percents;
    percents.reserve(rig.sliders.size());
    for (const Slider& slider : rig.sliders)
        percents.emplace_back(slider.percent);

    for (const Layer& layer : layers) {
        const bool is_base = &layer == layers.data();
        const double weight = std::clamp(sample(layer.percent, time).x / 100, 0.0, 1.0);
        for (const Channel& channel : layer.channels) {
            Transform* node = channel.property ? &nodes[channel.target] : nullptr;
            glm::dvec3& value = node ? node->*channel.property : percents[channel.target];
            const glm::dvec3 own = sample(channel.value, time);
            value = is_base ? own : blend(layer, weight, channel, node, value, own);
        }
    }

    Pose pose{.nodes = world_matrices(nodes, rig.to_world),
              .morph_weights = std::vector<float>(rig.morph_weight_count)};
    for (std::size_t slider = 0; slider < percents.size(); ++slider)
        set_morph_weights(rig.sliders[slider], percents[slider].x, pose.morph_weights);
    return pose;
}

void add_clip(Scene& scene, std::shared_ptr<const Rig> rig, Take take) {
    Clip clip{.name = take.name,
              .duration = take.stop - take.start,
              .timeline_start = take.start,
              .frame_rate = take.frame_rate};
    CurveTimes times{.repeats_left = limits::repeated_keys};
    for (const Layer& layer : take.layers) {
        add_times(clip, take, layer.percent, times);
        for (const Channel& channel : layer.channels)
            add_times(clip, take, channel.value, times);
    }
    if (times.cut_short)
        warn(scene,
             "Clip '{}' repeats more than {} keys, so its error is measured less closely. Trim it to a few cycles.",
             take.name, limits::repeated_keys);

    settle_times(clip);
    note_visibility(clip, *rig, take);
    clip.pose_at = [rig = std::move(rig), shared = std::make_shared<const Take>(std::move(take))](double time) {
        return pose_layers(*rig, shared->layers, file_time(*shared, time));
    };
    scene.clips.push_back(std::move(clip));
}

} // namespace wingbeat::fbx
