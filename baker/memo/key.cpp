#include "baker/memo/key.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace wingbeat {

std::string in_digits(Key key) {
    return fmt::format("{:016x}{:016x}", key.high, key.low);
}

Hasher::Hasher() {
    XXH3_state_t* fresh = XXH3_createState();
    if (!fresh)
        throw std::bad_alloc();
    state = std::shared_ptr<XXH3_state_t>(fresh, XXH3_freeState);
    XXH3_128bits_reset(fresh);
}

void Hasher::operator()(const void* bytes, std::size_t size) {
    XXH3_128bits_update(static_cast<XXH3_state_t*>(state.get()), bytes, size);
}

Key Hasher::key() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(static_cast<const XXH3_state_t*>(state.get()));
    return {hash.high64, hash.low64};
}

} // namespace wingbeat
