#include "baker/vat/encode/dense.h"

#include "base/parallel.h"
#include "formats/codes.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <future>
#include <map>

namespace wingbeat {
namespace {

/// For many slots, a roomy guess from a sample of them spares a pass over all.
Box guess_offsets(const Job& job, const RestMesh& mesh, const VertexIds& slots, const VertexBlocks& blocks,
                  const Clip& clip, std::span<const double> times) {
    constexpr std::size_t sample = 2048;
    if (slots.size() <= 4 * sample)
        return measure_ranges(job, blocks, clip, times).offsets;
    const Box box =
        measure_ranges(job, upload_vertices(job, mesh, pick(slots, spread(slots.size(), sample))), clip, times).offsets;
    return {box.min - 0.02F * box.size(), box.max + 0.02F * box.size()};
}

/// Empty if too few vertices have the same joints.
std::vector<glm::vec4> group_in_fours(const Scene& scene, std::span<const SourceVertex> vertices) {
    struct Open {
        std::size_t four = 0;
        int filled = 0;
    };
    std::map<std::array<std::uint32_t, 4>, Open> open;
    std::vector<glm::vec4> fours;
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        const std::span<const Influence> all =
            influences_of(scene.meshes[vertices[index].mesh], vertices[index].vertex);
        std::array<std::uint32_t, 4> joints{};
        for (std::size_t i = 0; i < joints.size(); ++i)
            joints[i] = all[i < all.size() ? i : 0].joint;
        Open& group = open[joints];
        if (group.filled == 0) {
            group.four = fours.size();
            fours.emplace_back(static_cast<float>(index));
        }
        fours[group.four][group.filled] = static_cast<float>(index);
        group.filled = (group.filled + 1) % 4;
    }
    return 3 * fours.size() <= vertices.size() ? fours : std::vector<glm::vec4>();
}

/// That takes a larger kernel, which only many samples of a plain skin pay for.
void share_joints(const Job& job, std::span<const SourceVertex> vertices, std::size_t rows, VertexBlocks& blocks) {
    constexpr std::size_t least_samples = 1 << 21;
    for (VertexBlock& block : blocks)
        if (const Rig& rig = block.rig; vertices.size() * rows >= least_samples && rig.most_influences >= 3 &&
                                        rig.most_influences <= 8 && rig.most_morphs == 0 && !rig.dual_quaternions &&
                                        !rig.streams)
            block.fours = gpu::upload(job.device, group_in_fours(job.scene, vertices.subspan(block.first, rig.count)));
}

/// The offsets go to `corner` in the track, and the turns half of its width further.
void copy_codes(const Job& job, const Signals& signals, std::size_t corner, std::size_t track_width,
                std::vector<std::uint16_t>& halves) {
    const std::span<const std::byte> pairs = gpu::read_back(job.device, signals.offsets);
    const std::size_t count = pairs.size() / 16 / signals.rows;
    parallel_for(signals.rows, (1 << 17) / count + 1, [&](std::size_t row) {
        const std::byte* from = &pairs[16 * row * count];
        std::uint16_t *offsets = &halves[4 * (corner + row * track_width)], *turns = offsets + 2 * track_width;
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(offsets + 4 * i, from + 16 * i, 8);
            std::memcpy(turns + 4 * i, from + 16 * i + 8, 8);
        }
    });
}

} // namespace

Storage encode_dense(const Job& job, const RestMesh& mesh, const VertexIds& slots, const Timeline& timeline,
                     std::vector<std::uint16_t>& halves, Box& bounds) {
    const std::vector<double> times = row_times(timeline);
    VertexBlocks blocks = upload_vertices(job, mesh, slots);
    share_joints(job, pick(mesh.sources, slots), times.size(), blocks);
    Storage storage{.rotation_step = dense_turn_step,
                    .track = next_texel(halves),
                    .track_width = static_cast<std::uint32_t>(2 * slots.size())};
    // Fresh memory is slow to touch, and the first rows are a while in coming.
    std::future<void> growing =
        std::async(std::launch::async,
                   [&halves, size = halves.size() + 4 * times.size() * storage.track_width] { halves.resize(size); });
    const auto encode_within = [&](const Box& offsets) {
        const glm::vec3 size = offsets.size();
        storage.origin = offsets.centre();
        storage.step = step_for(std::max({size.x, size.y, size.z}) / 2);
        return sample_signals(
            job, blocks, *timeline.clip, times, storage.origin, storage.step, [&](const Signals& signals) {
                const VertexBlock& block = blocks[signals.block];
                const std::size_t corner = storage.track + signals.first_row * storage.track_width + block.first;
                if (growing.valid())
                    growing.get();
                copy_codes(job, signals, corner, storage.track_width, halves);
            });
    };
    const Ranges ranges = encode_within(guess_offsets(job, mesh, slots, blocks, *timeline.clip, times));
    const glm::vec3 extents = glm::max(ranges.offsets.max - storage.origin, storage.origin - ranges.offsets.min);
    if (glm::any(glm::greaterThan(extents, glm::vec3(storage.step * largest_code))))
        encode_within(ranges.offsets);
    bounds.add(ranges.positions);
    return storage;
}

} // namespace wingbeat
