#include "baker/lod/poses.h"

#include "baker/preview/playback.h"

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

constexpr std::size_t position_budget = 3'000'000, fewest_poses = 6, most_poses = 64;

/// Steps of the golden ratio fill the clip evenly, and cannot fall in step with a beat.
std::set<std::uint32_t> spread_frames(std::uint32_t frames, std::size_t wanted) {
    std::set<std::uint32_t> chosen;
    for (double fraction = 0.5; chosen.size() < std::min<std::size_t>(wanted, frames + 1);
         fraction = glm::fract(fraction + 0.6180339887498949))
        chosen.insert(static_cast<std::uint32_t>(fraction * (frames + 1)));
    return chosen;
}

} // namespace

Poses play_poses(gpu::Device& device, const Bake& bake) {
    std::size_t vertices = 0;
    for (const BakedMesh& mesh : bake.meshes)
        vertices += mesh.geometry.positions.size();
    const std::size_t total = std::clamp(position_budget / vertices, fewest_poses, most_poses);

    Stage stage = set_stage(device, bake);
    Poses poses;
    for (const BakedClip& clip : bake.clips)
        for (const std::uint32_t frame :
             spread_frames(clip.frames, std::max<std::size_t>(total / bake.clips.size(), 2))) {
            std::vector<glm::vec3>& pose = poses.emplace_back();
            pose.reserve(vertices);
            for (const PlayedVertex& vertex :
                 play_vertices(stage, clip, static_cast<double>(clip.period) * frame / clip.frames))
                pose.emplace_back(vertex.position);
        }
    return poses;
}

} // namespace wingbeat
