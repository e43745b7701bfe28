#include "baker/bake/choose.h"
#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "baker/preview/develop.h"
#include "baker/preview/framing.h"
#include "baker/preview/top_speed.h"
#include "formats/bake_folder.h"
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

} // namespace

void carry_out(const RenderCommand& command, const Session& session) {
    require_extension(command.output, {".png"});
    const Bake bake = read_bake(command.bake);
    Shot shot = command.shot;
    shot.clip = find_clip(bake.clips, command.clip);
    const float full_scale = top_speed(bake, shot);

    gpu::Device device(session.device);
    Stage stage = set_stage(device, bake);
    shot.camera = place_camera(stage, command, shot);
    const Pixels pixels =
        render(stage, shot, [&](double share) { show_progress(session.terminal, "Rendering", share); });
    write_file(command.output, encode_png(develop(pixels, shot, command.background)));
    if (shot.show == Show::flow)
        print(session.terminal,
              fmt::format("Red and green span U and V from -{0:.4g} to {0:.4g} a second.\n", full_scale));
    if (shot.show == Show::velocity)
        print(session.terminal,
              fmt::format("Red, green and blue span X, Y and Z from -{0:.4g} to {0:.4g} m/s.\n", full_scale));
}

} // namespace wingbeat::cli
