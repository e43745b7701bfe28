#pragma once

#include "baker/memo/key.h"

#include <map>

namespace wingbeat {

/// The results of a bake's slow steps, each under the key of all that it depends on.
struct Memo {
    std::map<Key, Bytes> earlier; ///< Of the last bake, and not asked for yet.
    std::map<Key, Bytes> used;
    std::size_t bytes = 0; ///< Of those used.
};

/// Null if it is not there.
const Bytes* look_up(Memo& memo, Key key);

/// Whether a result of this size would be kept. A memo must not set a bake's memory.
bool has_room(const Memo& memo, std::size_t bytes);

void keep(Memo& memo, Key key, Bytes result);

/// What `make()` gave for this key before, or else what it gives now.
template <typename Make>
auto recall(Memo& memo, Key key, Make make) {
    decltype(make()) result{};
    if (const Bytes* known = look_up(memo, key)) {
        std::span<const std::uint8_t> bytes = *known;
        unpack(bytes, result);
    } else {
        result = make();
        keep(memo, key, packed(result));
    }
    return result;
}

/// What was used, as bytes from which read_memo() makes the next bake's memo.
Bytes write_memo(Memo memo);
Memo read_memo(std::span<const std::uint8_t> bytes);

} // namespace wingbeat
