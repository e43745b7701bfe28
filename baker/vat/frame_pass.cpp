#include "baker/vat/frame_pass.h"

#include "baker/gpu/compute.h"
#include "measure.comp.h"

#include <algorithm>
#include <array>
#include <bit>

namespace wingbeat {
namespace {

/// Whole frames: first their rows, then their sub-steps.
struct Batch {
    std::uint32_t end_frame = 0;
    std::uint32_t rows = 0;
    std::vector<double> times;
    std::vector<glm::vec4> blends; ///< For each time, as measure.comp reads them.
};

Batch plan_batch(const Timeline& timeline, std::uint32_t first_frame, std::size_t capacity) {
    Batch batch{.end_frame = first_frame};
    std::vector<double> inner_times;
    std::vector<glm::vec4> inner_blends;
    for (; batch.end_frame < timeline.frames; ++batch.end_frame) {
        const std::vector<double> within = times_within(timeline, batch.end_frame);
        if (batch.end_frame > first_frame && batch.times.size() + inner_times.size() + within.size() + 3 > capacity)
            break;
        const double start = frame_start(timeline, batch.end_frame);
        const double end = frame_end(timeline, batch.end_frame);
        const std::size_t row = batch.times.size();
        batch.times.push_back(start);
        if (timeline.blend == FrameBlend::jump)
            batch.times.push_back(end);
        for (const double time : within) {
            inner_times.push_back(time);
            inner_blends.emplace_back(row, timeline.blend == FrameBlend::step ? row : row + 1,
                                      end > start ? (time - start) / (end - start) : 0, 0);
        }
    }
    batch.times.push_back(frame_start(timeline, batch.end_frame));
    batch.rows = static_cast<std::uint32_t>(batch.times.size());
    for (std::uint32_t row = 0; row < batch.rows; ++row)
        batch.blends.emplace_back(row, row, 0, 0);
    batch.times.insert(batch.times.end(), inner_times.begin(), inner_times.end());
    batch.blends.insert(batch.blends.end(), inner_blends.begin(), inner_blends.end());
    return batch;
}

struct PoseResult {
    std::array<std::uint32_t, 7> ordered;

    float operator[](std::size_t i) const {
        return std::bit_cast<float>(ordered[i] >= 0x80000000U ? ordered[i] & 0x7FFFFFFFU : ~ordered[i]);
    }
};

} // namespace

Measurement run_frames(const Job& job, std::span<const Rig> blocks, const Timeline& timeline,
                       const std::optional<Quantisation>& quantisation, const RowSink& sink) {
    constexpr std::uint32_t vertices_per_thread = 64;
    Measurement measurement{.error = {.substeps = timeline.substeps}};
    const std::uint32_t variant = (quantisation ? 1U : 0U) | (timeline.substeps > 1 ? 2U : 0U);
    std::vector<float> diagonals;
    const std::size_t capacity = poses_per_batch(job, blocks.front().count);
    for (std::uint32_t frame = 0; frame < timeline.frames;) {
        job.on_progress(static_cast<double>(frame) / timeline.frames);
        const Batch batch = plan_batch(timeline, frame, capacity);
        const Poses poses = upload_poses(job, *timeline.clip, batch.times);
        const gpu::Buffer blends = gpu::upload(job.device, batch.blends);
        const gpu::Buffer results = gpu::filled_buffer(job.device, sizeof(PoseResult) * poses.count);
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            const Samples samples =
                sample(job, blocks[block], poses, sink ? Channels::with_tangent_frames : Channels::positions);
            const struct {
                Quantisation quantisation;
                std::uint32_t vertices, lanes;
            } parameters{quantisation.value_or(Quantisation{}), samples.vertices,
                         (samples.vertices + vertices_per_thread - 1) / vertices_per_thread};
            gpu::dispatch(job.device, {shaders::measure_comp, variant},
                          {std::size_t{parameters.lanes} * poses.count, vertices_per_thread}, parameters,
                          {gpu::Texels{samples.positions}, gpu::Texels{blends}, results});
            if (sink)
                sink(block, samples, frame * (timeline.blend == FrameBlend::jump ? 2 : 1), batch.rows);
        }

        auto time = batch.times.begin();
        for (const PoseResult& result : gpu::download<PoseResult>(job.device, results)) {
            const Box box{{-result[0], -result[1], -result[2]}, {result[3], result[4], result[5]}};
            measurement.bounds.add(box);
            diagonals.push_back(box.diagonal());
            if (result[6] > measurement.error.worst) {
                measurement.error.worst = result[6];
                measurement.error.time = static_cast<float>(*time);
            }
            ++time;
        }
        frame = batch.end_frame;
    }

    // A model that is scaled to nothing for most of a clip still has a size.
    std::sort(diagonals.begin(), diagonals.end());
    const auto visible = std::lower_bound(diagonals.begin(), diagonals.end(), 1e-4F * diagonals.back());
    measurement.error.diagonal = visible[(diagonals.end() - visible) / 2];
    return measurement;
}

} // namespace wingbeat
