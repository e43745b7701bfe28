#include "baker/flow/strokes.h"

#include "baker/gpu/compute.h"
#include "strokes.comp.h"

#include <algorithm>

namespace wingbeat {

Strokes measure_strokes(const Job& job, const Timeline& timeline) {
    const std::vector<Rig> rigs = upload_blocks(job, all_vertices(job.scene));
    // Odd, so that it does not fall into step with the beats of a clip.
    const std::size_t instants =
        std::clamp<std::size_t>(std::max<std::size_t>(timeline.frames, timeline.clip->key_times.size()), 96, 2048) | 1;
    std::vector<gpu::Buffer> moments, results;
    for (const Rig& rig : rigs) {
        moments.push_back(gpu::filled_buffer(job.device, sizeof(glm::mat4) * rig.count));
        results.push_back(gpu::create_buffer(job.device, sizeof(glm::vec4) * rig.count));
    }

    const std::size_t batch = (poses_per_batch(job, rigs.front().count) + 1) / 2;
    for (std::size_t first = 0; first < instants; first += batch) {
        job.on_progress(static_cast<double>(first) / static_cast<double>(instants));
        std::vector<double> times;
        std::vector<glm::vec4> rates;
        for (std::size_t i = first; i < std::min(first + batch, instants); ++i) {
            const double fraction = (static_cast<double>(i) + 0.5) / static_cast<double>(instants);
            const auto [before, after] = times_around(timeline, fraction * timeline.clip->duration);
            times.insert(times.end(), {before, after});
            rates.insert(rates.end(),
                         {glm::vec4(0), glm::vec4(after > before ? static_cast<float>(1 / (after - before)) : 0)});
        }
        const Poses poses = upload_poses(job, *timeline.clip, times);
        const gpu::Buffer rate_table = gpu::upload(job.device, rates);
        for (std::size_t block = 0; block < rigs.size(); ++block)
            dispatch_skinned(job, rigs[block], poses, {{shaders::strokes_comp}, Channels::with_tangent_frames},
                             1 / static_cast<float>(instants),
                             {gpu::Texels{rate_table}, moments[block], results[block]});
    }

    Strokes strokes;
    for (const gpu::Buffer& block : results) {
        const std::vector<glm::vec4> values = gpu::download<glm::vec4>(job.device, block);
        strokes.insert(strokes.end(), values.begin(), values.end());
    }
    return strokes;
}

} // namespace wingbeat
