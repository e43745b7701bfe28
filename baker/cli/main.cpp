#include "baker/cli/arguments.h"
#include "baker/cli/console.h"
#include "baker/cli/run.h"
#include "baker/memo/cache_folder.h"
#include "base/current_error.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace {

void leave_out_of_memory(int /*signal*/) {
    using namespace std::string_view_literals;
    for (const std::string_view text : {"wingbeat: error: "sv, wingbeat::out_of_memory, "\n"sv})
        [[maybe_unused]] const auto written = write(2, text.data(), static_cast<unsigned>(text.size()));
    std::_Exit(static_cast<int>(wingbeat::Fault::limit));
}

/// Not every library survives std::bad_alloc: the JSON one allocates in destructors, and can leave a value half made.
/// So a crash after a failed allocation is reported as that.
void on_failed_allocation() {
    for (const int crash : {SIGABRT, SIGSEGV})
        std::signal(crash, leave_out_of_memory);
    throw std::bad_alloc();
}

} // namespace

int main(int argc, char** argv) {
    std::set_new_handler(on_failed_allocation);
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file past the size limit is then a failed write like any other.
#endif
    wingbeat::cli::catch_interrupts();
    wingbeat::cli::Terminal terminal{std::cout, std::cerr, isatty(fileno(stderr)) != 0,
                                     isatty(fileno(stdin)) != 0 ? &std::cin : nullptr};
    const wingbeat::cli::Utf8Console console;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const int code = wingbeat::cli::run(arguments, terminal, {.cache_folder = wingbeat::user_cache_folder()}, argv[0]);
    // A build step may have a hidden console of its own, and must never wait. It always names a command.
    const bool by_hand =
        std::ranges::all_of(arguments, wingbeat::cli::names_file) && terminal.interactive && terminal.answers;
    if (by_hand && (code != 0 || terminal.warned) && !wingbeat::cli::was_interrupted() &&
        wingbeat::cli::window_closes_at_exit()) {
        std::cerr << "\nPress Enter to close this window." << std::flush;
        std::cin.get();
    }
    return code;
}
