#include "baker/cli/describe.h"

#include "formats/units.h"

namespace wingbeat::cli {
namespace {

std::string describe_part(const BlurPart& part) {
    std::string text = describe_beat(part.name, part.spins, part.period, part.repeats, part.sweep) +
                       "       tier     shutter  alpha error  colour error  overdraw  vertices  fetches     bytes\n";
    for (const TierReport& tier : part.measured)
        text += fmt::format("       {:<7}{:>7.3f} s{:>13.3f}{:>14.3f}{:>10.1f}{:>10}{:>9}{:>10}\n", tier.tier,
                            tier.shutter, tier.alpha_error, tier.colour_error, tier.overdraw, tier.vertices,
                            tier.fetches, format_bytes(tier.bytes));
    return text;
}

} // namespace

std::string count_of(std::size_t count, std::string_view one, std::string_view many) {
    if (count != 1 && !many.empty())
        return fmt::format("{} {}", count, many);
    return fmt::format("{} {}{}", count, one, count == 1 ? "" : "s");
}

std::string describe_beat(const std::string& name, bool spins, double period, int repeats, double sweep) {
    return fmt::format("     blur: {} {} every {:.4g} s{}, sweeping {}\n", name, spins ? "spins" : "beats", period,
                       repeats > 1 ? fmt::format(" with {} blades", repeats) : "", format_length(sweep));
}

std::string describe_clips(const Bake& bake) {
    std::string text;
    for (std::size_t index = 0; index < bake.clips.size(); ++index) {
        const BakedClip& clip = bake.clips[index];
        const PositionError& error = clip.error;
        text += fmt::format("  {}: {}: {:.4g} s, {}, {} at {:.4g} fps{}\n", index, clip.name, clip.duration,
                            clip.loop ? "loops" : "plays once", count_of(clip.frames, "frame"),
                            clip.duration > 0 ? static_cast<float>(clip.frames) / clip.duration : 0,
                            clip.blend == FrameBlend::linear ? "" : ", stepped");
        text += fmt::format("     error: {} ({:.3f}%) at {:.3f} s, measured {}\n", format_length(error.worst),
                            error.diagonal > 0 ? 100 * error.worst / error.diagonal : 0, error.time,
                            error.substeps > 1 ? fmt::format("at {} sub-steps a frame", error.substeps)
                                               : "at the frames only");
        for (const BlurPart& part : clip.blur)
            text += describe_part(part);
    }
    return text;
}

} // namespace wingbeat::cli
