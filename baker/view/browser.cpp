#include "baker/view/browser.h"

#ifdef _WIN32
#include <windows.h>
// This needs the types above.
#include <shellapi.h>
#else
#include <spawn.h>

#include <array>
extern "C" char** environ;
#endif

namespace wingbeat {

bool open_in_browser(const std::filesystem::path& page) {
    // An absolute path cannot be taken for an option or a URL.
    auto path = std::filesystem::absolute(page).native();
#ifdef _WIN32
    constexpr INT_PTR last_error_code = 32;
    return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", path.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
           last_error_code;
#else
#ifdef __APPLE__
    std::string opener = "open";
#else
    std::string opener = "xdg-open";
#endif
    const std::array<char*, 3> arguments = {opener.data(), path.data(), nullptr};
    pid_t child = 0;
    return posix_spawnp(&child, opener.c_str(), nullptr, nullptr, arguments.data(), environ) == 0;
#endif
}

} // namespace wingbeat
