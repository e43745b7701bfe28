#include "baker/blur/find/sweeps.h"

#include "baker/blur/find/body.h"
#include "baker/gpu/compute.h"
#include "baker/sample/sample.h"
#include "sweeps.comp.h"

namespace wingbeat {

std::vector<float> measure_sweeps(const Job& job, const Clip& clip, int node, std::span<const SourceVertex> vertices) {
    const Poses poses = upload_poses(job, 64, [&](std::size_t i) {
        const Pose pose = clip.pose_at(scattered_time(clip, i));
        return joint_pose(job.scene, seen_from(frame_of(pose, node), pose));
    });
    std::vector<float> sweeps;
    for (const Rig& rig : upload_blocks(job, vertices)) {
        const Samples samples = sample(job, rig, poses);
        const gpu::Buffer results = gpu::create_buffer(job.device, sizeof(float) * rig.count);
        gpu::dispatch(job.device, {shaders::sweeps_comp}, {rig.count, 2 * poses.count},
                      glm::uvec2(rig.count, poses.count), {gpu::Texels{samples.positions}, results});
        const std::vector<float> block = gpu::download<float>(job.device, results);
        sweeps.insert(sweeps.end(), block.begin(), block.begin() + rig.count);
    }
    return sweeps;
}

} // namespace wingbeat
