#include "baker/vat/prove/measure.h"

#include "baker/gpu/compute.h"
#include "measure.comp.h"
#include "play_bones.comp.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::size_t count_copies = 8; ///< As in measure.comp.

gpu::Buffer play_bones(gpu::Device& device, const gpu::Texture& animation, const ClipParameters& parameters,
                       const gpu::Buffer& clock) {
    const auto bones = static_cast<std::size_t>(parameters[3].z / parameters[4].y);
    const std::size_t count = clock.bytes / sizeof(glm::vec4) * (bones + 1);
    gpu::Buffer played = gpu::create_buffer(device, sizeof(glm::mat3x4) * count);
    gpu::dispatch(device, {shaders::play_bones_comp}, {count, 32}, parameters, {animation, gpu::Texels{clock}, played});
    return played;
}

} // namespace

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
        counts.push_back(gpu::filled_buffer(job.device, count_copies * 2 * bins * sizeof(std::uint32_t)));
    }

    parameters[1].x = 0; // The end of a loop is then its own end, and not its start.
    const auto encoding = static_cast<std::uint32_t>(parameters[1].y);
    const auto iterations = static_cast<std::uint32_t>(20 + 16 * (parameters[4].x + parameters[4].y));
    // Decoding a bone costs six times what blending it does, so that is done once for all of its vertices.
    const bool share_bones = encoding == static_cast<std::uint32_t>(Encoding::bone) &&
                             detail != Detail::with_distances && parameters[4].x <= 8;
    const SkinKernel kernel{
        {shaders::measure_comp, encoding | static_cast<std::uint32_t>(detail) << 2 | (share_bones ? 1U << 4 : 0)},
        detail == Detail::positions ? Channels::positions : Channels::with_tangent_frames,
        share_bones ? 6 : iterations};
    gpu::Buffer clock, bones;
    pose_in_batches(job, blocks, clip, times, [&](std::size_t block, const Poses& poses, std::size_t first) {
        if (block == 0) {
            const auto some = times.subspan(first, poses.count);
            clock = gpu::upload(job.device, std::vector<glm::vec4>(some.begin(), some.end()));
            bones = share_bones ? play_bones(job.device, animation, parameters, clock) : clock;
        }
        dispatch_skinned(job, blocks[block].rig, poses, kernel, parameters,
                         {animation, gpu::Texels{blocks[block].rest}, gpu::Texels{clock}, results[block], counts[block],
                          gpu::Texels{bones}});
    });

    for (std::size_t block = 0; block < blocks.size(); ++block) {
        const auto both = gpu::read_back_all(job.device, {results[block], counts[block]});
        for (const Result& result : gpu::values_in<Result>(both[0])) {
            errors.bounds.add({result.lower, result.upper});
            errors.vertices.push_back({result.worst, result.time});
            if (result.worst > errors.overall.worst)
                errors.overall = errors.vertices.back();
        }
        const std::vector<std::uint32_t> counted = gpu::values_in<std::uint32_t>(both[1]);
        for (std::size_t i = 0; i < counted.size(); ++i)
            (i / bins % 2 == 0 ? errors.degrees : errors.distances).counts[i % bins] += counted[i];
    }
}

} // namespace wingbeat
