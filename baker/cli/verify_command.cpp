#include "baker/bake/heat_map.h"
#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "base/error.h"
#include "base/units.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace wingbeat::cli {
namespace {

std::string as_text(const Bake& bake, const std::vector<ClipVerdict>& verdicts) {
    std::string text;
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
        const ClipVerdict& verdict = verdicts[index];
        const PlaybackError& promise = bake.clips[index].error;
        const BakedMesh& mesh = bake.meshes[verdict.mesh];
        const glm::vec3 place = mesh.geometry.positions[verdict.vertex];
        text += fmt::format("{}: {}: {}\n", index, bake.clips[index].name, verdict.passes ? "passes" : "FAILS");
        text += fmt::format("   worst: {} ({:.3f}%){} at {:.4f} s, on '{}' at {:.4g}, {:.4g}, {:.4g} in mesh.glb\n",
                            format_length(verdict.worst), 100 * verdict.worst / promise.diagonal,
                            promise.limit > 0 ? fmt::format(" of {} allowed,", format_length(promise.limit)) : "",
                            verdict.time, mesh.name, place.x, place.y, place.z);
        text +=
            fmt::format("   99th percentile: {}, and normals {:.2g} degrees{}\n", format_length(verdict.percentile_99),
                        verdict.normal, promise.limit > 0 ? fmt::format(" of {:g} allowed", promise.normal_limit) : "");
    }
    return text;
}

std::string as_json(const Bake& bake, const std::vector<ClipVerdict>& verdicts) {
    using Json = nlohmann::ordered_json;
    Json clips = Json::array();
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
        const ClipVerdict& verdict = verdicts[index];
        const glm::vec3 place = bake.meshes[verdict.mesh].geometry.positions[verdict.vertex];
        clips.push_back({{"name", bake.clips[index].name},
                         {"passes", verdict.passes},
                         {"worst", verdict.worst},
                         {"time", verdict.time},
                         {"mesh", verdict.mesh},
                         {"vertex", verdict.vertex},
                         {"position", {place.x, place.y, place.z}},
                         {"percentile_99", verdict.percentile_99},
                         {"normal", verdict.normal}});
    }
    return Json{{"clips", clips}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace

Usage usage_of(VerifyCommand& command) {
    Usage usage{.footer = "Give the same --anim, --cache, --range and --root-motion as to the bake.\n\n"
                          "Example:\n  wingbeat verify out hummingbird.fbx --heat-map error.png"};
    usage.add({
        bake_argument("DIR", "A bake", command.bake),
        path_argument("MODEL", "The model that it was made from", command.model),
        path_flag("--heat-map", "FILE.png", "Draws each clip's worst moment, coloured by error", command.heat_map,
                  Given::at_most_once),
        switch_flag("--json", "Prints JSON", command.json),
        take_flag(command.clips),
    });
    return usage.add(motion_flags(command.motion));
}

void carry_out(const VerifyCommand& command, const Session& session) {
    require_extension(command.heat_map, {".png"});
    const Bake bake = convert_bake(read_bake(command.bake), Engine::gltf);
    if (bake.ribbons)
        fail(Fault::usage,
             "'{}' holds ribbons, which no model does. Their error was measured as they were baked, and 'wingbeat "
             "info' shows it.",
             to_utf8(command.bake));
    std::vector<std::string> wanted = command.clips;
    Scene scene = load_model(command.model, command.motion, wanted);
    if (still_plant(bake))
        fail(Fault::usage, "'{}' holds wind, and no animation to measure. Its hierarchy.png shows what was found.",
             to_utf8(command.bake));
    gpu::Device device(session.device);
    const std::vector<ClipVerdict> verdicts =
        verify_bake(device, bake, std::move(scene),
                    [&](std::string_view stage, double fraction) { show_progress(session.terminal, stage, fraction); });
    print(session.terminal, command.json ? as_json(bake, verdicts) : as_text(bake, verdicts));
    if (!command.heat_map.empty())
        write_file(command.heat_map, encode_png(draw_heat_map(device, bake, verdicts, RenderCommand().background)));
    if (!std::ranges::all_of(verdicts, &ClipVerdict::passes))
        fail(Fault::limit,
             "the bake strays from the model by more than it promised. If the model has changed, bake it again; "
             "otherwise give the --anim, --cache, --range and --root-motion that it was made with.");
}

} // namespace wingbeat::cli
