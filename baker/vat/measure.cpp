#include "baker/vat/measure.h"

#include "baker/gpu/compute.h"
#include "measure.comp.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {

float Histogram::percentile_99() const {
    std::uint64_t spared = std::reduce(counts.begin(), counts.end()) / 100;
    std::uint32_t bin = static_cast<std::uint32_t>(counts.size()) - 1;
    for (; bin > 0 && counts[bin] <= spared; --bin)
        spared -= counts[bin];
    // The inverse of bin_of() in measure.comp.
    return bin == 0 ? 0 : std::bit_cast<float>((bin + 1 + 32 * 103) << 18);
}

void measure_playback(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                      const gpu::Texture& animation, ClipParameters parameters, Detail detail, Errors& errors) {
    struct Result {
        glm::vec3 lower = Box().min;
        float worst = 0;
        glm::vec3 upper = Box().max;
        float time = 0;
    };
    std::vector<gpu::Buffer> results, counts;
    const std::size_t bins = errors.degrees.counts.size();
    for (const VertexBlock& block : blocks) {
        results.push_back(gpu::upload(job.device, std::vector<Result>(block.rig.count)));
        counts.push_back(gpu::filled_buffer(job.device, 2 * bins * sizeof(std::uint32_t)));
    }

    parameters[1].x = 0; // The end of a loop is then its own end, and not its start.
    const auto encoding = static_cast<std::uint32_t>(parameters[1].y);
    const auto iterations = static_cast<std::uint32_t>(20 + 16 * (parameters[4].x + parameters[4].y));
    const SkinKernel kernel{{shaders::measure_comp, encoding | static_cast<std::uint32_t>(detail) << 2}, iterations};
    pose_in_batches(job, blocks, clip, times, [&](std::size_t block, const Poses& poses, std::size_t first) {
        const auto some = times.subspan(first, poses.count);
        const gpu::Buffer clock = gpu::upload(job.device, std::vector<glm::vec4>(some.begin(), some.end()));
        dispatch_skinned(
            job, blocks[block].rig, poses, kernel, parameters,
            {animation, gpu::Texels{blocks[block].rest}, gpu::Texels{clock}, results[block], counts[block]});
    });

    for (std::size_t block = 0; block < blocks.size(); ++block) {
        for (const Result& result : gpu::download<Result>(job.device, results[block])) {
            errors.bounds.add({result.lower, result.upper});
            errors.vertices.push_back({result.worst, result.time});
            if (result.worst > errors.overall.worst)
                errors.overall = errors.vertices.back();
        }
        const std::vector<std::uint32_t> counted = gpu::download<std::uint32_t>(job.device, counts[block]);
        for (std::size_t bin = 0; bin < bins; ++bin) {
            errors.degrees.counts[bin] += counted[bin];
            errors.distances.counts[bin] += counted[bins + bin];
        }
    }
}

} // namespace wingbeat
