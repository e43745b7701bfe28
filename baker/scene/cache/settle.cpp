#include "baker/scene/cache/settle.h"

#include "baker/scene/cache/body.h"
#include "baker/scene/cache/pieces.h"
#include "baker/scene/clip_times.h"
#include "baker/scene/deform/cache_surface.h"
#include "baker/scene/problems.h"

namespace wingbeat {
namespace {

/// Before its first sample and after its last, a cache holds still.
CacheBlend blend_at(const std::vector<double>& times, double time) {
    const auto [before, after, exact] = samples_around(times, time);
    const auto fraction = static_cast<float>(exact);
    constexpr float hair = 1e-6F;
    if (fraction < hair || fraction > 1 - hair)
        return {{fraction < hair ? before : after, 1}};
    return {{before, 1 - fraction}, {after, fraction}};
}

/// --cache may have replaced a file's own, and what is never shown has no mesh.
void drop_unused_caches(Scene& scene) {
    std::vector<PointCache> kept;
    std::vector<int> places(scene.caches.size(), -1);
    for (Mesh& mesh : scene.meshes) {
        if (mesh.cache >= 0 && places[mesh.cache] < 0) {
            places[mesh.cache] = static_cast<int>(kept.size());
            kept.push_back(std::move(scene.caches[mesh.cache]));
        }
        mesh.cache = mesh.cache < 0 ? -1 : places[mesh.cache];
    }
    scene.caches = std::move(kept);
}

void add_clip_of_caches(Scene& scene, const std::string& name) {
    Clip clip{.name = name, .pose_at = [rest = scene.rest](double) { return rest; }, .frame_rate = scene.frame_rate};
    for (const PointCache& cache : scene.caches)
        add_key_times(clip, cache.times);
    span_key_times(clip);
    scene.clips.push_back(std::move(clip));
}

void warn_if_cut(Scene& scene, const PointCache& cache) {
    double first = HUGE_VAL, last = -HUGE_VAL;
    for (const Clip& clip : scene.clips) {
        first = std::min(first, clip.timeline_start);
        last = std::max(last, clip.timeline_start + clip.duration);
    }
    constexpr double about_a_frame = 0.05;
    if (cache.times.front() < first - about_a_frame || cache.times.back() > last + about_a_frame)
        warn(scene,
             "Cache '{}' runs from {:.4g} to {:.4g} s, and the takes play only {:.4g} to {:.4g} s. Export the model "
             "with the cache's range and frame rate, or with no animation.",
             cache.name, cache.times.front(), cache.times.back(), first, last);
}

void play_on_timelines(Scene& scene) {
    const auto timelines = std::make_shared<std::vector<std::vector<double>>>();
    for (const PointCache& cache : scene.caches)
        timelines->push_back(cache.times);
    scene.rest.caches.resize(scene.caches.size());
    for (Clip& clip : scene.clips) {
        for (std::vector<double> times : *timelines) {
            for (double& time : times)
                time -= clip.timeline_start;
            add_key_times(clip, times);
        }
        settle_times(clip);
        clip.pose_at = [uncached = clip.pose_at, timelines, start = clip.timeline_start](double time) {
            Pose pose = uncached(time);
            for (const std::vector<double>& times : *timelines)
                pose.caches.push_back(blend_at(times, start + time));
            return pose;
        };
    }
}

} // namespace

void settle_caches(Scene& scene, const std::string& clip_name) {
    drop_unused_caches(scene);
    if (scene.caches.empty())
        return;
    if (scene.clips.empty())
        add_clip_of_caches(scene, clip_name);
    for (std::size_t cache = 0; cache < scene.caches.size(); ++cache) {
        warn_if_cut(scene, scene.caches[cache]);
        trace_cache_surface(scene, cache);
    }
    play_on_timelines(scene);

    // What is skinned or shaped as well has bones to go by, and points that do not tell all of its motion.
    const auto is_only_cached = [&](const Mesh& mesh) {
        const auto is_own = [&](Influence influence) { return influence.joint == mesh.influences[0].joint; };
        return mesh.cache < 0 || (mesh.morphs.empty() && std::ranges::all_of(mesh.influences, is_own));
    };
    if (std::ranges::all_of(scene.meshes, is_only_cached) && !split_into_rigid_pieces(scene))
        add_cache_body(scene);
}

} // namespace wingbeat
