#include "base/current_error.h"

#include <system_error>

namespace wingbeat {

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {Fault::limit, std::string(out_of_memory)};
    } catch (const std::system_error& problem) {
        if (problem.code() != std::errc::resource_unavailable_try_again)
            throw;
        return {Fault::limit, "cannot start a thread: the system is out of memory or of processes. Run fewer bakes at "
                              "once, or raise the limit."};
    }
}

} // namespace wingbeat
