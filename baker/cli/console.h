#pragma once

// What Windows' console needs. Elsewhere these do nothing.

namespace wingbeat::cli {

/// While it lives, the console shows UTF-8.
class Utf8Console {
public:
    Utf8Console();
    ~Utf8Console(); // NOLINT(performance-trivially-destructible): on Windows it has work to do.
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;

private:
    [[maybe_unused]] unsigned previous = 0;
};

/// Whether the window was opened for this process alone, as by a drop or a double click, and will close with it.
bool window_closes_at_exit();

} // namespace wingbeat::cli
