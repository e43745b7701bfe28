#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "baker/preview/flipbook.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"

#include <fmt/format.h>

namespace wingbeat::cli {

Usage usage_of(FlipbookCommand& command) {
    Flipbook& book = command.book;
    Usage usage{.footer = "Example:\n  wingbeat flipbook out -o sprites.png --views 16 --rings 3 --frames 4"};
    usage.add({
        bake_argument("DIR", "A bake", command.bake),
        path_flag("-o,--output", "FILE.png", "The atlas; its layout goes in FILE.flipbook.json", command.output),
        {"--views", "N", "Views around the model [8]", [&](Text text) { book.views = parse_count(text, 1, 64); }},
        {"--rings", "N", "Rings of views from below to above; one is level [1]",
         [&](Text text) { book.rings = parse_count(text, 1, 16); }},
        {"--frames", "N", "Frames over the clip [8]", [&](Text text) { book.frames = parse_count(text, 1, 1024); }},
    });
    return usage.add(timing_flags(command.timing, "one beat")).add(picture_flags(command.shot));
}

void carry_out(const FlipbookCommand& command, const Session& session) {
    require_extension(command.output, {".png"});
    Bake bake = convert_bake(read_bake(command.bake), Engine::gltf);
    Shot shot = command.shot;
    const Timing& timing = command.timing;
    apply_timing(timing, bake, shot);
    if (!timing.shutter && !timing.beat_rate && !timing.fps)
        for (const BlurPart& part : bake.clips[shot.clip].blur)
            shot.shutter = std::max<double>(shot.shutter, part.period);

    gpu::Device device(session.device);
    Stage stage = set_stage(device, bake);
    const Flipbook book = render_flipbook(
        stage, shot, command.book, [&](double fraction) { show_progress(session.terminal, "Rendering", fraction); });
    write_flipbook(command.output, book);
    print(session.terminal, fmt::format("Wrote {} sprites as {} x {} pixels, with a .flipbook.json beside them\n",
                                        book.rings * book.views * book.frames, book.atlas.width, book.atlas.height));
}

} // namespace wingbeat::cli
