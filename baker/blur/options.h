#pragma once

#include <cstddef>

namespace wingbeat {

enum class BlurTiers { both, volume, cards };

struct BlurOptions {
    BlurTiers tiers = BlurTiers::both;
    std::size_t bytes = std::size_t{1} << 20; ///< Of one clip's textures, anchors included.
    int card_columns = 32;
    bool draft = false; ///< Only a small volume, which is not fitted.
};

} // namespace wingbeat
