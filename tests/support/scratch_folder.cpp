#include "tests/support/scratch_folder.h"

#include <random>
#include <string>

namespace wingbeat::test {

ScratchFolder::ScratchFolder() {
    do
        path = std::filesystem::temp_directory_path() / ("wingbeat-test-" + std::to_string(std::random_device()()));
    while (!std::filesystem::create_directory(path));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

} // namespace wingbeat::test
