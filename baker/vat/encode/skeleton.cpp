#include "baker/vat/encode/skeleton.h"

#include "base/disjoint_sets.h"
#include "base/golden.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>

namespace wingbeat {
namespace {

bool can_be_undone(const glm::dmat4& matrix) {
    const double size = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    return std::abs(glm::determinant(matrix)) > 1e-6 * size * size * size && size > 1e-9;
}

/// Each joint at rest, or at its largest if it rests far smaller, as a puff of smoke does. All bones share one step,
/// which a bone that had to magnify its mesh would make too coarse for the others.
std::vector<glm::dmat4> full_sized_joints(const Scene& scene, const JointPose& rest) {
    constexpr double most_growth = 4;
    constexpr std::size_t poses_per_clip = 64;
    const auto volume = [](const glm::dmat4& matrix) {
        return can_be_undone(matrix) ? std::abs(glm::determinant(matrix)) : 0;
    };
    std::vector<glm::dmat4> joints = rest.joints;
    std::vector<double> to_beat(joints.size());
    std::ranges::transform(joints, to_beat.begin(),
                           [&](const glm::dmat4& matrix) { return std::pow(most_growth, 3) * volume(matrix); });
    for (const Clip& clip : scene.clips)
        for (std::size_t i = 0; i < poses_per_clip; ++i) {
            const JointPose pose =
                joint_pose(scene, clip.pose_at(clip.duration * golden_fraction(static_cast<double>(i))));
            for (std::size_t joint = 0; joint < joints.size(); ++joint)
                if (const double grown = volume(pose.joints[joint]); grown > to_beat[joint]) {
                    to_beat[joint] = grown;
                    joints[joint] = pose.joints[joint];
                }
        }
    return joints;
}

/// Joints that share a vertex get one placement: the rest pose of the first of them in the hierarchy.
std::vector<glm::dmat4> place_skins(const Scene& scene, const std::vector<glm::dmat4>& full_sized) {
    DisjointSets skins(scene.joints.size());
    for (const Mesh& mesh : scene.meshes)
        for (std::uint32_t vertex = 0; vertex < mesh.geometry.positions.size(); ++vertex)
            for (const Influence& influence : influences_of(mesh, vertex))
                skins.join(influence.joint, influences_of(mesh, vertex)[0].joint);
    std::map<std::uint32_t, std::uint32_t> first_of_skin;
    for (std::uint32_t joint = 0; joint < scene.joints.size(); ++joint) {
        std::uint32_t& first = first_of_skin.try_emplace(skins.find(joint), joint).first->second;
        first = scene.joints[joint].node < scene.joints[first].node ? joint : first;
    }
    std::vector<glm::dmat4> placements;
    for (std::uint32_t joint = 0; joint < scene.joints.size(); ++joint) {
        const glm::dmat4& matrix = full_sized[first_of_skin[skins.find(joint)]];
        placements.push_back(can_be_undone(matrix) ? matrix : glm::dmat4(1));
    }
    return placements;
}

bool agree_within(const glm::dmat4& a, const glm::dmat4& b, const Box& box) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 point(box.corner(corner), 1);
        if (glm::distance(a * point, b * point) > 1e-6 * glm::length(glm::dmat3(a) * glm::dvec3(box.size())))
            return false;
    }
    return true;
}

} // namespace

Skeleton find_skeleton(const Scene& scene, const MotionBounds& extents, const Stillness& still) {
    const JointPose rest = joint_pose(scene, scene.rest);
    const std::vector<glm::dmat4> full_sized = full_sized_joints(scene, rest);
    Skeleton skeleton{.mesh_pose = {place_skins(scene, full_sized), rest.morph_weights, rest.caches},
                      .bone_of_joint = std::vector<std::uint32_t>(scene.joints.size())};
    // Meshes on one skeleton each have joints of their own, and what stands still needs only one bone.
    std::multimap<std::int64_t, std::uint32_t> bones_of_node;
    Box all;
    for (std::uint32_t joint = 0; joint < scene.joints.size(); ++joint) {
        const glm::dmat4& placement = skeleton.mesh_pose.joints[joint];
        skeleton.to_rest.push_back(can_be_undone(full_sized[joint]) ? full_sized[joint] * glm::inverse(placement)
                                                                    : glm::dmat4(1));
        if (!extents.carries(joint))
            continue;
        Bone bone{joint, glm::inverse(placement)};
        for (int corner = 0; corner < 8; ++corner)
            bone.box.add(glm::vec3(placement * glm::dvec4(extents.joints[joint].corner(corner), 1)));
        all.add(bone.box);

        const bool stands = still.joints[joint] && agree_within(rest.joints[joint], placement, extents.joints[joint]);
        const std::int64_t node = stands ? -1 : std::int64_t{scene.joints[joint].node};
        const auto [first, end] = bones_of_node.equal_range(node);
        auto same = std::find_if(first, end, [&](const auto& entry) {
            const Bone& other = skeleton.bones[entry.second];
            return stands || agree_within(scene.joints[joint].bind * bone.from_mesh,
                                          scene.joints[other.joint].bind * other.from_mesh, bone.box);
        });
        if (same == end) {
            same = bones_of_node.emplace(node, skeleton.bones.size());
            skeleton.bones.push_back(bone);
        }
        skeleton.bones[same->second].box.add(bone.box);
        skeleton.bone_of_joint[joint] = same->second;
    }
    skeleton.origin = all.centre();
    skeleton.most_influences = most_influences_of(scene);
    return skeleton;
}

} // namespace wingbeat
