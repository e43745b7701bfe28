#include "baker/vat/signals.h"

#include "baker/gpu/compute.h"
#include "ranges.comp.h"
#include "signals.comp.h"

namespace wingbeat {

void sample_signals(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                    glm::vec3 origin, float step, const std::function<void(const Signals&)>& sink) {
    std::vector<gpu::Buffer> last_turns;
    for (const VertexBlock& block : blocks)
        last_turns.push_back(gpu::upload(job.device, std::vector(block.rig.count, glm::vec4(0, 0, 0, 1))));
    const auto convert = [&](std::size_t block, const Samples& samples, std::size_t first, std::uint32_t rows) {
        const std::size_t bytes = std::size_t{step > 0 ? 8U : 16U} * rows * samples.vertices;
        const Signals signals{block, first, rows, gpu::create_buffer(job.device, bytes),
                              gpu::create_buffer(job.device, bytes)};
        const struct {
            glm::vec3 origin;
            float step, turn_step;
            std::uint32_t vertices, rows;
        } parameters{origin, step, dense_turn_step, samples.vertices, rows};
        gpu::dispatch(job.device, {shaders::signals_comp, step > 0 ? 1U : 0U}, {samples.vertices, rows}, parameters,
                      {gpu::Texels{blocks[block].rest}, gpu::Texels{samples.positions},
                       gpu::Texels{samples.tangent_frames}, last_turns[block], signals.offsets, signals.turns});
        sink(signals);
    };
    sample_in_batches(job, blocks, clip, times, Channels::with_tangent_frames, convert);
}

Ranges measure_ranges(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times) {
    struct Range {
        glm::vec4 lower{Box().min, 0}, upper{Box().max, 0}, rest{0};
    };
    std::vector<gpu::Buffer> paths;
    for (const VertexBlock& block : blocks)
        paths.push_back(gpu::upload(job.device, std::vector<Range>(block.rig.count)));
    sample_in_batches(job, blocks, clip, times, Channels::positions,
                      [&](std::size_t block, const Samples& samples, std::size_t, std::uint32_t poses) {
                          gpu::dispatch(
                              job.device, {shaders::ranges_comp}, {samples.vertices, poses},
                              glm::uvec2(samples.vertices, poses),
                              {gpu::Texels{blocks[block].rest}, gpu::Texels{samples.positions}, paths[block]});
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
