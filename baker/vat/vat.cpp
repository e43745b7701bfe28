#include "baker/vat/vat.h"

#include "baker/vat/plan/encoders.h"
#include "baker/vat/plan/plan.h"
#include "baker/vat/plan/trial.h"
#include "baker/vat/prove/prove.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// With fixed frames none may keep to the limits. Then those will do that come about as close as any.
double tolerable_miss(const std::vector<Candidate>& candidates) {
    double least = HUGE_VAL;
    for (const Candidate& candidate : candidates)
        if (candidate.obstacle.empty())
            least = std::min(least, miss_of(candidate));
    return least <= 1 ? 1 : 1.25 * least;
}

[[noreturn]] void fail_with_obstacles(const std::vector<Candidate>& candidates) {
    std::string list;
    for (const Candidate& candidate : candidates)
        list += fmt::format("\n  {}: {}", row_of(candidate.encoding).name, candidate.obstacle);
    fail(Fault::limit,
         "no encoding keeps to the limits. Raise a limit named below, {}or give --fps to fix the frames and accept "
         "their error.{}",
         candidates.size() == 1 ? "try --mode auto, " : "", list);
}

double bytes_of(const Subject& subject, const Candidate& candidate) {
    return candidate.estimated ? 8 * texels_of(subject, candidate).total(candidate.sharing.leaders.size())
                               : animation_bytes(subject, candidate);
}

/// The one that may be the smallest, though it may still be an estimate.
Candidate& most_promising(const Subject& subject, std::vector<Candidate>& candidates) {
    for (Candidate& candidate : candidates)
        if (candidate.obstacle.empty() && !candidate.estimated && slots_per_page(subject, candidate) < 3)
            candidate.obstacle =
                fmt::format("one triangle's frames do not fit --max-texture-size {}", subject.options.largest_texture);
    const auto least_bytes = [&](const Candidate& candidate) {
        return bytes_of(subject, candidate) *
               (candidate.estimated ? encoder_of(candidate.encoding).least_of_estimate : 1);
    };
    const double tolerable = tolerable_miss(candidates);
    Candidate* best = nullptr;
    for (Candidate& candidate : candidates)
        if (candidate.obstacle.empty() && miss_of(candidate) <= tolerable &&
            (!best || least_bytes(candidate) < least_bytes(*best)))
            best = &candidate;
    if (!best)
        fail_with_obstacles(candidates);
    return *best;
}

Candidate& choose(const Subject& subject, std::vector<Candidate>& candidates) {
    for (;;) {
        Candidate& best = most_promising(subject, candidates);
        if (!best.estimated)
            return best;
        plan_clips(subject, best);
    }
}

std::vector<CandidateReport> report(const Subject& subject, const std::vector<Candidate>& candidates,
                                    const Candidate& chosen, const Vat& vat) {
    const double tolerable = tolerable_miss(candidates);
    std::vector<CandidateReport> reports;
    for (const Candidate& candidate : candidates) {
        CandidateReport& entry = reports.emplace_back(
            CandidateReport{.encoding = candidate.encoding, .verdict = "ruled out: " + candidate.obstacle});
        if (!candidate.obstacle.empty())
            continue;
        for (std::size_t clip = 0; clip < subject.clips.size(); ++clip)
            entry.fetches = std::max(entry.fetches, fetches_of(candidate, subject.clips[clip], candidate.plans[clip]));
        if (&candidate == &chosen) {
            for (const Page& page : vat.pages)
                entry.bytes += page.animation.bytes();
            entry.verdict = subject.options.draft    ? "chosen: the first within a draft's limits"
                            : candidates.size() == 1 ? "chosen by --mode"
                            : tolerable > 1          ? "chosen: the smallest of the most accurate at this --fps"
                                                     : "chosen: the smallest within the limits";
        } else {
            entry.bytes = static_cast<std::size_t>(bytes_of(subject, candidate));
            entry.verdict =
                miss_of(candidate) > tolerable
                    ? "less accurate at this --fps"
                    : fmt::format("{:.1f} times as large{}", bytes_of(subject, candidate) / bytes_of(subject, chosen),
                                  candidate.estimated ? ", by an estimate" : "");
        }
    }
    return reports;
}

/// Has the probes take in what they overlooked, and plans the clips that missed again. False if none did.
bool mend_misses(const Subject& subject, Candidate& candidate, const Vat& vat, const std::vector<VertexIds>& culprits,
                 int round) {
    constexpr int most_rounds = 6;
    // A basis takes in no probes, and only its margin shrinks. All of its rounds together would not mend this.
    constexpr double hopeless_basis = 8;
    const bool learns = encoder_of(candidate.encoding).learns_from_probes;
    bool missed = false;
    for (std::size_t index = 0; index < vat.clips.size() && candidate.obstacle.empty(); ++index) {
        const PlaybackError& error = vat.clips[index].error;
        // Normals were measured on a sample, and the rest may be a little worse.
        const double position = error.worst / error.limit, normal = error.normal / (0.96 * error.normal_limit);
        if (error.limit == 0 || std::max(position, normal) <= 1)
            continue;
        missed = true;
        Margin& margin = candidate.margins[index];
        const double least = learns ? 0.95 : 0.8;
        if (position > 1)
            margin.metres *= std::min(least, std::max(1 / position, 0.7));
        if (normal > 1)
            margin.degrees *= std::min(least, std::max(1 / normal, 0.7));
        candidate.probes[index].insert(candidate.probes[index].end(), culprits[index].begin(), culprits[index].end());
        if (round == most_rounds || (!learns && round > 1 && position > hopeless_basis))
            candidate.obstacle = describe_shortfall(subject.clips[index], vat.clips[index].frames, error, position > 1);
        else
            replan_clip(subject, candidate, index);
    }
    return missed;
}

} // namespace

Vat bake_vat(const Job& job, const VatOptions& options, const TriangleLabels& labels) {
    Subject subject = study_scene(job.at("Sampling"), options);
    subject.job.start("Fitting the animation");
    std::vector<Candidate> candidates = plan_candidates(subject);
    std::array<int, encodings.size()> rounds{};
    for (;;) {
        Candidate& chosen = choose(subject, candidates);
        subject.job.start("Encoding");
        Vat vat = start_vat(subject, chosen, labels);
        Proof proof(subject.clips.size());
        // One page at a time, so that only one need be in memory while the last is being written.
        while (vat.pages.size() < vat.layout.pages.size()) {
            Page& page = add_page(subject, chosen, vat);
            prove_page(subject, chosen, vat, proof);
            job.spool(page.animation);
        }
        const std::vector<VertexIds> culprits = conclude_proof(subject, proof, vat);
        subject.job.start("Fitting the animation");
        if (!mend_misses(subject, chosen, vat, culprits, ++rounds[static_cast<std::size_t>(chosen.encoding)])) {
            vat.candidates = report(subject, candidates, chosen, vat);
            if (!chosen.flaw.empty())
                vat.warnings.push_back(
                    fmt::format("the mesh is in its bind pose, since {}. It plays right, but an engine's thumbnails "
                                "and collision will have that pose. If they matter, give --mode vertex.",
                                chosen.flaw));
            return vat;
        }
        add_fallback(subject, candidates);
    }
}

} // namespace wingbeat
