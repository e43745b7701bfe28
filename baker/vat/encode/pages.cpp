#include "baker/vat/encode/pages.h"

#include "formats/codes.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wingbeat {
namespace {

/// On Linux, touching a large page's memory 4 KiB at a time is a tenth of a dense bake.
void reserve_in_huge_pages(std::vector<std::uint16_t>& halves, std::size_t count) {
    halves.reserve(count);
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    void* start = halves.data();
    if (std::size_t bytes = 2 * count; std::align(huge_page, huge_page, start, bytes))
        madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

/// The clip's own frames where those were asked for. Otherwise what its velocities need, up to four for each of those.
std::uint32_t motion_frames(const Subject& subject, const StoredClip& clip, const ClipPlan& plan) {
    if (!subject.options.motion)
        return 0;
    if (clip.motion_frames == 0)
        return plan.timeline.frames;
    const double beats = clip.travel ? clip.source->duration / clip.clip.duration : 1;
    const double own = std::max<double>(beats * plan.timeline.frames, clip.travel_frames);
    return static_cast<std::uint32_t>(std::min<double>(std::ceil(4 * own - 0.01), clip.motion_frames));
}

std::size_t motion_rows(const Subject& subject, const Candidate& candidate) {
    std::size_t rows = 0;
    for (std::size_t clip = 0; clip < subject.clips.size(); ++clip)
        rows += motion_frames(subject, subject.clips[clip], candidate.plans[clip]) + 1;
    return subject.options.motion ? rows : 0;
}

} // namespace

std::size_t slots_per_page(const Subject& subject, const Candidate& candidate) {
    constexpr double most_slots = lookup_base * 2048;
    const Texels texels = texels_of(subject, candidate);
    const auto room = static_cast<double>(subject.page_texels());
    const double by_motion = room / static_cast<double>(std::max<std::size_t>(motion_rows(subject, candidate), 1));
    return static_cast<std::size_t>(
        std::clamp(std::min((room - texels.fixed) / texels.each, by_motion), 0.0, most_slots));
}

double animation_bytes(const Subject& subject, const Candidate& candidate) {
    const Texels texels = texels_of(subject, candidate);
    const std::size_t slots = candidate.sharing.leaders.size(), room = slots_per_page(subject, candidate);
    if (slots <= room)
        return 8 * texels.total(slots);
    double bytes = 0;
    for (const std::size_t size : page_sizes(subject.job.scene, candidate.sharing, room))
        bytes += 8 * texels.total(size);
    return bytes;
}

Vat start_vat(const Subject& subject, const Candidate& candidate, const TriangleLabels& labels) {
    Vat vat{.encoding = candidate.encoding,
            .layout = lay_out(subject.job.scene, candidate.mesh(subject), candidate.sharing, labels,
                              slots_per_page(subject, candidate))};
    for (std::size_t index = 0; index < subject.clips.size(); ++index) {
        const StoredClip& clip = subject.clips[index];
        const ClipPlan& plan = candidate.plans[index];
        vat.clips.push_back({.name = clip.clip.name,
                             .duration = static_cast<float>(clip.source->duration),
                             .period = static_cast<float>(clip.clip.duration),
                             .frames = plan.timeline.frames,
                             .blend = plan.timeline.blend,
                             .fetches = fetches_of(candidate, clip, plan)});
    }
    return vat;
}

Page& add_page(const Subject& subject, const Candidate& candidate, Vat& vat) {
    const std::size_t number = vat.pages.size();
    const VertexIds& slots = vat.layout.pages[number];
    std::vector<BakedClip>& clips = vat.clips;
    std::vector<std::uint16_t> halves;
    reserve_in_huge_pages(halves, 4 * (static_cast<std::size_t>(texels_of(subject, candidate).total(slots.size())) +
                                       subject.page_width()));
    encode_shared(subject, candidate, candidate.plans, slots, halves);
    std::uint32_t motion = 0;
    const auto count = static_cast<std::uint32_t>(slots.size());
    for (std::size_t index = 0; index < clips.size(); ++index) {
        const StoredClip& clip = subject.clips[index];
        const ClipPlan& plan = candidate.plans[index];
        Box in_place;
        Storage& storage =
            clips[index].storage.emplace_back(encode_clip(subject, candidate, clip, plan, slots, halves, in_place));
        if (clip.travel) {
            storage.travel = next_texel(halves);
            storage.travel_frames = clip.travel_frames;
            storage.travel_step = encode_path(clip.travel, clip.travel_timeline(), false, halves);
        } else {
            clips[index].bounds.add(in_place);
        }
        if (subject.options.motion) {
            storage.motion = motion;
            storage.motion_frames = motion_frames(subject, clip, plan);
            motion += (storage.motion_frames + 1) * count;
        }
    }

    const int width = std::min(width_for(std::max(next_texel(halves), motion)), subject.page_width());
    Page page{count, fold_texels(fmt::format("animation-{}.exr", number), std::move(halves), width)};
    if (subject.options.motion)
        page.motion = {fmt::format("motion-{}.exr", number), width, static_cast<int>((motion + width - 1) / width)};
    return vat.pages.emplace_back(std::move(page));
}

} // namespace wingbeat
