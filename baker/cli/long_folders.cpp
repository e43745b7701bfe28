// MinGW's C library cuts a folder's path at 260 characters, and then lists the current folder instead, so that
// std::filesystem::remove_all() never ends. These take the place of the three functions that std::filesystem uses.
#if defined(_WIN32) && defined(__MINGW32__)

#include <dirent.h>

#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <filesystem>

extern "C" _WDIR* _wopendir(const wchar_t* path) {
    std::error_code problem;
    const std::filesystem::file_status status = std::filesystem::status(path, problem);
    if (!std::filesystem::is_directory(status)) {
        errno = std::filesystem::exists(status) ? ENOTDIR : ENOENT;
        return nullptr;
    }
    auto* folder = static_cast<_WDIR*>(std::calloc(1, sizeof(_WDIR)));
    if (folder)
        folder->dd_handle = _wfindfirst((std::filesystem::path(path) / "*").c_str(), &folder->dd_dta);
    return folder;
}

extern "C" _wdirent* _wreaddir(_WDIR* folder) {
    const bool found =
        folder->dd_handle != -1 && (folder->dd_stat++ == 0 || _wfindnext(folder->dd_handle, &folder->dd_dta) == 0);
    errno = 0; // The end is no error.
    if (!found)
        return nullptr;
    std::wcscpy(folder->dd_dir.d_name, folder->dd_dta.name);
    return &folder->dd_dir;
}

extern "C" int _wclosedir(_WDIR* folder) {
    if (folder->dd_handle != -1)
        _findclose(folder->dd_handle);
    std::free(folder);
    return 0;
}

#endif
