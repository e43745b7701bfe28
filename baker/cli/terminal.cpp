#include "baker/cli/terminal.h"

#include "base/error.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ostream>

namespace wingbeat::cli {
namespace {

std::atomic<bool> interrupted = false;

/// A model's names must not steer the terminal.
std::string printable(std::string_view text) {
    std::string shown(text);
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, '?');
    return shown;
}

} // namespace

void clear_progress(Terminal& terminal) {
    if (terminal.progress_width > 0)
        terminal.errors << '\r' << std::string(terminal.progress_width, ' ') << '\r' << std::flush;
    terminal.progress_width = 0;
}

void catch_interrupts() {
    for (const int request : {SIGINT, SIGTERM})
        std::signal(request, [](int received) {
            interrupted = true;
            std::signal(received, SIG_DFL);
        });
}

bool was_interrupted() {
    return interrupted;
}

void show_progress(Terminal& terminal, std::string_view stage, double fraction) {
    if (interrupted)
        fail(Fault::interrupted, "interrupted.");
    const auto now = std::chrono::steady_clock::now();
    if (!terminal.interactive || now - terminal.progress_time < std::chrono::milliseconds(100))
        return;
    terminal.progress_time = now;
    clear_progress(terminal);
    const std::string line = fmt::format("{:3.0f}% {:.70}", 100 * fraction, printable(stage));
    terminal.progress_width = line.size();
    terminal.errors << line << std::flush;
}

void print(Terminal& terminal, std::string_view text) {
    clear_progress(terminal);
    terminal.out << printable(text) << std::flush;
}

void print_warnings(Terminal& terminal, const std::vector<std::string>& warnings) {
    clear_progress(terminal);
    terminal.warned = terminal.warned || !warnings.empty();
    for (const std::string& warning : warnings)
        terminal.errors << "wingbeat: warning: " << printable(warning) << '\n';
}

void print_error(Terminal& terminal, std::string_view message) {
    clear_progress(terminal);
    terminal.errors << "wingbeat: error: " << printable(message) << '\n';
}

} // namespace wingbeat::cli
