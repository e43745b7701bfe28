#pragma once

#include "base/error.h"
#include "tests/support/catch.h"

namespace wingbeat::test {

/// Whether `action` fails with this fault and a message that holds `words`.
template <typename Action>
bool fails_with(Fault fault, std::string_view words, Action action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.fault == fault && std::string_view(error.what()).find(words) != std::string_view::npos)
            return true;
        UNSCOPED_INFO("failed in another way, with exit code " << static_cast<int>(error.fault) << ": "
                                                               << error.what());
    }
    return false;
}

} // namespace wingbeat::test
