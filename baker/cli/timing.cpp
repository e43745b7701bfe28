#include "baker/cli/timing.h"

#include "baker/bake/choose.h"
#include "formats/error.h"

namespace wingbeat::cli {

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
