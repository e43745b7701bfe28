#pragma once

#include <chrono>
#include <iosfwd>
#include <string>
#include <vector>

namespace wingbeat::cli {

/// Results go to `out`; warnings, errors and progress to `errors`.
struct Terminal {
    std::ostream& out;
    std::ostream& errors;
    bool interactive = false;
    std::istream* answers = nullptr; ///< Null unless someone can type them.

    bool warned = false;
    std::size_t progress_width = 0;
    std::chrono::steady_clock::time_point progress_time = std::chrono::steady_clock::now();
};

/// From now on Ctrl-C or SIGTERM makes the next show_progress() fail with Fault::interrupted. A second one ends the
/// process.
void catch_interrupts();

bool was_interrupted();

/// Rewrites one line on an interactive terminal, and is silent otherwise.
void show_progress(Terminal& terminal, std::string_view stage, double fraction);

void clear_progress(Terminal& terminal);

void print(Terminal& terminal, std::string_view text);
void print_warnings(Terminal& terminal, const std::vector<std::string>& warnings);
void print_error(Terminal& terminal, std::string_view message);

} // namespace wingbeat::cli
