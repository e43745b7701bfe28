#include "baker/cli/import_guard.h"

#include "baker/cli/terminal.h"
#include "base/error.h"
#include "base/files.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <future>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace wingbeat::cli {
namespace {

/// Made beforehand, since a signal handler may not allocate.
std::string_view crash_message;

[[noreturn]] void leave(Fault fault, std::string_view message) {
    [[maybe_unused]] const auto written = write(2, message.data(), static_cast<unsigned>(message.size()));
    std::_Exit(static_cast<int>(fault));
}

void on_crash(int /*signal*/) {
    leave(Fault::input, crash_message);
}

/// While it lives, a crash goes to on_crash.
class CrashTrap {
public:
    CrashTrap(const CrashTrap&) = delete;
    CrashTrap& operator=(const CrashTrap&) = delete;

#ifdef _WIN32
    CrashTrap() {
        for (std::size_t i = 0; i < signals.size(); ++i)
            previous[i] = std::signal(signals[i], on_crash);
    }

    ~CrashTrap() {
        for (std::size_t i = 0; i < signals.size(); ++i)
            std::signal(signals[i], previous[i]);
    }

private:
    static constexpr std::array signals{SIGSEGV, SIGABRT, SIGFPE, SIGILL};
    std::array<void (*)(int), signals.size()> previous{};
#else
    CrashTrap() {
        stack_t own{};
        own.ss_sp = stack.data();
        own.ss_size = stack.size();
        sigaltstack(&own, &previous_stack);
        Action action{};
        action.sa_handler = on_crash;
        action.sa_flags = SA_ONSTACK;
        for (std::size_t i = 0; i < signals.size(); ++i)
            sigaction(signals[i], &action, &previous[i]);
    }

    ~CrashTrap() {
        for (std::size_t i = 0; i < signals.size(); ++i)
            sigaction(signals[i], &previous[i], nullptr);
        sigaltstack(&previous_stack, nullptr);
    }

private:
    using Action = struct sigaction;
    static constexpr std::array signals{SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
    std::array<Action, signals.size()> previous{};
    std::vector<char> stack = std::vector<char>(1 << 18); ///< Endless recursion leaves the handler no other.
    stack_t previous_stack{};
#endif
};

/// Counts ticks rather than reading a clock, so that time spent suspended does not count.
void watch(const std::future<void>& finished, std::chrono::seconds limit, std::string_view message) {
    constexpr std::chrono::milliseconds tick(50);
    for (auto ticks = limit / tick; finished.wait_for(tick) == std::future_status::timeout; --ticks) {
        if (was_interrupted())
            leave(Fault::interrupted, "wingbeat: error: interrupted.\n");
        if (ticks <= 0)
            leave(Fault::input, message);
    }
}

std::uintmax_t size_or_zero(const std::filesystem::path& file) {
    std::error_code unreadable;
    const std::uintmax_t size = std::filesystem::file_size(file, unreadable);
    return unreadable ? 0 : size;
}

} // namespace

std::chrono::seconds import_time_limit(const std::filesystem::path& file) {
    // A .gltf keeps its bulk beside it.
    const std::uintmax_t bytes =
        size_or_zero(file) + size_or_zero(std::filesystem::path(file).replace_extension(".bin"));
    return std::chrono::seconds(60 + 5 * (bytes >> 20));
}

void guard_import(const std::filesystem::path& file, std::chrono::seconds limit, const std::function<void()>& read) {
    const auto message = [&](std::string_view evidence) {
        return fmt::format(
            "wingbeat: error: cannot import '{}': {}, so the file is probably damaged. Copy or export it again.\n",
            to_utf8(file), evidence);
    };
    const std::string crashed = message("its reader crashed");
    const std::string hung = message(fmt::format("its reader is still busy after {} s", limit.count()));
    crash_message = crashed;
    const CrashTrap trap;

    // However `read` ends, the promise goes first and wakes the watchdog, whose future then waits for it.
    std::future<void> watchdog;
    std::promise<void> running;
    watchdog = std::async(std::launch::async, [&, finished = running.get_future()] { watch(finished, limit, hung); });
    read();
}

} // namespace wingbeat::cli
