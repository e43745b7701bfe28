#include "baker/vat/encode/dense.h"

#include "formats/codes.h"

#include <glm/vector_relational.hpp>

#include <algorithm>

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

} // namespace

Storage encode_dense(const Job& job, const RestMesh& mesh, const VertexIds& slots, const Timeline& timeline,
                     std::vector<std::uint16_t>& halves, Box& bounds) {
    const std::vector<double> times = row_times(timeline);
    const VertexBlocks blocks = upload_vertices(job, mesh, slots);
    Storage storage{.rotation_step = dense_turn_step,
                    .track = next_texel(halves),
                    .track_width = static_cast<std::uint32_t>(2 * slots.size())};
    halves.resize(halves.size() + 4 * times.size() * storage.track_width);
    const auto encode_within = [&](const Box& offsets) {
        const glm::vec3 size = offsets.size();
        storage.origin = offsets.centre();
        storage.step = step_for(std::max({size.x, size.y, size.z}) / 2);
        return sample_signals(
            job, blocks, *timeline.clip, times, storage.origin, storage.step, [&](const Signals& signals) {
                const VertexBlock& block = blocks[signals.block];
                const std::size_t corner = storage.track + signals.first_row * storage.track_width + block.first;
                copy_rows(job, signals.offsets, block.rig.count, corner, storage.track_width, halves);
                copy_rows(job, signals.rotations, block.rig.count, corner + slots.size(), storage.track_width, halves);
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
