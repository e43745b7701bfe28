#include "base/flush.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace wingbeat {
namespace {

#ifdef _WIN32
std::error_code try_flush(const std::filesystem::path& path) {
    // The last flag lets it open a folder.
    const HANDLE handle =
        CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return {};
    const DWORD problem = FlushFileBuffers(handle) ? ERROR_SUCCESS : GetLastError();
    CloseHandle(handle);
    const bool unable = problem == ERROR_INVALID_FUNCTION || problem == ERROR_NOT_SUPPORTED ||
                        problem == ERROR_ACCESS_DENIED || problem == ERROR_INVALID_HANDLE;
    return {unable ? 0 : static_cast<int>(problem), std::system_category()};
}
#else
std::error_code try_flush(const std::filesystem::path& path) {
    const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (handle < 0)
        return {};
#ifdef __APPLE__
    // Its fsync() leaves the bytes in the drive's cache.
    const int problem = fcntl(handle, F_FULLFSYNC) == 0 || fsync(handle) == 0 ? 0 : errno;
#else
    const int problem = fsync(handle) == 0 ? 0 : errno;
#endif
    close(handle);
    return {problem == EINVAL || problem == ENOTSUP ? 0 : problem, std::generic_category()};
}
#endif

} // namespace

void flush_to_disk(const std::filesystem::path& path) {
    if (const std::error_code problem = try_flush(path))
        throw std::filesystem::filesystem_error("cannot flush", path, problem);
}

} // namespace wingbeat
