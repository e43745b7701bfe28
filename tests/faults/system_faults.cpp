// Stands between a process and the C and C++ libraries, to make them fail. See injection.h.

#include "tests/faults/injection.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <new>
#include <type_traits>
#include <utility>

using namespace wingbeat::test;

namespace {

Chances chances;

/// The function that ours hides.
template <typename Function>
Function* next(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// Only the bake's files count, and not the driver's cache or the log.
bool is_watched(std::string_view path) {
    const char* folder = std::getenv("FAULT_FOLDER");
    return folder && path.starts_with(folder);
}

std::array<char, PATH_MAX> path_of(int file) {
    std::array<char, PATH_MAX> link{}, path{};
    std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", file);
    [[maybe_unused]] const auto length = readlink(link.data(), path.data(), path.size() - 1);
    return path;
}

bool is_watched(int file) {
    return is_watched(path_of(file).data());
}

enum class Space { needed, freed };

/// Comes before each step that changes a file, and says whether the step may go ahead.
template <typename File>
bool step(File file, Space space) {
    if (!is_watched(file))
        return true;
    for (const auto& [kind, signal] :
         {std::pair("kill", SIGKILL), {"interrupt", SIGINT}, {"terminate", SIGTERM}, {"stop", SIGSTOP}})
        if (fault_is(kind) && chances.strikes())
            std::raise(signal);
    const bool writes_bytes = std::is_integral_v<File> && space == Space::needed;
    if (const rlimit bytes{2000, 2000}; fault_is("file-limit") && writes_bytes && chances.strikes())
        setrlimit(RLIMIT_FSIZE, &bytes);
    static std::atomic<bool> full = false;
    if (fault_is("full-disk") && space == Space::needed && (full || chances.strikes())) {
        full = true;
        errno = ENOSPC;
        return false;
    }
    return true;
}

/// The library that holds `code`. It is empty for the executable.
std::string_view library_of(void* code) {
    dl_find_object found{};
    return _dl_find_object(code, &found) == 0 ? found.dlfo_link_map->l_name : "unknown";
}

bool allocation_fails(void* caller) {
    static const bool anywhere = fault_is("allocation"), in_threads = fault_is("allocation-in-thread"),
                      in_compiler = fault_is("allocation-in-compiler");
    // The handler is set as main() starts. Before that, a process has nothing to lose and no way to report.
    if (!std::get_new_handler())
        return false;
    if (in_compiler)
        return library_of(caller).find("libLLVM") != std::string_view::npos && chances.strikes();
    return (anywhere || (in_threads && gettid() != getpid())) && library_of(caller).empty() && chances.strikes();
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved ones.
extern "C" {

ssize_t write(int file, const void* bytes, size_t size) {
    return step(file, Space::needed) ? next<decltype(write)>("write")(file, bytes, size) : -1;
}

ssize_t writev(int file, const iovec* parts, int count) {
    return step(file, Space::needed) ? next<decltype(writev)>("writev")(file, parts, count) : -1;
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
    return step(file, Space::needed) ? next<decltype(pwrite)>("pwrite")(file, bytes, size, offset) : -1;
}

FILE* fopen64(const char* path, const char* mode) {
    return mode[0] == 'r' || step(path, Space::needed) ? next<FILE*(const char*, const char*)>("fopen64")(path, mode)
                                                       : nullptr;
}

int mkdir(const char* path, mode_t mode) noexcept {
    return step(path, Space::needed) ? next<int(const char*, mode_t)>("mkdir")(path, mode) : -1;
}

int fsync(int file) {
    if (fault_is("trace") && is_watched(file))
        std::fprintf(stderr, "[flush %s]\n", path_of(file).data());
    return step(file, Space::needed) ? next<decltype(fsync)>("fsync")(file) : -1;
}

int rename(const char* from, const char* to) noexcept {
    if (fault_is("trace") && is_watched(to))
        std::fprintf(stderr, "[rename %s]\n", to);
    return step(to, Space::needed) ? next<int(const char*, const char*)>("rename")(from, to) : -1;
}

int remove(const char* path) noexcept {
    return step(path, Space::freed) ? next<int(const char*)>("remove")(path) : -1;
}

int unlink(const char* path) noexcept {
    return step(path, Space::freed) ? next<int(const char*)>("unlink")(path) : -1;
}

int unlinkat(int folder, const char* name, int flags) noexcept {
    return step(folder, Space::freed) ? next<int(int, const char*, int)>("unlinkat")(folder, name, flags) : -1;
}

int pthread_create(pthread_t* thread, const pthread_attr_t* settings, void* (*body)(void*), void* argument) noexcept {
    // The C++ library starts ours. The driver's are its own affair.
    Dl_info caller{};
    if (fault_is("thread") && dladdr(__builtin_return_address(0), &caller) &&
        std::string_view(caller.dli_fname).find("libstdc++") != std::string_view::npos && chances.strikes())
        return EAGAIN;
    return next<int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*)>("pthread_create")(thread, settings,
                                                                                                   body, argument);
}

} // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

void* operator new(std::size_t size) {
    if (allocation_fails(__builtin_return_address(0))) {
        std::get_new_handler()();
        throw std::bad_alloc();
    }
    static auto* const real = next<void*(std::size_t)>("_Znwm");
    return real(size);
}
