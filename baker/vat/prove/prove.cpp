#include "baker/vat/prove/prove.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::size_t normal_sample = 4096, normal_times = 320, most_culprits = 48;

struct Chosen {
    VertexIds ids;
    std::vector<std::uint32_t> slots;
};

/// A page's share of the sample for normals, and one vertex of each of its paths.
std::array<Chosen, 2> choose_vertices(const Subject& subject, const Layout& layout, std::size_t page) {
    const VertexIds firsts = first_vertices(subject.job.scene);
    Chosen all;
    for (const BakedMesh& mesh : layout.meshes)
        for (std::size_t vertex = 0; mesh.page == page && vertex < mesh.source_vertices.size(); ++vertex) {
            all.ids.push_back(firsts[mesh.source] + mesh.source_vertices[vertex]);
            all.slots.push_back(slot_of(mesh.geometry, vertex));
        }
    const VertexIds sample = spread(all.ids.size(), normal_sample * all.ids.size() / subject.mesh.vertices.size() + 1);
    std::vector<bool> measured(subject.paths.leaders.size());
    VertexIds paths;
    for (std::uint32_t i = 0; i < all.ids.size(); ++i)
        if (auto seen = measured[subject.paths.group_of[all.ids[i]]]; !seen) {
            seen = true;
            paths.push_back(i);
        }
    return {{{pick(all.ids, sample), pick(all.slots, sample)}, {pick(all.ids, paths), pick(all.slots, paths)}}};
}

/// The error is a promise, so unless the frames are fixed it is always measured between them, at their middles too.
int substeps_of(const StoredClip& clip) {
    const int wanted = clip.accuracy.substeps;
    return clip.fixed_frames > 0 ? wanted : std::max(wanted + wanted % 2, 4);
}

/// On its own frames, a plain dense bake is off by its rounding alone.
bool needs_playing(const Subject& subject) {
    return subject.options.mode != Mode::dense || std::ranges::any_of(subject.clips, [](const StoredClip& clip) {
               return substeps_of(clip) > 1 || clip.travel;
           });
}

VertexIds worst_of(const VertexIds& ids, const Errors& errors) {
    VertexIds order(errors.vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return errors.vertices[i].worst; });
    order.resize(std::min(order.size(), most_culprits));
    return pick(ids, order);
}

} // namespace

std::vector<double> proof_times(const Clip& source, const BakedClip& clip, int substeps) {
    if (clip.period == clip.duration)
        return check_times({&source, clip.frames, clip.blend, substeps});
    // The last beat may be cut short.
    const double beats = std::ceil(source.duration / clip.period - 1e-4);
    Clip whole = source;
    whole.duration = std::max(beats * clip.period, source.duration);
    std::vector<double> times =
        check_times({&whole, clip.frames * static_cast<std::uint32_t>(beats), clip.blend, substeps});
    std::erase_if(times, [&](double time) { return time >= source.duration; });
    times.push_back(source.duration);
    return times;
}

void prove_page(const Subject& subject, const Candidate& candidate, const Vat& vat, Proof& proof) {
    proof.positions.resize(vat.clips.size());
    proof.normals.resize(vat.clips.size());
    if (!needs_playing(subject))
        return;
    const Job job = subject.job.at("Proving the error");
    const std::size_t number = vat.pages.size() - 1;
    const Page& page = vat.pages[number];
    const gpu::Texture animation = upload_data(job.device, page.animation);
    const auto [sample, paths] = choose_vertices(subject, vat.layout, number);
    proof.measured.insert(proof.measured.end(), paths.ids.begin(), paths.ids.end());
    const VertexBlocks sample_blocks = upload_vertices(job, candidate.mesh(subject), sample.ids, sample.slots);
    const VertexBlocks path_blocks = upload_vertices(job, candidate.mesh(subject), paths.ids, paths.slots);
    for (std::size_t index = 0; index < vat.clips.size(); ++index) {
        const BakedClip& clip = vat.clips[index];
        const Clip& source = *subject.clips[index].source;
        const std::vector<double> times = proof_times(source, clip, substeps_of(subject.clips[index]));
        const ClipParameters numbers =
            clip_parameters(vat.encoding, clip, clip.storage[number], page.slots, page.animation.width);
        measure_playback(job, path_blocks, source, times, animation, numbers, Detail::positions,
                         proof.positions[index]);
        measure_playback(job, sample_blocks, source, pick(times, spread(times.size(), normal_times)), animation,
                         numbers, Detail::with_degrees, proof.normals[index]);
    }
}

std::vector<VertexIds> conclude_proof(const Subject& subject, const Proof& proof, Vat& vat) {
    const bool plays = needs_playing(subject);
    const auto& [errors, normals, measured] = proof;
    std::vector<VertexIds> culprits;
    for (std::size_t index = 0; index < vat.clips.size(); ++index) {
        const StoredClip& stored = subject.clips[index];
        BakedClip& clip = vat.clips[index];
        const bool promised = stored.fixed_frames == 0;
        clip.error = {errors[index].overall.worst,
                      errors[index].overall.time,
                      normals[index].normal(),
                      static_cast<float>(stored.diagonal),
                      substeps_of(stored),
                      promised ? static_cast<float>(stored.limit()) : 0,
                      promised ? static_cast<float>(stored.accuracy.max_normal_error) : 0};
        for (const Storage& storage : plays ? std::span<const Storage>() : clip.storage) {
            clip.error.worst = std::max(clip.error.worst, std::sqrt(0.75F) * storage.step);
            clip.error.normal = glm::degrees(2 * storage.rotation_step);
        }
        // Widened by the error, so that the bounds also hold what lies between the sub-steps.
        clip.bounds.add(errors[index].bounds);
        const float margin = (plays ? 0.25F : 1) * clip.error.worst + 1e-6F * clip.bounds.diagonal();
        clip.bounds = {clip.bounds.min - margin, clip.bounds.max + margin};
        culprits.push_back(worst_of(measured, errors[index]));
    }
    return culprits;
}

} // namespace wingbeat
