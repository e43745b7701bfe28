#include "baker/cli/commands.h"
#include "baker/cli/describe.h"
#include "formats/bake_folder.h"
#include "formats/units.h"

namespace wingbeat::cli {

void carry_out(const BakeCommand& command, const Session& session) {
    Terminal& terminal = session.terminal;
    const auto start = std::chrono::steady_clock::now();
    const auto progress = [&](std::string_view stage, double share) { show_progress(terminal, stage, share); };

    BakeOptions options = command.options;
    Scene scene = load_model(command.model, command.motion, options.clips);
    // Like a named clip, a range is baked even if nothing moves in it.
    if (!command.motion.ranges.empty() && options.clips.empty())
        for (std::size_t clip = 0; clip < scene.clips.size(); ++clip)
            options.clips.push_back(std::to_string(clip));
    check_output_folder(command.output);
    gpu::Device device(session.device);
    const auto [bake, warnings] = bake_scene(device, std::move(scene), options, progress);
    const auto on_disk = write_bake(command.output, bake, [&](double share) { progress("Writing", share); });

    std::size_t vertices = 0;
    for (const Page& page : bake.pages)
        vertices += page.slots;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    print_warnings(terminal, warnings);
    print(terminal, fmt::format("Baked {} into {}: {}, {}\n{}{} of textures, {} on disk, in {:.1f} s on {}\n",
                                to_utf8(command.model.filename()), to_utf8(command.output),
                                count_of(vertices, "vertex", "vertices"), count_of(bake.clips.size(), "clip"),
                                describe_clips(bake), format_bytes(texture_bytes(bake)), format_bytes(on_disk),
                                elapsed.count(), device.name));
}

} // namespace wingbeat::cli
