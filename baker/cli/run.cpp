#include "baker/cli/run.h"

#include "baker/cli/arguments.h"
#include "baker/cook/report.h"
#include "base/current_error.h"
#include "base/units.h"

#include <algorithm>

namespace wingbeat::cli {
namespace {

/// A script that asked for a bake's report gets one even for a command line that makes no sense.
Command parse_or_report(const std::vector<std::string>& arguments, Terminal& terminal, std::string& device) {
    try {
        return parse_arguments(arguments, device);
    } catch (const Error& error) {
        if (std::ranges::find_first_of(arguments, kind_names) != arguments.end() &&
            std::ranges::count(arguments, "--json") > 0)
            print(terminal, format_report({}, error));
        throw;
    }
}

} // namespace

void carry_out(const ShowText& command, const Session& session) {
    print(session.terminal, command.text);
}

void carry_out(const DevicesCommand& /*command*/, const Session& session) {
    int index = 0;
    for (const gpu::AdapterInfo& adapter : gpu::list_adapters()) {
        const char* note =
            !adapter.usable ? ", lacks Vulkan 1.1 with graphics and compute" : (index ? "" : ", default");
        print(session.terminal, fmt::format("{}: {} ({}, {}{})\n", index++, adapter.name, adapter.kind,
                                            format_bytes(adapter.memory_bytes), note));
    }
}

int run(const std::vector<std::string>& arguments, Terminal& terminal, gpu::DeviceOptions device,
        const std::string& program) {
    try {
        const Command command = parse_or_report(arguments, terminal, device.choice);
        std::visit([&](const auto& chosen) { carry_out(chosen, {terminal, device, program}); }, command);
        clear_progress(terminal);
        if (!terminal.out)
            fail(Fault::output, "cannot write to standard output. Send it somewhere with enough free space.");
        return 0;
    } catch (const std::exception&) {
        const Error error = current_error();
        print_error(terminal, error.what());
        return static_cast<int>(error.fault);
    }
}

} // namespace wingbeat::cli
