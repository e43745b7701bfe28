#pragma once

// What the preloaded libraries share. FAULT names a kind of fault, and FAULT_AT the chance of it, counted from 1, at
// which it strikes. Standard error gets "[struck]" then, and "[chances N]" as the process ends.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace wingbeat::test {

inline bool fault_is(std::string_view kind) {
    const char* chosen = std::getenv("FAULT");
    return chosen && kind == chosen;
}

struct Chances {
    std::atomic<long> count = 0;

    ~Chances() {
        if (count > 0)
            std::fprintf(stderr, "[chances %ld]\n", count.load());
    }

    /// Counts one, and says whether it is the one.
    bool strikes() {
        const char* chosen = std::getenv("FAULT_AT");
        if (++count != (chosen ? std::atol(chosen) : 0))
            return false;
        std::fputs("[struck]\n", stderr);
        return true;
    }
};

} // namespace wingbeat::test
