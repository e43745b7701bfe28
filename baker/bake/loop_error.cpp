#include "baker/bake/loop_error.h"

#include "baker/bake/choose.h"
#include "baker/vat/study/vertices.h"
#include "base/box.h"
#include "base/units.h"

namespace wingbeat {

std::vector<std::string> describe_loop_fades(gpu::Device& device, const Scene& scene, const BakeOptions& options) {
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < scene.clips.size(); ++index) {
        const Clip& clip = scene.clips[index];
        const auto is_this = [&](const std::string& name) { return find_clip(scene.clips, name) == index; };
        if (!clip.unfaded_end || (!options.clips.empty() && std::ranges::none_of(options.clips, is_this)))
            continue;
        const RestMesh first = pose_mesh({device, scene}, joint_pose(scene, clip.pose_at(0)));
        const RestMesh last = pose_mesh({device, scene}, joint_pose(scene, *clip.unfaded_end));
        Box box;
        float moved = 0;
        for (std::size_t vertex = 0; vertex < first.vertices.size(); ++vertex) {
            box.add(first.vertices[vertex].position);
            moved = std::max(moved, glm::distance(first.vertices[vertex].position, last.vertices[vertex].position));
        }
        lines.push_back(fmt::format("the fade that loops '{}' moves its end by {} ({:.3f}%)", clip.name,
                                    format_length(moved * options.scale),
                                    100 * moved / std::max(box.diagonal(), 1e-30F)));
    }
    return lines;
}

} // namespace wingbeat
