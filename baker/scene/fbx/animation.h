#pragma once

#include "baker/scene/fbx/curve.h"
#include "baker/scene/fbx/transform.h"
#include "baker/scene/scene.h"

#include <memory>
#include <optional>

// An FBX file's animation as plain data that owes nothing to the file, and its evaluation.
namespace wingbeat::fbx {

/// One slider of a blend shape. It passes through its in-between shapes on the way to the last.
struct Slider {
    /// At `percent` the shape with this morph weight is fully on. The unshaped mesh, at 0, has none.
    struct Stop {
        double percent = 0;
        std::optional<std::uint32_t> weight;
    };

    std::string name;
    double percent = 0;
    std::vector<Stop> stops; ///< In order of percent.
};

/// What takes move, at rest. Its nodes are the scene's.
struct Rig {
    glm::dmat4 to_world{1};
    std::vector<Transform> nodes;
    std::vector<Slider> sliders;
    std::uint32_t morph_weight_count = 0;
};

/// Three numbers that may each follow a curve. A single number uses the first.
struct AnimatedValue {
    glm::dvec3 still{0}; ///< For the axes that have no curve.
    std::array<std::optional<Curve>, 3> curves;
};

struct Channel {
    std::uint32_t target = 0;                  ///< A node, or a slider.
    glm::dvec3 Transform::*property = nullptr; ///< Null for a slider.
    AnimatedValue value;
};

struct Layer {
    enum class Blend { add, replace, mix };

    Blend blend = Blend::add;
    bool composes_rotations = true; ///< As rotations, and not angle by angle.
    bool multiplies_scales = true;
    AnimatedValue percent{.still = glm::dvec3(100)};
    std::vector<Channel> channels;
    std::vector<Channel> visibilities; ///< Of nodes. A higher layer's replaces a lower one's.
};

struct Take {
    std::string name;
    double start = 0; ///< Seconds on the file's timeline, as the curves' times are.
    double stop = 0;
    std::vector<Layer> layers; ///< From the base up.
    double frame_rate = 0;
};

/// Shares a slider out between the stops on either side. Past the ends it goes on in a straight line.
void set_morph_weights(const Slider& slider, double percent, std::vector<float>& weights);

/// `time` is on the file's timeline.
Pose pose_layers(const Rig& rig, std::span<const Layer> layers, double time);

/// Adds the take to the scene's clips.
void add_clip(Scene& scene, std::shared_ptr<const Rig> rig, Take take);

} // namespace wingbeat::fbx
