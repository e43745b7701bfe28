#include "baker/flow/motion.h"

#include "baker/gpu/compute.h"
#include "baker/sample/timeline.h"
#include "base/parallel.h"
#include "motion.comp.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// A row's times in the order that motion.comp reads them.
std::vector<double> times_of_row(const Timeline& timeline, const BakedClip& clip, std::uint32_t frame) {
    const auto [before, after] = times_around(timeline, frame_start(timeline, frame));
    // The closing row has no frame of its own.
    const std::uint32_t path = frame < timeline.frames ? frame : (clip.loop ? 0 : frame - 1);
    std::vector<double> times = times_within(timeline, path);
    times.insert(times.begin(), {before, after, frame_start(timeline, path), frame_end(timeline, path)});
    // A jump is no motion, or a piece would streak as it appears.
    const double latest = end_of_smooth_motion(*timeline.clip, times[2]);
    std::replace_if(
        times.begin() + 2, times.end(), [&](double time) { return time > latest; }, latest);
    return times;
}

/// Copies rows of texels, each `width` wide, from the device to `corner` in a track that is `stride` wide.
void copy_rows(const Job& job, const gpu::Buffer& texels, std::size_t width, std::size_t corner, std::size_t stride,
               std::vector<std::uint16_t>& halves) {
    const std::span<const std::byte> rows = gpu::read_back(job.device, texels);
    parallel_for(rows.size() / 8 / width, (1 << 18) / width + 1, [&](std::size_t row) {
        std::memcpy(&halves[4 * (corner + row * stride)], &rows[8 * row * width], 8 * width);
    });
}

} // namespace

void encode_motion(const Job& job, std::span<const Rig> slots, const Clip& source, const BakedClip& clip,
                   const Storage& storage, DataTexture& motion) {
    Clip stored = source;
    if (storage.travel_frames == 0 && clip.period < clip.duration)
        stored.duration = clip.period;
    const Timeline timeline{&stored, storage.motion_frames, FrameBlend::linear, clip.error.substeps};
    const std::size_t capacity = poses_per_batch(job, slots.front().count);
    std::size_t width = 0;
    for (const Rig& rig : slots)
        width += rig.count;
    for (std::uint32_t first_row = 0; first_row <= timeline.frames;) {
        job.on_progress(static_cast<double>(first_row) / (timeline.frames + 1));
        std::vector<double> times;
        std::vector<glm::vec4> rows;
        for (std::uint32_t row = first_row; row <= timeline.frames; ++row) {
            const std::vector<double> own = times_of_row(timeline, clip, row);
            if (!rows.empty() && times.size() + own.size() > capacity)
                break;
            rows.emplace_back(times.size(), times.size() + own.size(), own[1] > own[0] ? 1 / (own[1] - own[0]) : 0, 0);
            times.insert(times.end(), own.begin(), own.end());
        }

        const Poses poses = upload_poses(job, *timeline.clip, times);
        const gpu::Buffer row_table = gpu::upload(job.device, rows);
        std::size_t corner = storage.motion + first_row * width;
        for (const Rig& rig : slots) {
            const Samples samples = sample(job, rig, poses);
            const std::size_t count = rows.size() * samples.vertices;
            const gpu::Buffer texels = gpu::create_buffer(job.device, 8 * count);
            gpu::dispatch(job.device, {shaders::motion_comp}, {count, 2 * times.size() / rows.size()}, samples.vertices,
                          {gpu::Texels{samples.positions}, gpu::Texels{row_table}, texels});
            copy_rows(job, texels, samples.vertices, corner, width, motion.halves);
            corner += rig.count;
        }
        first_row += static_cast<std::uint32_t>(rows.size());
    }
}

} // namespace wingbeat
