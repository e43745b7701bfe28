#include "baker/cli/describe.h"

#include "baker/bake/budget.h"
#include "base/units.h"

namespace wingbeat::cli {
namespace {

std::string describe_part(const BlurPart& part, Engine engine) {
    std::string text =
        describe_beat(part.name, part.spins, part.period, part.repeats, part.sweep / conventions_of(engine).units);
    if (!part.measured.empty())
        text += "       tier     shutter  alpha error  colour error  overdraw  vertices  fetches     bytes\n";
    for (const TierReport& tier : part.measured)
        text += fmt::format("       {:<7}{:>7.3f} s{:>13.3f}{:>14.3f}{:>10.1f}{:>10}{:>9}{:>10}\n", tier.tier,
                            tier.shutter, tier.alpha_error, tier.colour_error, tier.overdraw, tier.vertices,
                            tier.fetches, format_bytes(tier.bytes));
    return text;
}

std::string describe_playback(const BakedClip& clip) {
    constexpr std::array blends = {"", ", stepped", ", stepped", ", cubic"};
    const PlaybackError& error = clip.error;
    return fmt::format(
        "{:.4g} s, {}, {} at {:.4g} fps{}{}{}\n"
        "     error: {} ({:.3f}%) at {:.3f} s, normals {:.2g} degrees, measured {}\n",
        clip.duration, clip.loop ? "loops" : "plays once", count_of(clip.frames, "frame"),
        clip.period > 0 ? static_cast<float>(clip.frames) / clip.period : 0,
        blends[static_cast<std::size_t>(clip.blend)],
        clip.period < clip.duration ? fmt::format(", played {:.4g} times", clip.duration / clip.period) : "",
        clip.storage.front().travel_frames > 0 ? ", with its travel apart" : "", format_length(error.worst),
        error.diagonal > 0 ? 100 * error.worst / error.diagonal : 0, error.time, error.normal,
        error.substeps > 1 ? fmt::format("at {} sub-steps a frame", error.substeps) : "at the frames only");
}

std::string describe_candidates(const Bake& bake) {
    std::string text = "  encoding      bytes  fetches\n";
    for (const CandidateReport& candidate : bake.candidates)
        text += fmt::format("  {:<8}{:>11}{:>9}  {}\n", row_of(candidate.encoding).name,
                            candidate.bytes > 0 ? format_bytes(candidate.bytes) : "-",
                            candidate.bytes > 0 ? std::to_string(candidate.fetches) : "-", candidate.verdict);
    return text;
}

std::string describe_wind(const Bake& bake, const Wind& wind) {
    std::string text = "  an authored sway, scaled and phased by the wind\n";
    if (still_plant(bake))
        text = fmt::format(
            "  {}, {}, {} and {}, {} deep\n  wind from {}, at {} a vertex\n", count_of(wind.elements[0], "trunk"),
            count_of(wind.elements[1], "branch", "branches"), count_of(wind.elements[2], "twig"),
            count_of(wind.elements[3], "leaf or blade", "leaves or blades"), count_of(wind.depth + 1, "level"),
            playback_name(bake), count_of(bake.clips[0].fetches, "fetch", "fetches"));
    return text + fmt::format("  the bounds hold a wind of {:g}: a bounds scale of {:.3f}\n", wind.strongest,
                              wind.bounds_scale);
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

std::string describe_bytes(const Bake& bake) {
    const TextureBytes uses = bytes_by_use(bake);
    std::string text = "  bytes: animation " + format_bytes(uses.animation);
    for (const auto& [name, bytes] : {std::pair("motion", uses.motion),
                                      {"flowmaps", uses.flowmaps},
                                      {"volumes", uses.volumes},
                                      {"cards", uses.cards},
                                      {"anchors", uses.anchors}})
        if (bytes > 0)
            text += fmt::format(", {} {}", name, format_bytes(bytes));
    return text + "\n";
}

std::string describe_clips(const Bake& bake) {
    const bool framed = !still_plant(bake);
    std::string text = bake.wind ? describe_wind(bake, *bake.wind) : "";
    if (bake.draft)
        text += "  This is a draft: its error limits are loose, its blur is rough, and it has no flow or LODs. Bake "
                "without --draft to ship it.\n";
    for (std::size_t index = 0; framed && index < bake.clips.size(); ++index) {
        const BakedClip& clip = bake.clips[index];
        text += fmt::format("  {}: {}: {}", index, clip.name, describe_playback(clip));
        for (const Socket& socket : clip.sockets)
            text += fmt::format("     socket: {}, {}\n", socket.name, count_of(socket.frames, "frame"));
        for (const BlurPart& part : clip.blur)
            text += describe_part(part, bake.engine);
    }
    const auto is_sharp = [](const BakedClip& clip) { return clip.blur.empty(); };
    if (!bake.wind && !bake.ribbons && std::ranges::all_of(bake.clips, is_sharp))
        text += "  Nothing is blurred. 'wingbeat info MODEL' says what was found to beat, and why the rest was not.\n";
    if (const std::optional<Ribbons>& ribbons = bake.ribbons)
        text += fmt::format("  {}, with an overdraw of {:.1f} layers, and {:.1f} in the worst view\n",
                            count_of(ribbons->strips, "strip"), ribbons->overdraw.mean, ribbons->overdraw.peak);
    for (std::size_t level = 0; level < bake.lods.size(); ++level)
        text += fmt::format("  LOD {}: {}, {} off\n", level + 1, count_of(bake.lods[level].triangles, "triangle"),
                            format_length(bake.lods[level].error));
    return framed ? text + describe_candidates(bake) : text;
}

} // namespace wingbeat::cli
