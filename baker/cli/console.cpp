#include "baker/cli/console.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace wingbeat::cli {

#ifdef _WIN32
Utf8Console::Utf8Console() : previous(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
}

Utf8Console::~Utf8Console() {
    SetConsoleOutputCP(previous);
}

bool window_closes_at_exit() {
    DWORD process = 0;
    return GetConsoleProcessList(&process, 1) == 1;
}
#else
Utf8Console::Utf8Console() = default;
Utf8Console::~Utf8Console() = default;

bool window_closes_at_exit() {
    return false;
}
#endif

} // namespace wingbeat::cli
