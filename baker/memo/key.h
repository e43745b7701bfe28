#pragma once

#include "baker/memo/packing.h"

#include <memory>

namespace wingbeat {

/// 128 bits of a hash.
struct Key {
    std::uint64_t high = 0, low = 0;

    bool operator==(const Key&) const = default;
    bool operator<(const Key& other) const { return std::tie(high, low) < std::tie(other.high, other.low); }
};

std::string in_digits(Key key);

/// The key of all the bytes that it is given.
class Hasher {
public:
    Hasher();
    void operator()(const void* bytes, std::size_t size);
    Key key() const;

private:
    std::shared_ptr<void> state;
};

template <typename... Values>
Key key_of(const Values&... values) {
    Hasher hasher;
    (pack(hasher, values), ...);
    return hasher.key();
}

} // namespace wingbeat
