#include "baker/memo/cache_folder.h"

#include "base/error.h"

#include <algorithm>
#include <cstdlib>
#include <random>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

constexpr const char* cached_extension = ".wingbeat-cache";

fs::path path_from_environment(const char* name) {
    const char* value = std::getenv(name);
    return from_utf8(value ? value : "");
}

/// Only our own files count, as the folder may be one that the user named.
void remove_oldest(const fs::path& folder, std::uintmax_t most_bytes) {
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (entry.path().extension() == cached_extension)
            files.emplace_back(entry.last_write_time(), entry.file_size(), entry.path());
    std::ranges::sort(files, std::greater());
    constexpr std::uintmax_t least_counted = 256 << 10; // So that small files do not pile up in their thousands.
    std::uintmax_t bytes = 0;
    for (const auto& [time, size, path] : files)
        if (bytes += std::max(size, least_counted); bytes > most_bytes)
            fs::remove(path);
}

} // namespace

fs::path user_cache_folder() {
    if (fs::path named = path_from_environment("WINGBEAT_CACHE"); !named.empty())
        return named == "off" ? fs::path() : named;
#ifdef _WIN32
    const fs::path caches = path_from_environment("LOCALAPPDATA");
#else
    fs::path caches = path_from_environment("XDG_CACHE_HOME");
    if (!caches.is_absolute())
        caches = path_from_environment("HOME") / ".cache";
#endif
    return caches.is_absolute() ? caches / "wingbeat" : fs::path();
}

Bytes read_cached(const fs::path& folder, Key name, Key tag) {
    try {
        Bytes bytes = folder.empty() ? Bytes() : read_file(folder / (in_digits(name) + cached_extension));
        if (bytes.size() < sizeof(Key))
            return {};
        const Bytes check(bytes.end() - sizeof(Key), bytes.end());
        bytes.resize(bytes.size() - sizeof(Key));
        if (check == packed(key_of(tag, bytes)))
            return bytes;
        return {};
    } catch (const Error&) {
        return {};
    }
}

void write_cached(const fs::path& folder, Key name, Key tag, Bytes contents, std::uintmax_t most_bytes) {
    if (folder.empty())
        return;
    const Bytes check = packed(key_of(tag, contents));
    contents.insert(contents.end(), check.begin(), check.end());
    const fs::path partial = folder / fmt::format("partial-{:x}{}", std::random_device()(), cached_extension);
    try {
        fs::create_directories(folder);
        write_file(partial, contents);
        fs::rename(partial, folder / (in_digits(name) + cached_extension));
        remove_oldest(folder, most_bytes);
    } catch (const std::runtime_error&) {
        std::error_code ignored;
        fs::remove(partial, ignored);
    }
}

} // namespace wingbeat
