#include "baker/cook/process.h"

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern "C" char** environ;
#endif

namespace wingbeat {

std::optional<int> run_process(std::vector<std::string> words) {
    const std::string program = words[0];
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
#ifdef _WIN32
        word = '"' + word + '"'; // They are joined as they are, and no path holds a quote.
#endif
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
#ifdef _WIN32
    const auto status = static_cast<int>(_spawnvp(_P_WAIT, program.c_str(), arguments.data()));
    return status == -1 ? std::nullopt : std::optional(status);
#else
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0 ||
        waitpid(child, &status, 0) != child)
        return std::nullopt;
    return status;
#endif
}

} // namespace wingbeat
