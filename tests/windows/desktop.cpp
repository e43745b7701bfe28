// Stands in for other Windows programs.
//   desktop hold FILE       opens it as an editor would, says "held", and waits for its input to end
//   desktop drop COMMAND    starts it in a window of its own, and says whether that is still open 10 s later

#ifdef _WIN32
#include <windows.h>

#include <cstdio>
#include <string_view>

int wmain(int count, wchar_t** words) {
    if (count != 3)
        return 2;
    if (std::wstring_view(words[1]) == L"hold") {
        if (CreateFileW(words[2], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_ALWAYS, 0, nullptr) ==
            INVALID_HANDLE_VALUE)
            return 1;
        std::puts("held");
        std::fflush(stdout);
        std::getchar();
        return 0;
    }
    STARTUPINFOW start{.cb = sizeof start};
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(nullptr, words[2], nullptr, nullptr, FALSE, CREATE_NEW_CONSOLE, nullptr, nullptr, &start,
                        &child))
        return 1;
    std::puts(WaitForSingleObject(child.hProcess, 10000) == WAIT_TIMEOUT ? "open" : "closed");
    TerminateProcess(child.hProcess, 1);
    return 0;
}
#endif
