#pragma once

#include "tests/support/scratch_folder.h"

#include <string>
#include <vector>

namespace wingbeat::test {

using Words = std::vector<std::string>;

struct Ending {
    int code = 0; ///< The exit code, or minus the signal that ended it.
    std::string out;
    std::string errors;
};

/// A running command, which is killed if it outlives this.
class Child {
public:
    explicit Child(Words words);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Waits until it ends or is stopped.
    Ending wait();
    void kill() const;

    /// Waits until it has a file open, or has ended.
    void wait_until_it_opens(const std::filesystem::path& file) const;

private:
    ScratchFolder logs;
    int id = 0;
};

} // namespace wingbeat::test
