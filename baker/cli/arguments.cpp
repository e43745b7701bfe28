#include "baker/cli/arguments.h"

#include "baker/cli/trial_import.h"
#include "baker/cook/spelling.h"
#include "base/error.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/ranges.h>

namespace wingbeat::cli {
namespace {

void add_flag(CLI::App& app, const Flag& flag) {
    const auto read_all = [flag](const CLI::results_t& values) {
        try {
            std::ranges::for_each(values, flag.read);
        } catch (const Error& error) {
            fail(Fault::usage, "{}: {}", flag.name, error.what());
        }
        return true;
    };
    const auto switch_on = [flag] { flag.read(""); };
    CLI::Option* added = flag.shape.empty() ? app.add_flag_callback(flag.name, switch_on, flag.help)
                                            : app.add_option(flag.name, read_all, flag.help)->option_text(flag.shape);
    added->required(flag.given == Given::once);
    if (flag.given == Given::any_times)
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!flag.needs.empty())
        added->needs(flag.needs);
    if (!flag.excludes.empty())
        added->excludes(flag.excludes);
}

/// Why the first word that was left over is wrong, and what was probably meant.
std::string explain_leftover(const CLI::App& app) {
    const std::string word = app.remaining(true).at(0);
    const std::vector<const CLI::App*> commands = app.get_subcommands(nullptr);
    std::vector<std::string> known;
    if (word.starts_with('-') && !app.get_subcommands().empty()) {
        const std::string flag = word.substr(0, word.find('='));
        for (const CLI::App* command : commands)
            if (command->get_option_no_throw(flag))
                known.push_back(command->get_name());
        if (!known.empty())
            return fmt::format("{} goes only with: {}", flag, fmt::join(known, ", "));
        for (const CLI::Option* option : app.get_subcommands()[0]->get_options())
            if (option->nonpositional())
                known.push_back(option->get_name());
        return fmt::format("there is no option {}; the nearest is {}", flag, nearest_word(flag, known));
    }
    if (!app.get_subcommands().empty())
        return fmt::format("'{}' was not expected. Put a name that has spaces in quotes", word);
    if (word.starts_with('-') || from_utf8(word).has_extension())
        return fmt::format("'{}' needs a command before it, as in 'wingbeat bake MODEL -o DIR'", word);
    for (const CLI::App* command : commands)
        known.push_back(command->get_name());
    return fmt::format("there is no command '{}'; the nearest is '{}'", word, nearest_word(word, known));
}

[[noreturn]] void fail_usage(const CLI::App& app, std::string_view problem) {
    const std::vector<CLI::App*> used = app.get_subcommands();
    fail(Fault::usage, "{}. See 'wingbeat {}--help'.", problem, used.empty() ? "" : used[0]->get_name() + " ");
}

} // namespace

bool names_file(const std::string& word) {
    const std::filesystem::path path = from_utf8(word);
    return !word.starts_with('-') && (path.has_extension() || path.has_parent_path());
}

Command parse_arguments(const std::vector<std::string>& arguments, std::string& device) {
    if (arguments.size() > 1 && arguments[0] == trial_word)
        return TrialCommand{{arguments.begin() + 1, arguments.end()}};
    if (!arguments.empty() && arguments[0] == "help")
        return parse_arguments({arguments.back() == "help" ? "--help" : arguments.back(), "--help"}, device);

    if (!arguments.empty() && std::ranges::all_of(arguments, names_file)) {
        DropCommand drop;
        std::ranges::transform(arguments, std::back_inserter(drop.files), from_utf8);
        return drop;
    }

    CLI::App app("Bakes animated models into vertex animation textures, flowmaps and camera-true motion blur.",
                 "wingbeat");
    app.get_formatter()->column_width(34);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "wingbeat " WINGBEAT_VERSION);
    const Flag device_flag{"--device", "INDEX|NAME", "From 'wingbeat devices' [the best]",
                           [&](Text text) { device = text; }};
    add_flag(app, device_flag);

    Command chosen;
    const auto subcommand = [&](Text name, Text help, auto& command) {
        const Usage usage = usage_of(command).add({device_flag});
        CLI::App& added = *app.add_subcommand(name, help)->footer(usage.footer);
        for (const Flag& flag : usage.flags)
            add_flag(added, flag);
        added.callback([&chosen, &command] { chosen = command; });
    };
    BakeCommand bake, wind{.kind = Kind::wind}, ribbons{.kind = Kind::ribbons};
    PoseCommand pose;
    RenderCommand render;
    ViewCommand view;
    FlipbookCommand flipbook;
    InfoCommand info;
    ShadersCommand shaders;
    VerifyCommand verify;
    subcommand("bake", "Bakes a model into a folder", bake);
    subcommand("wind", "Bakes a tree, or grass, to move in the wind", wind);
    subcommand("ribbons", "Bakes glowing wings of flowing strands", ribbons);
    subcommand("render", "Draws a bake with the runtime shaders", render);
    subcommand("view", "Writes a web page that plays a bake", view);
    subcommand("flipbook", "Draws a blurred bake into a sprite atlas", flipbook);
    subcommand("pose", "Writes the vertices of a model or a bake at given times", pose);
    subcommand("info", "Describes a model or a bake", info);
    subcommand("verify", "Measures a bake against its model", verify);
    subcommand("shaders", "Writes the runtime shaders for an engine", shaders);
    app.add_subcommand("devices", "Lists the Vulkan devices, best first")->callback([&] { chosen = DevicesCommand(); });
    app.footer("With no command, 'wingbeat MODEL' bakes it beside itself and opens the viewer. So does dropping it on\n"
               "the executable.\n\n"
               "Examples:\n"
               "  wingbeat bake hummingbird.fbx -o out\n"
               "  wingbeat render out -o wing.png --shutter 1.07\n\n"
               "Exit codes: 0 done, 1 a quality or size limit missed, 2 usage, 3 bad input, 4 device, 5 output,\n"
               "130 interrupted.");

    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        return ShowText{app.help()};
    } catch (const CLI::CallForVersion& version) {
        return ShowText{fmt::format("{}\n", version.what())};
    } catch (const CLI::ExtrasError&) {
        fail_usage(app, explain_leftover(app));
    } catch (const CLI::ParseError& problem) {
        fail_usage(app, problem.what());
    }
    if (app.get_subcommands().empty())
        fail(Fault::usage, "no command was given.\n\n{}", app.help());
    return chosen;
}

} // namespace wingbeat::cli
