#include "baker/vat/encode/dense.h"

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

/// Where the codes of one block and batch go: the offsets to `corner` in the track, and the turns half of its width on.
struct Patch {
    std::size_t corner = 0, width = 0, rows = 0, track_width = 0;
};

void copy_codes(std::span<const std::byte> tiles, Patch patch, std::vector<std::uint16_t>& halves) {
    // A few tiles at a time, so that both the reads and the writes are runs that a CPU can fetch ahead.
    constexpr std::size_t band = 16 * code_tile_width;
    for (std::size_t first = 0; first < patch.width; first += band)
        for (std::size_t row = 0; row < patch.rows; ++row)
            for (std::size_t x = first; x < std::min(first + band, patch.width); x += code_tile_width) {
                const std::byte* from = &tiles[16 * (x * patch.rows + row * code_tile_width)];
                std::uint16_t* offsets = &halves[4 * (patch.corner + row * patch.track_width + x)];
                for (std::size_t i = 0, count = std::min(code_tile_width, patch.width - x); i < count; ++i) {
                    std::memcpy(offsets + 4 * i, from + 16 * i, 8);
                    std::memcpy(offsets + 4 * i + 2 * patch.track_width, from + 16 * i + 8, 8);
                }
            }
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
    const Box guess = guess_offsets(job, mesh, slots, blocks, *timeline.clip, times);
    // The host fills the page while the device makes the next rows. It touches that memory as the kernel is compiled.
    gpu::HostCopy being_copied;
    std::future<void> filling =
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
                gpu::HostCopy next = gpu::to_host(job.device, signals.offsets);
                filling.get();
                being_copied = std::move(next);
                filling =
                    std::async(std::launch::async, copy_codes, being_copied.bytes,
                               Patch{corner, block.rig.count, signals.rows, storage.track_width}, std::ref(halves));
            });
    };
    const Ranges ranges = encode_within(guess);
    const glm::vec3 extents = glm::max(ranges.offsets.max - storage.origin, storage.origin - ranges.offsets.min);
    if (glm::any(glm::greaterThan(extents, glm::vec3(storage.step * largest_code))))
        encode_within(ranges.offsets);
    filling.get();
    bounds.add(ranges.positions);
    return storage;
}

} // namespace wingbeat
