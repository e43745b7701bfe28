#include "baker/cli/commands.h"
#include "baker/cli/describe.h"
#include "baker/cli/trial_import.h"
#include "baker/cook/depfile.h"
#include "baker/cook/recipe.h"
#include "baker/cook/report.h"
#include "formats/units.h"

namespace wingbeat::cli {
namespace {

std::string summary(const Cooked& result) {
    const std::string subject = result.model.empty() ? "the guides" : to_utf8(result.model.filename());
    if (result.status == CookStatus::up_to_date)
        return fmt::format("{} is up to date with {}\n", to_utf8(result.output), subject);
    const Bake& bake = result.manifest;
    std::size_t slots = 0;
    for (const Page& page : bake.pages)
        slots += page.slots;
    return fmt::format("Baked {} into {}: {}, {}\n{}{} of textures, {} on disk, in {:.1f} s on {}\n", subject,
                       to_utf8(result.output), count_of(slots, "slot"), count_of(bake.clips.size(), "clip"),
                       describe_clips(bake), format_bytes(texture_bytes(bake)), format_bytes(result.bytes_on_disk),
                       result.seconds, result.device);
}

/// Among several assets a message says whose it is. A lone asset's error is the run's, and comes last.
void tell(Terminal& terminal, const Cooked& result, bool several, bool json) {
    const std::string owner = several ? to_utf8(result.output) + ": " : "";
    for (const std::string& warning : result.warnings)
        print_warnings(terminal, {owner + warning});
    if (result.error && several)
        print_error(terminal, owner + result.error->what());
    if (!result.error && !json)
        print(terminal, summary(result));
}

std::vector<Asset> assets_of(const BakeCommand& command) {
    if (names_recipe(command.subject))
        return read_recipe(command.subject, command.output, command.flags, command.kind);
    if (command.kind == Kind::ribbons)
        fail(Fault::usage,
             "ribbons are made from a recipe. Write a .toml file with model = \"{}\" and a [[guide]]; 'wingbeat "
             "ribbons --help' shows one.",
             to_utf8(command.subject.filename()));
    if (command.output.empty())
        fail(Fault::usage, "--output is required for a model. Add -o DIR.");
    return {make_asset(command.subject, command.output, {kind_setting(command.kind), command.flags})};
}

std::vector<Cooked> cook_assets(const BakeCommand& command, const Session& session) {
    Terminal& terminal = session.terminal;
    const std::vector<Asset> assets = assets_of(command);
    const bool several = assets.size() > 1;
    Kitchen kitchen{.device_options = session.device,
                    .force = command.force,
                    .progress = [&](std::string_view stage, double share) { show_progress(terminal, stage, share); },
                    .guard = guarded};
    // The guard ends the process, which will not do while there are other assets to bake or a report to print.
    if ((several || command.json) && !session.program.empty())
        kitchen.before_import = [&](const Asset& asset) { try_import(session.program, asset); };
    return cook_all(kitchen, assets, [&](const Cooked& result) { tell(terminal, result, several, command.json); });
}

} // namespace

void carry_out(const BakeCommand& command, const Session& session) {
    std::vector<Cooked> results;
    std::optional<Error> error;
    try {
        results = cook_assets(command, session);
        error = overall_error(results);
        if (!command.depfile.empty())
            print_warnings(session.terminal,
                           write_depfile(command.depfile, command.depfile_target,
                                         names_recipe(command.subject) ? command.subject : "", results));
    } catch (const Error& problem) {
        error = error.value_or(problem);
    }
    if (command.json)
        print(session.terminal, format_report(results, error));
    if (error)
        throw Error(*error);
}

} // namespace wingbeat::cli
