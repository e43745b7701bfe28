#include "baker/vat/prove/prove.h"

#include <algorithm>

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
    const std::size_t sampled = normal_sample / (subject.options.draft ? 8 : 1);
    const VertexIds sample = spread(all.ids.size(), sampled * all.ids.size() / subject.mesh.vertices.size() + 1);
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

void keep_worst_culprits(ClipProof& proof) {
    std::ranges::stable_sort(proof.culprits, std::greater(), [](const auto& culprit) { return culprit.first; });
    proof.culprits.resize(std::min(proof.culprits.size(), most_culprits));
}

void add_to(ClipProof& whole, const ClipProof& page) {
    if (page.overall.worst > whole.overall.worst)
        whole.overall = page.overall;
    whole.bounds.add(page.bounds);
    std::ranges::transform(whole.degrees.counts, page.degrees.counts, whole.degrees.counts.begin(), std::plus());
    whole.culprits.insert(whole.culprits.end(), page.culprits.begin(), page.culprits.end());
    keep_worst_culprits(whole);
}

/// A page on the device.
struct PlayedPage {
    gpu::Texture animation;
    VertexBlocks sample, paths;
};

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
    if (!needs_playing(subject))
        return;
    const Job job = subject.job.at("Proving the error");
    const std::size_t number = vat.pages.size() - 1;
    const Page& page = vat.pages[number];
    const std::array<Chosen, 2> chosen = choose_vertices(subject, vat.layout, number);
    const Chosen &sample = chosen[0], &paths = chosen[1];
    std::optional<PlayedPage> played;
    const auto prove_clip = [&](std::size_t index) {
        if (!played)
            played = {upload_codes(job.device, page.animation),
                      upload_vertices(job, candidate.mesh(subject), sample.ids, sample.slots),
                      upload_vertices(job, candidate.mesh(subject), paths.ids, paths.slots)};
        const BakedClip& clip = vat.clips[index];
        const Clip& source = *subject.clips[index].source;
        const std::vector<double> times = proof_times(source, clip, substeps_of(subject.clips[index]));
        const ClipParameters numbers =
            clip_parameters(vat.encoding, clip, clip.storage[number], page.slots, page.animation.width);
        Errors positions, normals;
        // The trials have compiled the kernel with degrees, and a small proof would not repay another.
        const bool is_small = paths.ids.size() * times.size() < 400'000;
        measure_playback(job, played->paths, source, times, played->animation, numbers,
                         is_small ? Detail::with_degrees : Detail::positions, positions);
        measure_playback(job, played->sample, source,
                         pick(times, spread(times.size(), normal_times / (subject.options.draft ? 8 : 1))),
                         played->animation, numbers, Detail::with_degrees, normals);
        ClipProof result{positions.overall, positions.bounds, normals.degrees};
        for (std::size_t i = 0; i < paths.ids.size(); ++i)
            result.culprits.emplace_back(positions.vertices[i].worst, paths.ids[i]);
        keep_worst_culprits(result);
        return result;
    };
    const Key layout = key_of(candidate.key, vat.layout.pages[number], chosen);
    for (std::size_t index = 0; index < vat.clips.size(); ++index)
        add_to(proof[index],
               job.recall("prove", index, std::tie(layout, subject.clips[index].accuracy, candidate.plans[index]),
                          [&] { return prove_clip(index); }));
}

std::vector<VertexIds> conclude_proof(const Subject& subject, const Proof& proof, Vat& vat) {
    const bool plays = needs_playing(subject);
    std::vector<VertexIds> culprits(vat.clips.size());
    for (std::size_t index = 0; index < vat.clips.size(); ++index) {
        const StoredClip& stored = subject.clips[index];
        BakedClip& clip = vat.clips[index];
        const bool promised = stored.fixed_frames == 0;
        clip.error = {proof[index].overall.worst,
                      proof[index].overall.time,
                      normal_error(proof[index].degrees),
                      static_cast<float>(stored.diagonal),
                      substeps_of(stored),
                      promised ? static_cast<float>(stored.limit()) : 0,
                      promised ? static_cast<float>(stored.accuracy.max_normal_error) : 0};
        for (const Storage& storage : plays ? std::span<const Storage>() : clip.storage) {
            clip.error.worst = std::max(clip.error.worst, std::sqrt(0.75F) * storage.step);
            clip.error.normal = glm::degrees(2 * storage.rotation_step);
        }
        // Widened by the error, so that the bounds also hold what lies between the sub-steps.
        clip.bounds.add(proof[index].bounds);
        const float margin = (plays ? 0.25F : 1) * clip.error.worst + 1e-6F * clip.bounds.diagonal();
        clip.bounds = {clip.bounds.min - margin, clip.bounds.max + margin};
        for (const auto& culprit : proof[index].culprits)
            culprits[index].push_back(culprit.second);
    }
    return culprits;
}

} // namespace wingbeat
