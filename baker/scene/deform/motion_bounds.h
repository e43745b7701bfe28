#pragma once

// What can be said of a scene's vertices from its joints alone.

#include "baker/scene/deform/deform.h"
#include "base/box.h"

#include <set>

namespace wingbeat {

/// How far the vertices of each joint and shape reach, unposed.
struct MotionBounds {
    struct Cached {
        PointCache cache;
        std::set<std::uint32_t> joints;
    };

    std::vector<Box> joints; ///< Empty for a joint that carries nothing.
    std::vector<float> morphs;
    std::vector<Cached> caches;
    std::vector<bool> cached; ///< For each joint: whether a cache moves its vertices.

    bool carries(std::size_t joint) const { return joints[joint].min.x <= joints[joint].max.x; }
};

MotionBounds measure_motion_bounds(const Scene& scene);

/// No vertex is much farther than this from itself between the two poses. Once it is past `enough`, it may stop
/// looking.
double distance_between(const MotionBounds& extents, const JointPose& a, const JointPose& b, double enough);

/// The joints and morph weights that keep their rest value in every clip.
struct Stillness {
    std::vector<bool> joints;
    std::vector<bool> morphs;
};

Stillness find_stillness(const Scene& scene);

/// What moves the scene that linear skinning cannot play, such as "animated shapes". Empty if nothing does.
std::string_view beyond_linear_skin(const Scene& scene, const Stillness& still);

/// How far a point on the joint that goes the shortest way, the body's rather than a wing's, is from its rest.
std::function<glm::dvec3(double time)> steadiest_path(const Scene& scene, const MotionBounds& extents,
                                                      const Clip& clip);

/// Times that show all of a clip's motion: its keys, and uneven times between them.
std::vector<double> telling_times(const Clip& clip);

/// Each joint's place in a depth-first walk of the nodes, in which a limb's joints stand together.
std::vector<std::uint32_t> joint_ranks(const Scene& scene);

} // namespace wingbeat
