#include "baker/vat/encode/signals.h"

#include "signals.comp.h"
#include "signals_in_fours.comp.h"

namespace wingbeat {

Ranges measure_ranges(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times) {
    return sample_signals(job, blocks, clip, times, glm::vec3(0), 0, nullptr);
}

Ranges sample_signals(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                      glm::vec3 origin, float step, const std::function<void(const Signals&)>& sink) {
    struct Range {
        glm::vec4 lower{Box().min, 0}, upper{Box().max, 0}, rest{0}, last_turn{0, 0, 0, 1};
    };
    std::vector<gpu::Buffer> paths;
    for (const VertexBlock& block : blocks)
        paths.push_back(gpu::upload(job.device, std::vector<Range>(block.rig.count)));
    const std::uint32_t variant = !sink ? 0 : (step > 0 ? 2 : 1);
    pose_in_batches(job, blocks, clip, times, [&](std::size_t block, const Poses& poses, std::size_t first) {
        const Rig& rig = blocks[block].rig;
        const struct {
            glm::vec3 origin;
            float codes_per_metre, codes_per_turn;
            std::uint32_t rows;
        } parameters{origin, step > 0 ? 1 / step : 0, 1 / dense_turn_step, poses.count};
        const std::size_t width =
            variant == 2 ? (rig.count + code_tile_width - 1) / code_tile_width * code_tile_width : rig.count;
        const std::size_t bytes = sink ? sizeof(glm::vec4) * poses.count * width : 0;
        const Signals signals{block, first, poses.count, gpu::create_result_buffer(job.device, bytes),
                              gpu::create_buffer(job.device, variant == 1 ? bytes : 0)};
        const gpu::Buffer& fours = blocks[block].fours;
        const std::size_t threads = variant == 2 ? fours.bytes / sizeof(glm::vec4) : 0;
        dispatch_skinned(job, rig, poses,
                         {.kernel = {threads > 0 ? shaders::signals_in_fours_comp : shaders::signals_comp, variant},
                          .channels = sink ? Channels::with_tangent_frames : Channels::positions,
                          .fours = threads},
                         parameters,
                         {gpu::Texels{blocks[block].rest}, paths[block], signals.offsets, signals.rotations,
                          gpu::Texels{threads > 0 ? fours : blocks[block].rest}});
        if (sink)
            sink(signals);
    });

    Ranges ranges;
    for (const gpu::Buffer& block : paths)
        for (const Range& path : gpu::download<Range>(job.device, block)) {
            ranges.positions.add({path.lower, path.upper});
            ranges.offsets.add({path.lower - path.rest, path.upper - path.rest});
        }
    return ranges;
}

} // namespace wingbeat
