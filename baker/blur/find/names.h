#pragma once

#include <string_view>

namespace wingbeat {

/// What the words in an artist's name for something say that it is.
struct Meaning {
    bool wing = false;
    bool rotor = false;
    bool other_part = false; ///< A leg, a tail, a fin, a wheel and so on.
    bool flight = false;     ///< Flying, or something that flies.
    bool water = false;      ///< Swimming, or something that swims.
};

/// Reads "Bip01_LeftWing2" as bip, left and wing.
Meaning meaning_of(std::string_view name);

} // namespace wingbeat
