#include "baker/cook/process.h"

#ifdef _WIN32
#include "base/files.h"

#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern "C" char** environ;
#endif

namespace wingbeat {

#ifdef _WIN32
namespace {

/// Windows joins the words as they are, and the child splits them again. Backslashes escape only before a quote.
std::wstring quoted_word(const std::wstring& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"')
            text.append(backslashes + 1, L'\\');
        text += letter;
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

} // namespace

std::optional<int> run_process(std::vector<std::string> words) {
    std::vector<std::wstring> quoted(words.size());
    std::vector<const wchar_t*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        quoted[i] = quoted_word(from_utf8(words[i]).native());
        arguments[i] = quoted[i].c_str();
    }
    const auto status = static_cast<int>(_wspawnvp(_P_WAIT, from_utf8(words[0]).c_str(), arguments.data()));
    return status == -1 ? std::nullopt : std::optional(status);
}
#else
std::optional<int> run_process(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        arguments[i] = words[i].data();
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
        waitpid(child, &status, 0) != child)
        return std::nullopt;
    return status;
}
#endif

} // namespace wingbeat
