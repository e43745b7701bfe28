#include "baker/cli/commands.h"
#include "baker/cli/values.h"
#include "baker/view/browser.h"
#include "baker/view/live.h"
#include "baker/view/page.h"
#include "base/error.h"
#include "base/units.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/manifest.h"

#include <algorithm>
#include <iostream>

namespace wingbeat::cli {
namespace {

/// The folder itself, unless it only holds bakes of wind, as a recipe's output does. Those make a grove.
std::vector<std::filesystem::path> folders_to_show(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> bakes;
    std::error_code ignored; // read_bake() reports a folder that cannot be read.
    if (!std::filesystem::exists(folder / manifest_file, ignored))
        for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
            if (!to_utf8(entry.path().filename()).starts_with('.') &&
                std::filesystem::exists(entry.path() / manifest_file, ignored))
                bakes.push_back(entry.path());
    std::ranges::sort(bakes);
    std::vector<std::filesystem::path> plants = bakes;
    std::erase_if(plants, [](const std::filesystem::path& bake) { return !read_manifest(bake).wind; });
    if (plants.empty() && !bakes.empty())
        fail(Fault::input, "'{}' is not a bake, though it holds some. Name one, such as '{}'.", to_utf8(folder),
             to_utf8(bakes.front()));
    return plants.empty() ? std::vector{folder} : plants;
}

bool agrees_to_open(Terminal& terminal) {
    if (!terminal.interactive || !terminal.answers)
        return false;
    terminal.errors << "Open it in your browser? [Y/n] " << std::flush;
    std::string answer;
    return std::getline(*terminal.answers, answer) && !was_interrupted() &&
           (answer.empty() || answer[0] == 'y' || answer[0] == 'Y');
}

} // namespace

Usage usage_of(ViewCommand& command) {
    return {
        {
            bake_argument("DIR", "A bake, or a folder of wind bakes to show as a grove", command.bake),
            path_flag("-o,--output", "FILE.html", "The page [view.html in DIR]", command.output, Given::at_most_once),
            {"--open", "", "Opens it in the browser [asks, on a terminal]", [&](Text) { command.open = true; }},
            {.name = "--no-open",
             .help = "Neither opens it nor asks",
             .read = [&](Text) { command.open = false; },
             .excludes = "--open"},
        },
        "Example:\n  wingbeat view out --open"};
}

void carry_out(const ViewCommand& command, const Session& session) {
    const std::filesystem::path output = command.output.empty() ? command.bake / usual_page : command.output;
    require_extension(output, {".html", ".htm"});
    if (command.output.empty() && has_live_page(command.bake)) {
        write_live_page(command.bake);
    } else {
        std::vector<NamedBake> bakes;
        for (const std::filesystem::path& folder : folders_to_show(command.bake))
            bakes.push_back({folder_name(folder), convert_bake(read_bake(folder), Engine::gltf)});
        write_file(output, as_bytes(viewer_page(bakes, folder_name(command.bake))));
    }
    std::error_code no_file;
    print(session.terminal,
          fmt::format("Wrote {} ({})\n", to_utf8(output), format_bytes(std::filesystem::file_size(output, no_file))));

    if ((command.open ? *command.open : agrees_to_open(session.terminal)) && !open_in_browser(output))
        print_warnings(session.terminal, {"no browser could be started. Open the file in one yourself."});
}

} // namespace wingbeat::cli
