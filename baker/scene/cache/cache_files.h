#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Opens a .pc2, an .mdd, or a Maya cache by any of its .xml, .mc or .mcx, and lists its files in `sources`.
/// A .pc2 counts in frames at `frame_rate`. Of a Maya cache's channels of positions, `channels` choose one.
PointCache open_cache(const std::filesystem::path& file, double frame_rate, std::span<const std::string> channels,
                      Sources& sources);

} // namespace wingbeat
