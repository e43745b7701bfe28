#include "baker/vat/encode/sockets.h"

#include "baker/sample/rotation.h"
#include "baker/vat/encode/path.h"
#include "base/error.h"
#include "base/units.h"
#include "formats/codes.h"

#include <algorithm>

namespace wingbeat {

std::uint32_t find_socket(const Scene& scene, const std::string& name) {
    const auto named = [&](const Node& node) { return node.name == name; };
    const auto found = std::find_if(scene.nodes.begin(), scene.nodes.end(), named);
    if (found == scene.nodes.end()) {
        constexpr std::size_t most_listed = 200;
        std::string known;
        for (const Node& node : std::span(scene.nodes).first(std::min(scene.nodes.size(), most_listed)))
            if (!node.name.empty())
                known += (known.empty() ? "" : ", ") + node.name;
        fail(Fault::usage, "--socket: there is no bone '{}'. The bones and nodes are: {}{}", name, known,
             scene.nodes.size() > most_listed ? "..." : "");
    }
    if (std::any_of(found + 1, scene.nodes.end(), named))
        fail(Fault::usage, "--socket: several bones are called '{}'. Rename the one that you mean, and export again.",
             name);
    return static_cast<std::uint32_t>(found - scene.nodes.begin());
}

Socket bake_socket(const Scene& scene, const Clip& clip, std::uint32_t node, double metres, double lever,
                   int largest_texture) {
    const Path path = [&](double time) {
        const glm::dmat4 transform = clip.pose_at(time).nodes[node];
        return Placement{transform[3], rotation_of(transform)};
    };
    const int widest = static_cast<int>(std::bit_floor(static_cast<unsigned>(largest_texture)));
    const auto budget = static_cast<std::uint32_t>(std::min<int>(widest * largest_texture / 6 - 1, most_frames));
    // The rest of the limit is for rounding the rotation.
    const Frames frames = search_frames({&clip, 1, plain_blend(clip), 4}, budget, [&](const Timeline& timeline) {
        return path_error(path, timeline, lever) / (0.9 * metres);
    });
    const std::string& name = scene.nodes[node].name;
    if (!frames.obstacle.empty())
        fail(Fault::limit, "socket '{}' misses --max-error {} in clip '{}': {}. Raise --max-error.", name,
             format_length(metres), clip.name, frames.obstacle);
    std::vector<std::uint16_t> halves;
    const float step = encode_path(path, frames.timeline, true, halves);
    const int width = std::min(width_for(next_texel(halves)), widest);
    return {name, frames.timeline.frames, frames.timeline.blend, step, fold_texels({}, std::move(halves), width)};
}

} // namespace wingbeat
