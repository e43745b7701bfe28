#include "baker/vat/encode/basis.h"

#include "baker/gpu/compute.h"
#include "baker/vat/encode/principal.h"
#include "baker/vat/encode/signals.h"
#include "base/parallel.h"
#include "formats/codes.h"
#include "project.comp.h"

#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

/// Offsets and turns on the host, row by row.
struct HostSignals {
    std::size_t rows = 0;
    std::size_t vertices = 0;
    std::array<std::vector<glm::vec4>, 2> kinds;
};

/// Keeps every `stride`th row. The others are still sampled, so that the turns keep their side.
HostSignals download_signals(const Job& job, const VertexBlocks& blocks, const Timeline& timeline, glm::vec3 origin,
                             std::size_t stride) {
    const std::vector<double> times = row_times(timeline);
    HostSignals host{(times.size() + stride - 1) / stride, count_of(blocks)};
    host.kinds.fill(std::vector<glm::vec4>(host.rows * host.vertices));
    sample_signals(job, blocks, *timeline.clip, times, origin, 0, [&](const Signals& signals) {
        const VertexBlock& block = blocks[signals.block];
        const auto both = gpu::read_back_all(job.device, {signals.offsets, signals.rotations});
        for (std::size_t kind = 0; kind < 2; ++kind) {
            const auto values = gpu::values_in<glm::vec4>(both[kind]);
            for (std::size_t row = 0; row < signals.rows; ++row)
                if (const std::size_t number = signals.first_row + row; number % stride == 0)
                    std::copy_n(&values[row * block.rig.count], block.rig.count,
                                &host.kinds[kind][number / stride * host.vertices + block.first]);
        }
    });
    return host;
}

Principal curves_of(const HostSignals& host, std::size_t kind, std::size_t first, std::size_t end,
                    std::uint32_t terms) {
    std::vector<float> part;
    for (std::size_t row = 0; row < host.rows; ++row) {
        const float* start = glm::value_ptr(host.kinds[kind][row * host.vertices + first]);
        part.insert(part.end(), start, start + 4 * (end - first));
    }
    return principal_curves(part, host.rows, std::size_t{4} * terms, kind == 0 ? 1 : 0.98);
}

glm::vec3 middle_offset(const Job& job, const VertexBlocks& blocks, const Timeline& timeline) {
    const std::vector<double> times = row_times(timeline);
    const Box offsets = measure_ranges(job, blocks, *timeline.clip, pick(times, spread(times.size(), 8))).offsets;
    // Offsets that surround zero are left so: a part that stands still then needs no shape.
    return glm::clamp(glm::vec3(0), offsets.min, offsets.max);
}

/// One cluster before quantising. For term t, a slot's shapes are `shapes[t * slots + slot]`, one column a shape.
struct Cluster {
    std::vector<glm::vec4> weights; ///< Row by row, then term by term.
    std::vector<glm::mat4> shapes;
};

Cluster fit_cluster(const Job& job, const RestMesh& mesh, const VertexIds& slots, const Timeline& timeline,
                    glm::vec3 origin, BasisSize size) {
    constexpr std::size_t most_teachers = 384;
    const VertexBlocks blocks = upload_vertices(job, mesh, slots);
    const HostSignals host = download_signals(
        job,
        slots.size() <= most_teachers ? blocks
                                      : upload_vertices(job, mesh, pick(slots, spread(slots.size(), most_teachers))),
        timeline, origin, 1);
    const std::uint32_t width = size.terms + size.rotation_terms;
    Cluster cluster{std::vector<glm::vec4>(host.rows * width), std::vector<glm::mat4>(slots.size() * width)};
    for (std::size_t kind = 0; kind < 2; ++kind) {
        const std::uint32_t terms = kind == 0 ? size.terms : size.rotation_terms;
        const std::vector<float> curves = curves_of(host, kind, 0, host.vertices, terms).curves;
        for (std::size_t i = 0; i < host.rows * terms; ++i)
            cluster.weights[i / terms * width + kind * size.terms + i % terms] = glm::make_vec4(&curves[4 * i]);
    }

    const gpu::Buffer weights = gpu::upload(job.device, cluster.weights);
    std::vector<gpu::Buffer> sums;
    for (const VertexBlock& block : blocks)
        sums.push_back(gpu::filled_buffer(job.device, sizeof(glm::mat4) * width * block.rig.count));
    sample_signals(job, blocks, *timeline.clip, row_times(timeline), origin, 0, [&](const Signals& signals) {
        const struct {
            std::uint32_t vertices, first_row, rows, terms, width;
        } parameters{blocks[signals.block].rig.count, static_cast<std::uint32_t>(signals.first_row), signals.rows,
                     size.terms, width};
        gpu::dispatch(
            job.device, {shaders::project_comp}, {std::size_t{parameters.vertices} * width, signals.rows}, parameters,
            {gpu::Texels{signals.offsets}, gpu::Texels{signals.rotations}, gpu::Texels{weights}, sums[signals.block]});
    });
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        const std::vector<glm::mat4> shapes = gpu::download<glm::mat4>(job.device, sums[block]);
        const std::size_t count = blocks[block].rig.count;
        for (std::size_t term = 0; term < width; ++term)
            std::copy_n(&shapes[term * count], count, &cluster.shapes[term * slots.size() + blocks[block].first]);
    }
    return cluster;
}

/// Two turn shapes share a code, at this many steps either side of zero each.
constexpr float paired_reach = (pair_base - 1) / 2;

/// Scales each shape to fill its codes, and its weights to make up for that.
void fill_codes(Cluster& cluster, BasisSize size) {
    const std::size_t width = size.terms + size.rotation_terms, slots = cluster.shapes.size() / width;
    for (std::size_t term = 0; term < width; ++term)
        for (int shape = 0; shape < 4; ++shape) {
            const auto shapes = std::span(cluster.shapes).subspan(term * slots, slots);
            glm::vec4 largest(1e-20F);
            for (const glm::mat4& slot : shapes)
                largest = glm::max(largest, glm::abs(slot[shape]));
            const float step = std::max({largest.x, largest.y, largest.z, largest.w}) /
                               (term < size.terms ? largest_code : paired_reach);
            for (glm::mat4& slot : shapes)
                slot[shape] = glm::round(slot[shape] / step);
            for (std::size_t i = term; i < cluster.weights.size(); i += width)
                cluster.weights[i][shape] *= step;
        }
}

void append_shapes(const std::vector<Cluster>& clusters, BasisSize size, std::vector<std::uint16_t>& halves) {
    const std::size_t width = size.terms + size.rotation_terms;
    for (std::size_t term = 0; term < width; ++term)
        for (int plane = 0; plane < (term < size.terms ? 3 : 2); ++plane)
            for (const Cluster& cluster : clusters) {
                const std::size_t slots = cluster.shapes.size() / width;
                for (const glm::mat4& slot : std::span(cluster.shapes).subspan(term * slots, slots)) {
                    const glm::mat4 axes = glm::transpose(slot);
                    append_codes(halves,
                                 term < size.terms ? axes[plane] : pair_base * axes[2 * plane] + axes[2 * plane + 1]);
                }
            }
}

} // namespace

Storage encode_basis(const Job& job, const RestMesh& mesh, const VertexIds& slots, const Timeline& timeline,
                     BasisSize size, std::vector<std::uint16_t>& halves) {
    // Every cluster passes through the rows twice, and curves are slow to evaluate.
    const std::vector<double> times = row_times(timeline);
    std::vector<Pose> poses(times.size());
    parallel_for(times.size(), 16, [&](std::size_t row) { poses[row] = timeline.clip->pose_at(times[row]); });
    Clip remembered = *timeline.clip;
    remembered.pose_at = [&](double time) {
        return poses[std::lower_bound(times.begin(), times.end(), time) - times.begin()];
    };
    const Timeline rows{&remembered, timeline.frames, timeline.blend};

    const glm::vec3 origin =
        middle_offset(job, upload_vertices(job, mesh, pick(slots, spread(slots.size(), 1024))), rows);
    const std::size_t width = size.terms + size.rotation_terms;
    std::vector<Cluster> clusters;
    std::array<double, 2> largest{};
    for (std::size_t first = 0; first < slots.size(); first += size.cluster) {
        const auto some = std::span(slots).subspan(first, std::min<std::size_t>(size.cluster, slots.size() - first));
        Cluster& cluster =
            clusters.emplace_back(fit_cluster(job, mesh, {some.begin(), some.end()}, rows, origin, size));
        fill_codes(cluster, size);
        for (std::size_t i = 0; i < cluster.weights.size(); ++i) {
            const glm::vec4 weights = glm::abs(cluster.weights[i]);
            double& of_kind = largest[i % width < size.terms ? 0 : 1];
            of_kind = std::max<double>({of_kind, weights.x, weights.y, weights.z, weights.w});
        }
    }

    Storage storage{.origin = origin,
                    .step = step_for(largest[0]),
                    .rotation_step = step_for(largest[1]),
                    .table = next_texel(halves),
                    .track_width = static_cast<std::uint32_t>(clusters.size() * width),
                    .cluster = size.cluster,
                    .terms = size.terms,
                    .rotation_terms = size.rotation_terms};
    append_shapes(clusters, size, halves);
    storage.track = next_texel(halves);
    for (std::size_t row = 0; row < times.size(); ++row)
        for (const Cluster& cluster : clusters)
            for (std::size_t term = 0; term < width; ++term)
                append_codes(halves, cluster.weights[row * width + term] /
                                         (term < size.terms ? storage.step : storage.rotation_step));
    return storage;
}

std::vector<BasisMisses> survey_basis(const Job& job, const RestMesh& mesh, const VertexIds& slots,
                                      const Timeline& timeline, std::uint32_t most_terms) {
    constexpr std::size_t most_rows = 96, most_clusters = 32, smallest_cluster = 12;
    const VertexBlocks blocks = upload_vertices(job, mesh, slots);
    const HostSignals host = download_signals(job, blocks, timeline, middle_offset(job, blocks, timeline),
                                              rows_of(timeline.frames, timeline.blend) / most_rows + 1);
    std::vector<BasisMisses> surveys;
    for (std::uint32_t clusters = 1;
         clusters <= std::clamp<std::size_t>(slots.size() / smallest_cluster, 1, most_clusters); clusters *= 2)
        surveys.push_back({clusters, std::vector<float>(most_terms + 1), std::vector<float>(most_terms + 1)});
    for (BasisMisses& survey : surveys) {
        const std::size_t cluster = (slots.size() + survey.clusters - 1) / survey.clusters;
        parallel_for(2, 1, [&](std::size_t kind) {
            std::vector<float>& worst = kind == 0 ? survey.metres : survey.degrees;
            for (std::size_t first = 0; first < slots.size(); first += cluster) {
                const std::vector<float> misses =
                    curves_of(host, kind, first, std::min(first + cluster, slots.size()), most_terms).misses;
                // A quaternion turns by twice its own angle.
                for (std::size_t terms = 0; terms < misses.size(); ++terms)
                    worst[terms] = std::max(worst[terms], kind == 0 ? misses[terms] : glm::degrees(2 * misses[terms]));
            }
        });
    }
    return surveys;
}

} // namespace wingbeat
