#include "baker/sample/scene_memo.h"

#include "base/parallel.h"

#include <cmath>

namespace wingbeat {

template <>
inline constexpr bool packing::is_solid<Influence> = sizeof(Influence) ==
                                                     sizeof(Influence::joint) + sizeof(Influence::weight);

namespace {

/// Between two keys each curve is a cubic at most, which four of its points settle.
Key key_of_clip(const Clip& clip) {
    const std::vector<double>& keys = clip.key_times;
    std::vector<Key> spans(keys.size());
    parallel_for(keys.size(), 16, [&](std::size_t i) {
        const auto pose = [&](double fraction) {
            return clip.pose_at(std::lerp(keys[i], keys[std::min(i + 1, keys.size() - 1)], fraction));
        };
        spans[i] = key_of(pose(0), pose(0.31), pose(0.73));
    });
    return key_of(clip.name, clip.duration, keys, clip.jump_times, spans);
}

} // namespace

SceneMemo memo_for(Memo& memo, const Scene& scene) {
    std::future<Key> model = std::async(std::launch::async, [&] {
        return key_of(scene.nodes, scene.joints, scene.meshes, scene.rest, scene.cache_body);
    });
    SceneMemo keys{.memo = memo, .paint = key_of(scene.materials, scene.pictures)};
    for (const Clip& clip : scene.clips)
        keys.clips.push_back(key_of_clip(clip));
    keys.model = model.get();
    return keys;
}

} // namespace wingbeat
