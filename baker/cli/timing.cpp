#include "baker/cli/timing.h"

#include "baker/bake/choose.h"
#include "baker/cook/values.h"
#include "base/error.h"

namespace wingbeat::cli {

std::vector<Flag> timing_flags(Timing& timing, Text default_shutter) {
    return {
        {"--clip", "C", "A name, or an index from 0 [0]", [&](Text text) { timing.clip = text; }},
        {"--beat-rate", "N", "Plays the clip at this many beats or turns a second [as authored]",
         [&](Text text) { timing.beat_rate = parse_number(text, 0.001, 10000); }},
        {"--fps", "N", "The camera's frame rate [60]", [&](Text text) { timing.fps = parse_number(text, 0.1, 1000); }},
        {"--shutter", "SECONDS",
         fmt::format("How long it is open [{}; half a frame with --beat-rate or --fps]", default_shutter),
         [&](Text text) { timing.shutter = parse_number(text, 0, 1e4); }},
    };
}

double apply_timing(const Timing& timing, Bake& bake, Shot& shot) {
    shot.clip = find_clip(bake.clips, timing.clip);
    BakedClip& clip = bake.clips[shot.clip];
    double speed = 1;
    if (timing.beat_rate) {
        if (clip.blur.empty())
            fail(Fault::usage,
                 "--beat-rate: nothing beats in clip '{}'. Bake it with --blur auto, or name its wings with "
                 "--blur PART.",
                 clip.name);
        speed = *timing.beat_rate * clip.blur.front().period;
        clip.loop = true;
    }
    shot.shutter = speed * timing.shutter.value_or(timing.beat_rate || timing.fps ? 0.5 / timing.frame_rate() : 0);
    return speed;
}

} // namespace wingbeat::cli
