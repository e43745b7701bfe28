#include "baker/scene/fbx/animation.h"

#include "baker/scene/clip_times.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

namespace wingbeat::fbx {
namespace {

using Blend = Layer::Blend;

/// Far enough past a jump to be clear of rounding, and too near for anything else to move.
constexpr double past_jump = 1e-9;

glm::dvec3 sample(const AnimatedValue& animated, double time) {
    glm::dvec3 value = animated.still;
    for (int axis = 0; axis < 3; ++axis)
        if (const std::optional<Curve>& curve = animated.curves[axis])
            value[axis] = value_at(*curve, time);
    return value;
}

/// A share of a scale, as a power. A mirrored scale stays mirrored.
glm::dvec3 scale_share(glm::dvec3 scale, double share) {
    for (int axis = 0; axis < 3; ++axis)
        scale[axis] = share == 0 ? 1 : std::copysign(std::pow(std::abs(scale[axis]), share), scale[axis]);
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
        return scale_share(below, kept) * scale_share(own, weight);
    return below * kept + own * weight;
}

/// Shares a slider out between the stops on either side. Past the ends it goes on in a straight line.
void set_morph_weights(const Slider& slider, double percent, std::vector<float>& weights) {
    if (slider.stops.size() < 2)
        return;
    const auto upper = std::find_if(slider.stops.begin() + 1, slider.stops.end() - 1,
                                    [&](const Slider::Stop& stop) { return stop.percent > percent; });
    const Slider::Stop& lower = upper[-1];
    if (upper->percent == lower.percent)
        return;
    const double share = (percent - lower.percent) / (upper->percent - lower.percent);
    if (lower.weight)
        weights[*lower.weight] = static_cast<float>(1 - share);
    if (upper->weight)
        weights[*upper->weight] = static_cast<float>(share);
}

void list_value_times(const AnimatedValue& animated, const Take& take, CurveTimes& times) {
    for (const std::optional<Curve>& curve : animated.curves) {
        if (!curve)
            continue;
        const std::size_t known_keys = times.keys.size();
        const std::size_t known_jumps = times.jumps.size();
        list_times(*curve, take.start, take.stop, times);

        // A cycle that ends with the take would jump only after it.
        const auto change = [&](double step) {
            return std::abs(value_at(*curve, take.stop + step) - value_at(*curve, take.stop));
        };
        if (times.jumps.size() > known_jumps && change(past_jump) > change(-past_jump))
            times.jumps.erase(std::remove_if(times.jumps.begin() + static_cast<std::ptrdiff_t>(known_jumps),
                                             times.jumps.end(),
                                             [&](double time) { return time > take.stop - past_jump; }),
                              times.jumps.end());

        // Sampled curves all have the same times, which need sorting only once.
        const auto added = times.keys.begin() + static_cast<std::ptrdiff_t>(known_keys);
        const auto count = times.keys.end() - added;
        if (count <= added - times.keys.begin() && std::equal(added, times.keys.end(), added - count))
            times.keys.resize(known_keys);
    }
}

} // namespace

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
    CurveTimes times{.repeats_left = limits::repeated_keys};
    for (const Layer& layer : take.layers) {
        list_value_times(layer.percent, take, times);
        for (const Channel& channel : layer.channels)
            list_value_times(channel.value, take, times);
    }
    if (times.cut_short)
        warn(scene,
             "Clip '{}' repeats more than {} keys, so its error is measured less closely. Trim it to a few cycles.",
             take.name, limits::repeated_keys);

    Clip clip{.name = take.name,
              .duration = take.stop - take.start,
              .key_times = std::move(times.keys),
              .jump_times = std::move(times.jumps)};
    for (std::vector<double>* list : {&clip.key_times, &clip.jump_times})
        for (double& time : *list)
            time -= take.start;
    settle_times(clip);

    clip.pose_at = [rig = std::move(rig), shared = std::make_shared<const Take>(std::move(take)),
                    jumps = clip.jump_times](double time) {
        const auto next = std::upper_bound(jumps.begin(), jumps.end(), time + jump_tolerance);
        const double last_jump = next == jumps.begin() ? 0 : next[-1];
        time = std::max(time, last_jump + past_jump);
        const bool at_end = time >= shared->stop - shared->start;
        return pose_layers(*rig, shared->layers, at_end ? shared->stop : shared->start + time);
    };
    scene.clips.push_back(std::move(clip));
}

} // namespace wingbeat::fbx
