#include "baker/cli/run.h"
#include "base/current_error.h"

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
    return wingbeat::cli::run({argv + 1, argv + argc}, terminal, {}, argv[0]);
}
