#include "tests/faults/child.h"

#include "tests/faults/folders.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace wingbeat::test {

namespace fs = std::filesystem;

Child::Child(Words words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        arguments[i] = words[i].data();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (logs.path / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (logs.path / "errors").c_str(), O_WRONLY | O_CREAT, 0600);
    const int problem = posix_spawnp(&id, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (problem != 0)
        throw std::system_error(problem, std::generic_category(), words[0]);
}

Child::~Child() {
    if (id != 0) {
        kill();
        waitpid(id, nullptr, 0);
    }
}

Ending Child::wait() {
    int status = 0;
    waitpid(id, &status, WUNTRACED);
    if (!WIFSTOPPED(status))
        id = 0;
    const int signal = WIFSTOPPED(status) ? WSTOPSIG(status) : WTERMSIG(status);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -signal, read_text(logs.path / "out"),
            read_text(logs.path / "errors")};
}

void Child::kill() const {
    if (id != 0)
        ::kill(id, SIGKILL);
}

void Child::wait_until_it_opens(const fs::path& file) const {
    for (siginfo_t end{}; waitid(P_PID, id, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid == 0;) {
        std::error_code closed;
        for (fs::directory_iterator open("/proc/" + std::to_string(id) + "/fd", closed), last; open != last;
             open.increment(closed))
            if (fs::equivalent(open->path(), file, closed))
                return;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

} // namespace wingbeat::test
