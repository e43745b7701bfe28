#include "tests/faults/folders.h"

#include "base/files.h"

#include <cstdlib>

namespace wingbeat::test {

namespace fs = std::filesystem;

Contents contents_of(const fs::path& folder) {
    Contents contents;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        contents[entry.path().lexically_relative(folder).generic_string()] =
            entry.is_regular_file() ? read_text(entry.path()) : "";
    return contents;
}

void copy_folder(const fs::path& from, const fs::path& to) {
    fs::remove_all(to);
    fs::copy(from, to, fs::copy_options::recursive);
}

std::string read_text(const fs::path& file) {
    const Bytes bytes = read_file(file);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

int trials(int usual) {
    const char* factor = std::getenv("WINGBEAT_TRIALS");
    return usual * (factor ? std::stoi(factor) : 1);
}

} // namespace wingbeat::test
