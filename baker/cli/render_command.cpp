#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "baker/preview/apng.h"
#include "baker/preview/develop.h"
#include "baker/preview/framing.h"
#include "baker/preview/part_colours.h"
#include "baker/preview/sheet.h"
#include "baker/preview/top_speed.h"
#include "base/error.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"

#include <fmt/ranges.h>

namespace wingbeat::cli {
namespace {

/// In the order of Tier's values.
const std::vector<std::string> tier_names = {"auto", "sharp", "smear", "volume", "cards", "reference", "auto-cards"};

std::vector<Tier> parse_tiers(Text text) {
    std::vector<Tier> tiers;
    for (const std::string& name : split_list(text == "all" ? "reference,auto,sharp,smear,volume,cards" : text))
        tiers.push_back(static_cast<Tier>(parse_word(name, tier_names)));
    return tiers;
}

void warn_of_idle_flags(Terminal& terminal, const Bake& bake, const Shot& shot) {
    const Shot plain;
    if (!bake.wind &&
        (shot.weather.strength != plain.weather.strength || shot.weather.direction != plain.weather.direction))
        print_warnings(terminal, {"the wind moves nothing in this bake. Bake a plant with 'wingbeat wind'."});
    if (!bake.ribbons && shot.velocity != plain.velocity)
        print_warnings(terminal, {"--velocity moves only ribbons, and this bake has none."});
}

Camera place_camera(Stage& stage, const RenderCommand& command, const Shot& shot) {
    Camera camera = command.eye && command.target ? Camera() : frame_shot(stage, shot, {0.7F, 0.4F, 0.6F});
    const glm::vec3 stand_off = camera.eye - camera.target;
    camera.target = command.target.value_or(camera.target);
    camera.eye = command.eye.value_or(camera.target + stand_off);
    camera.ortho_height = shot.camera.ortho_height;
    if (camera.eye == camera.target)
        fail(Fault::usage, "--eye and --target are the same point. Move one of them.");
    return camera;
}

/// The path with its name's first run of # replaced by a number. Empty if there is none.
std::optional<std::filesystem::path> numbered(std::filesystem::path path, int number) {
    std::string name = to_utf8(path.filename());
    const std::size_t first = name.find('#');
    if (first == std::string::npos)
        return std::nullopt;
    const std::size_t digits = std::min(name.find_first_not_of('#', first), name.size()) - first;
    return path.replace_filename(from_utf8(name.replace(first, digits, fmt::format("{:0{}}", number, digits))));
}

Bytes render_frame(Stage& stage, const RenderCommand& command, Shot shot, int frame, Terminal& terminal) {
    const auto count = static_cast<int>(command.tiers.size());
    std::vector<Image> pictures;
    for (const Tier tier : command.tiers) {
        const double done = frame * count + static_cast<int>(pictures.size());
        shot.tier = tier;
        Pixels pixels = render(stage, shot, [&](double fraction) {
            show_progress(terminal, "Rendering", (done + fraction) / (count * command.frames));
        });
        if (stage.bake.ribbons && !command.background)
            pixels = with_glow_as_alpha(std::move(pixels));
        pictures.push_back(develop(pixels, shot, command.background));
        if (count > 1)
            caption(pictures.back(), tier_names[static_cast<std::size_t>(tier)]);
    }
    return encode_png(tile(pictures, count <= 3 ? count : (count + 1) / 2));
}

/// Parts are named as `pose` names their groups.
std::string legend_of_parts(const BakedClip& clip) {
    if (clip.blur.empty())
        return "Nothing is blurred in this clip, so all of it is grey. 'wingbeat info MODEL' says why.\n";
    std::string legend;
    for (std::size_t part = 0; part < clip.blur.size(); ++part)
        legend += fmt::format("{:<8}blur_{}: {}\n", part_colour(part).name, part, clip.blur[part].name);
    return legend + fmt::format("{:<8}body: stays sharp\n", body_colour.name);
}

} // namespace

Usage usage_of(RenderCommand& command) {
    Shot& shot = command.shot;
    Usage usage{.footer = "Examples:\n"
                          "  wingbeat render out -o wing.png --shutter 1.07\n"
                          "  wingbeat render out -o tiers.png --beat-rate 50 --tier all\n"
                          "  wingbeat render out -o flight.png --beat-rate 50 --frames 30 --tier sharp,auto\n"
                          "  wingbeat render out -o flow.png --show flow --eye=0,0.3,0.1 --target=0,0,0"};
    usage.add({
        bake_argument("DIR", "A bake", command.bake),
        path_flag("-o,--output", "FILE.png", "The picture; a name such as wing-###.png gives one file a frame",
                  command.output),
        {"--time", "T", "Seconds from the clip's start, at the middle of the shutter [0]",
         [&](Text text) { shot.time = parse_number(text, -1e9, 1e9); }},
    });
    usage.add(timing_flags(command.timing, "0"));
    usage.add({
        {"--frames", "N", "More than one makes an animated PNG, or a sequence [1]",
         [&](Text text) { command.frames = parse_count(text, 1, 10000); }},
        {"--tier", "TIER,...|all", fmt::format("{}; several make a contact sheet [auto]", fmt::join(tier_names, ", ")),
         [&](Text text) { command.tiers = parse_tiers(text); }},
        {"--waves", "AMOUNT", "How much the cards shimmer, from 0 to 1 [0]",
         [&](Text text) { shot.waves = static_cast<float>(parse_number(text, 0, 1)); }},
        {"--velocity", "X,Y,Z", "Of the instance, in m/s, for ribbons to lag behind [0,0,0]",
         [&](Text text) { shot.velocity = parse_point(text); }},
        word_flag("--show", {"colour", "flow", "velocity", "normal", "parts"}, "What to draw on the surface",
                  [&](std::size_t word) { shot.show = static_cast<Show>(word); }),
        {"--eye", "X,Y,Z", "Where the camera is, in metres [front right, framing the model]",
         [&](Text text) { command.eye = parse_point(text); }},
        {"--target", "X,Y,Z", "What it looks at [the model's middle]",
         [&](Text text) { command.target = parse_point(text); }},
        {"--ortho", "HEIGHT", "Orthographic, this many metres high [perspective, 30 degrees]",
         [&](Text text) { shot.camera.ortho_height = static_cast<float>(parse_number(text, 1e-6, 1e9)); }},
        {"--background", "none|COLOUR", "Hex digits or a name; with none, alpha is coverage [1b242e]",
         [&](Text text) { command.background = parse_colour(text); }},
    });
    return usage.add(weather_flags(shot.weather)).add(picture_flags(shot));
}

void carry_out(const RenderCommand& command, const Session& session) {
    require_extension(command.output, {".png", ".apng"});
    Bake bake = convert_bake(read_bake(command.bake), Engine::gltf);
    Shot shot = command.shot;
    warn_of_idle_flags(session.terminal, bake, shot);
    if (std::ranges::any_of(bake.pictures, [](const Picture& picture) { return is_ktx2(picture.file); }))
        print_warnings(session.terminal, {"KTX2 textures cannot be shown, so they are drawn plain. To see them, bake a "
                                          "model with PNG, JPEG or WebP textures."});
    Timing timing = command.timing;
    if (command.frames > 1)
        timing.fps = timing.frame_rate();
    const double speed = apply_timing(timing, bake, shot);
    const float full_scale = top_speed(bake, shot);

    gpu::Device device(session.device);
    Stage stage = set_stage(device, bake);
    std::vector<Bytes> frames;
    for (int frame = 0; frame < command.frames; ++frame) {
        shot.clock = frame / timing.frame_rate();
        shot.time = command.shot.time + speed * shot.clock;
        shot.camera = place_camera(stage, command, shot);
        Bytes png = render_frame(stage, command, shot, frame, session.terminal);
        if (const auto path = command.frames > 1 ? numbered(command.output, frame) : std::nullopt)
            write_file(*path, png);
        else
            frames.push_back(std::move(png));
    }
    if (!frames.empty())
        write_file(command.output, frames.size() == 1 ? frames[0] : encode_apng(frames, timing.frame_rate()));
    if (shot.show == Show::flow)
        print(session.terminal,
              fmt::format("Red and green span U and V from -{0:.4g} to {0:.4g} a second.\n", full_scale));
    if (shot.show == Show::velocity)
        print(session.terminal,
              fmt::format("Red, green and blue span X, Y and Z from -{0:.4g} to {0:.4g} m/s.\n", full_scale));
    if (shot.show == Show::parts)
        print(session.terminal, legend_of_parts(bake.clips[shot.clip]));
}

} // namespace wingbeat::cli
