#include "baker/bake/choose.h"
#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "baker/preview/part_colours.h"
#include "baker/preview/playback.h"
#include "baker/sample/sample.h"
#include "base/error.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat::cli {
namespace {

struct ObjText {
    fmt::memory_buffer text;
    std::size_t objects = 0;
    std::size_t vertices = 0;
    std::vector<std::string> groups; ///< For each mesh, or none.

    template <typename AnyMesh>
    void add(double time, std::span<const glm::vec4> positions, const std::vector<AnyMesh>& meshes) {
        const auto out = std::back_inserter(text);
        fmt::format_to(out, "o pose_{}_at_{}\n", objects++, time);
        for (const glm::vec4& position : positions)
            fmt::format_to(out, "v {} {} {}\n", position.x, position.y, position.z);
        for (std::size_t index = 0; index < meshes.size(); ++index) {
            if (!groups.empty() && (index == 0 || groups[index] != groups[index - 1]))
                fmt::format_to(out, "g {}\n", groups[index]);
            const std::vector<std::uint32_t>& indices = meshes[index].geometry.indices;
            const std::size_t first = vertices + 1;
            for (std::size_t i = 0; i < indices.size(); i += 3)
                fmt::format_to(out, "f {} {} {}\n", first + indices[i], first + indices[i + 1], first + indices[i + 2]);
            vertices += meshes[index].geometry.positions.size();
        }
    }
};

std::string only_clip(const std::vector<std::string>& wanted) {
    if (wanted.size() > 1)
        fail(Fault::usage, "--clip: pose plays one clip at a time. Name only one.");
    return wanted.empty() ? "0" : wanted[0];
}

[[noreturn]] void fail_as_no_wind() {
    fail(Fault::usage,
         "--wind and --wind-direction move a bake of wind. Make one with 'wingbeat wind', and pose that.");
}

void pose_model(const PoseCommand& command, const Session& session, ObjText& obj) {
    if (command.windy)
        fail_as_no_wind();
    std::vector<std::string> wanted = command.clips;
    const Scene scene = load_model(command.subject, command.motion, wanted);
    require_clips(scene);
    const Clip& clip = scene.clips[find_clip(scene.clips, only_clip(wanted))];
    print_warnings(session.terminal, scene.warnings);
    gpu::Device device(session.device);
    const HostSamples samples =
        sample_to_host({device, scene}, all_vertices(scene), command.times.size(),
                       [&](std::size_t i) { return clip.pose_at(std::clamp(command.times[i], 0.0, clip.duration)); });
    for (std::size_t i = 0; i < command.times.size(); ++i) {
        show_progress(session.terminal, "Posing", static_cast<double>(i) / static_cast<double>(command.times.size()));
        obj.add(command.times[i], std::span(samples.positions).subspan(i * samples.vertices, samples.vertices),
                scene.meshes);
    }
}

void pose_bake(const PoseCommand& command, const Session& session, ObjText& obj) {
    refuse_on_bake(command.motion);
    Bake files = read_bake(command.subject);
    if (command.windy && !files.wind)
        fail_as_no_wind();
    if (command.windy) // As `render` draws it.
        files = convert_bake(std::move(files), Engine::gltf);
    // Importing may turn the triangles over, and the answer is in glTF's axes.
    std::vector<BakedMesh> triangles(files.meshes.size());
    for (std::size_t mesh = 0; mesh < triangles.size(); ++mesh)
        triangles[mesh].geometry = {.positions = files.meshes[mesh].geometry.positions,
                                    .indices = files.meshes[mesh].geometry.indices};
    const Bake bake = as_imported(std::move(files));
    const Conventions engine = conventions_of(bake.engine);
    BakedClip clip = bake.clips[find_clip(bake.clips, only_clip(command.clips))];
    clip.loop = clip.loop && command.windy; // The shader then clamps the time.
    for (std::uint32_t mesh = 0; mesh < bake.meshes.size(); ++mesh) {
        const std::optional<std::size_t> part = part_holding(clip, mesh);
        obj.groups.push_back(part ? fmt::format("blur_{}", *part) : "body");
    }
    gpu::Device device(session.device);
    Stage stage = set_stage(device, bake);
    for (const double time : command.times) {
        show_progress(session.terminal, "Posing",
                      static_cast<double>(obj.objects) / static_cast<double>(command.times.size()));
        std::vector<glm::vec4> positions;
        if (command.windy)
            positions = play_wind(stage, clip, command.weather, time);
        else
            for (const PlayedVertex& vertex : play_vertices(stage, clip, time))
                positions.emplace_back(engine.axes * glm::vec3(vertex.position) / engine.units, 1);
        obj.add(time, positions, triangles);
    }
}

} // namespace

Usage usage_of(PoseCommand& command) {
    const auto read_times = [&](Text text) {
        command.times.clear();
        for (const std::string& time : split_list(text))
            command.times.push_back(parse_number(time, -1e12, 1e12));
    };
    Usage usage{.footer = "Example:\n  wingbeat pose out --clip hover --time 0,0.25,0.5 -o poses.obj"};
    usage.add({
        bake_argument("MODEL_OR_DIR", "A model, or a bake", command.subject),
        path_flag("-o,--output", "FILE.obj", "Gets one object for each time", command.output),
        {"--time", "T[,T...]", "Seconds from the clip's start, clamped to the clip; or the wind's clock [0]",
         read_times},
        {"--clip", "C", "A name, or an index from 0 [0]", [&](Text text) { command.clips.push_back(text); },
         Given::any_times},
    });
    for (Flag flag : weather_flags(command.weather)) {
        flag.read = [&command, read = flag.read](Text text) {
            read(text);
            command.windy = true;
        };
        usage.flags.push_back(flag);
    }
    return usage.add(motion_flags(command.motion));
}

void carry_out(const PoseCommand& command, const Session& session) {
    require_extension(command.output, {".obj"});
    ObjText obj;
    (names_bake(command.subject) ? pose_bake : pose_model)(command, session, obj);
    write_file(command.output, as_bytes({obj.text.data(), obj.text.size()}));
}

} // namespace wingbeat::cli
