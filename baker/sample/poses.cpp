#include "baker/sample/poses.h"

#include "baker/sample/rig.h"
#include "baker/sample/rotation.h"
#include "base/error.h"
#include "base/parallel.h"

#include <cmath>

namespace wingbeat {
namespace {

constexpr std::size_t matrix_texels = 3;
constexpr std::size_t dual_quaternion_texels = 5;

/// Splits a joint into what turns and moves, blended as a dual quaternion, and the stretch before it.
void store_dual_quaternion(const glm::dmat4& joint, glm::vec4* texels) {
    const glm::dquat real = rotation_of(joint);
    const glm::dquat dual = glm::dquat(0, glm::dvec3(joint[3])) * real * 0.5;
    const glm::dmat3 stretch = glm::transpose(glm::mat3_cast(real)) * glm::dmat3(joint);
    texels[0] = {real.x, real.y, real.z, real.w};
    texels[1] = {dual.x, dual.y, dual.z, dual.w};
    for (int column = 0; column < 3; ++column)
        texels[2 + column] = {stretch[column], 0};
}

void require_finite(double value, std::string_view what) {
    constexpr double far_beyond_any_model = 1e12;
    if (!(std::abs(value) < far_beyond_any_model))
        fail(Fault::input, "the animation sends {} to infinity or NaN. Check its keys and scale, and export again.",
             what);
}

} // namespace

Poses upload_poses(const Job& job, std::size_t count, const std::function<JointPose(std::size_t)>& pose_of) {
    const Scene& scene = job.scene;
    const std::size_t joints = scene.joints.size();
    const std::size_t targets = scene.rest.morph_weights.size();
    const bool dual = std::any_of(scene.meshes.begin(), scene.meshes.end(),
                                  [](const Mesh& mesh) { return !mesh.dual_quaternion_weights.empty(); });
    std::vector<glm::vec4> matrices(count * joints * matrix_texels);
    std::vector<glm::vec4> dual_quaternions(dual ? count * joints * dual_quaternion_texels : 0);
    std::vector<float> weights(count * targets);
    std::vector<std::vector<CacheBlend>> caches(count);
    parallel_for(count, 16, [&](std::size_t i) {
        JointPose pose = pose_of(i);
        caches[i] = std::move(pose.caches);
        for (std::size_t j = 0; j < joints; ++j) {
            const glm::dmat4& joint = pose.joints[j];
            require_finite(
                glm::length(glm::abs(joint[0]) + glm::abs(joint[1]) + glm::abs(joint[2]) + glm::abs(joint[3])),
                scene.nodes[scene.joints[j].node].name);
            const glm::dmat4 rows = glm::transpose(joint);
            for (std::size_t row = 0; row < matrix_texels; ++row)
                matrices[(i * joints + j) * matrix_texels + row] = rows[static_cast<int>(row)];
            if (dual)
                store_dual_quaternion(joint, &dual_quaternions[(i * joints + j) * dual_quaternion_texels]);
        }
        for (std::size_t target = 0; target < targets; ++target)
            require_finite(weights[i * targets + target] = pose.morph_weights[target], "a shape's weight");
    });
    return {static_cast<std::uint32_t>(count), gpu::upload(job.device, matrices),
            gpu::upload(job.device, dual_quaternions), gpu::upload(job.device, weights), std::move(caches)};
}

Poses upload_poses(const Job& job, const Clip& clip, std::span<const double> times) {
    return upload_poses(job, times.size(),
                        [&](std::size_t i) { return joint_pose(job.scene, clip.pose_at(times[i])); });
}

std::size_t poses_per_batch(const Job& job, std::size_t vertices) {
    // Small enough to stay in a CPU's cache, large enough to fill a GPU. A kernel may pad its rows to whole groups.
    const std::size_t texels = std::min<std::size_t>(job.device.limits.buffer_bytes, 16 << 20) / sizeof(glm::vec4);
    const std::size_t widest = std::max((vertices + 63) / 64 * 64, job.scene.joints.size() * dual_quaternion_texels);
    return std::clamp<std::size_t>(texels / widest, 1, most_times_per_batch);
}

} // namespace wingbeat
