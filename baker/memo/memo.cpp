#include "baker/memo/memo.h"

#include <mutex>

namespace wingbeat {
namespace {

/// Steps run side by side. Each holds this for a moment, so one serves all memos.
std::mutex memos_in_use;

} // namespace

const Bytes* look_up(Memo& memo, Key key) {
    const std::lock_guard lock(memos_in_use);
    if (auto entry = memo.earlier.extract(key)) {
        memo.bytes += entry.mapped().size();
        memo.used.insert(std::move(entry));
    }
    const auto found = memo.used.find(key);
    return found == memo.used.end() ? nullptr : &found->second;
}

bool has_room(const Memo& memo, std::size_t bytes) {
    constexpr std::size_t most_of_one = std::size_t{4} << 20, most_of_large = std::size_t{48} << 20, small = 16 << 10;
    const std::lock_guard lock(memos_in_use);
    return bytes <= small || (bytes <= most_of_one && memo.bytes + bytes <= most_of_large);
}

void keep(Memo& memo, Key key, Bytes result) {
    if (!has_room(memo, result.size()))
        return;
    result.shrink_to_fit();
    const std::lock_guard lock(memos_in_use);
    memo.bytes += result.size();
    memo.used.emplace(key, std::move(result));
}

Bytes write_memo(Memo memo) {
    Bytes bytes;
    bytes.reserve(memo.bytes + (sizeof(Key) + sizeof(std::size_t)) * memo.used.size());
    for (; !memo.used.empty(); memo.used.erase(memo.used.begin())) {
        const Bytes entry = packed(*memo.used.begin());
        bytes.insert(bytes.end(), entry.begin(), entry.end());
    }
    return bytes;
}

Memo read_memo(std::span<const std::uint8_t> bytes) {
    Memo memo;
    while (!bytes.empty()) {
        std::pair<Key, Bytes> entry;
        unpack(bytes, entry);
        memo.earlier.insert(std::move(entry));
    }
    return memo;
}

} // namespace wingbeat
