#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace wingbeat {

/// Whose problem a failure is. The values are the command's exit codes.
enum class Fault { limit = 1, usage = 2, input = 3, device = 4, output = 5, interrupted = 130 };

/// Anything that a file, an option or a device can cause. The message names the cause and the fix.
struct Error : std::runtime_error {
    Error(Fault kind, const std::string& message) : std::runtime_error(message), fault(kind) {}
    Fault fault;
};

template <typename... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> message, Args&&... args) {
    throw Error(fault, fmt::format(message, std::forward<Args>(args)...));
}

} // namespace wingbeat
