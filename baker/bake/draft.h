#pragma once

#include "baker/bake/options.h"

#include <algorithm>

namespace wingbeat {

/// The options that a draft is really baked with. Any other bake's are unchanged.
inline BakeOptions as_drafted(BakeOptions options) {
    if (!options.draft)
        return options;
    const auto loosen = [](Accuracy& accuracy) {
        accuracy.max_error.value *= 10;
        accuracy.max_normal_error = std::min(4 * accuracy.max_normal_error, 180.0);
        accuracy.substeps = std::min(accuracy.substeps, 4);
    };
    loosen(options.each_clip.accuracy);
    for (ClipOverride& clip : options.overrides)
        loosen(clip.options.accuracy);
    options.blur.draft = true;
    options.flow = false;
    options.lods = 0;
    return options;
}

} // namespace wingbeat
