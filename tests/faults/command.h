#pragma once

#include "baker/cli/run.h"
#include "tests/support/fixture.h"

#include <sstream>

namespace wingbeat::test {

struct Outcome {
    int code = 0;
    std::string errors;

    bool is_refusal(int expected_code, std::string_view words) const {
        return code == expected_code && errors.find(words) != std::string::npos;
    }
};

/// Runs a command line in this process, under the validation layer.
inline Outcome run_command(const std::vector<std::string>& arguments) {
    std::ostringstream out, errors;
    cli::Terminal terminal{out, errors};
    const int code = cli::run(arguments, terminal, validated());
    return {code, errors.str()};
}

} // namespace wingbeat::test
