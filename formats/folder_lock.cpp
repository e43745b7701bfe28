#include "formats/folder_lock.h"

#include "formats/commit_folder.h"

#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

// acquire() waits for the lock, and returns -1 with the reason if the file cannot be made or locked.

#ifdef _WIN32
std::intptr_t acquire(const fs::path& file, std::error_code& problem) {
    for (;; Sleep(10)) {
        const HANDLE handle =
            CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
        if (handle != INVALID_HANDLE_VALUE)
            return reinterpret_cast<std::intptr_t>(handle);
        problem.assign(static_cast<int>(GetLastError()), std::system_category());
        if (problem.value() != ERROR_SHARING_VIOLATION)
            return -1;
    }
}

void release(const fs::path& /*file*/, std::intptr_t handle) {
    CloseHandle(reinterpret_cast<HANDLE>(handle));
}
#else
std::intptr_t acquire(const fs::path& file, std::error_code& problem) {
    for (;;) {
        const int handle = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (handle < 0 || flock(handle, LOCK_EX) != 0) {
            problem.assign(errno, std::generic_category());
            if (handle >= 0)
                close(handle);
            if (problem == std::errc::interrupted)
                continue;
            return -1;
        }
        // The last holder removed the file that we waited on, and only the one at this name counts.
        struct stat held = {}, named = {};
        if (fstat(handle, &held) == 0 && stat(file.c_str(), &named) == 0 && held.st_ino == named.st_ino)
            return handle;
        close(handle);
    }
}

void release(const fs::path& file, std::intptr_t handle) {
    unlink(file.c_str());
    close(static_cast<int>(handle));
}
#endif

} // namespace

FolderLock::FolderLock(const fs::path& folder) : file(lock_file(folder)) {
    for (fs::path parent = folder; parent.has_relative_path() && !fs::exists(fs::symlink_status(parent));
         parent = parent.parent_path())
        made.push_back(parent);
    // Until the lock's file is in it, a neighbour on its way out may remove an empty folder from under us.
    std::error_code problem;
    for (int attempt = 0; attempt < 100; ++attempt) {
        fs::create_directories(folder, problem);
        handle = problem ? -1 : acquire(file, problem);
        if (handle != -1)
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    remove_made();
    throw fs::filesystem_error("cannot lock", folder, problem);
}

FolderLock::~FolderLock() {
    release(file, handle);
    remove_made();
}

void FolderLock::remove_made() const {
    std::error_code not_empty;
    for (const fs::path& folder : made)
        fs::remove(folder, not_empty);
}

} // namespace wingbeat
