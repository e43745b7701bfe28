#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "baker/preview/develop.h"
#include "baker/preview/framing.h"
#include "baker/preview/sheet.h"
#include "baker/preview/top_speed.h"
#include "formats/apng.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/error.h"

namespace wingbeat::cli {
namespace {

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
        Pixels pixels = render(stage, shot, [&](double share) {
            show_progress(terminal, "Rendering", (done + share) / (count * command.frames));
        });
        if (stage.bake.ribbons && !command.background)
            pixels = with_glow_as_alpha(std::move(pixels));
        pictures.push_back(develop(pixels, shot, command.background));
        if (count > 1)
            caption(pictures.back(), tier_names[static_cast<std::size_t>(tier)]);
    }
    return encode_png(tile(pictures, count <= 3 ? count : (count + 1) / 2));
}

} // namespace

void carry_out(const RenderCommand& command, const Session& session) {
    require_extension(command.output, {".png", ".apng"});
    Bake bake = convert_bake(read_bake(command.bake), Engine::gltf);
    Shot shot = command.shot;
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
}

} // namespace wingbeat::cli
