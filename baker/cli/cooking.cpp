#include "baker/cli/cooking.h"

#include "baker/cli/describe.h"
#include "baker/cli/trial_import.h"
#include "baker/cook/recipe.h"
#include "base/units.h"

namespace wingbeat::cli {
namespace {

std::string summary(const Cooked& result) {
    const std::string subject = result.model.empty() ? "the guides" : to_utf8(result.model.filename());
    if (result.status == CookStatus::up_to_date)
        return fmt::format("{} is up to date with {}{}\n", to_utf8(result.output), subject,
                           result.manifest.draft ? ", as a draft" : "");
    const Bake& bake = result.manifest;
    std::string notes;
    for (const std::string& note : result.notes)
        notes += "  " + note + "\n";
    return fmt::format("Baked {}{} into {}: {}\n{}{} of textures, {} on disk, in {:.1f} s on {}\n",
                       bake.draft ? "a draft of " : "", subject, to_utf8(result.output),
                       count_of(bake.clips.size(), "clip"), describe_clips(bake) + notes + describe_bytes(bake),
                       format_bytes(texture_bytes(bake)), format_bytes(result.bytes_on_disk), result.seconds,
                       result.device);
}

} // namespace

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

Kitchen set_kitchen(const Session& session, bool force, bool outlives_crashes) {
    Kitchen kitchen{
        .device_options = session.device,
        .force = force,
        .progress = [&](std::string_view stage, double fraction) { show_progress(session.terminal, stage, fraction); },
        .guard = guarded};
    if (outlives_crashes && !session.program.empty())
        kitchen.before_import = [&](const Asset& asset) { try_import(session.program, asset); };
    return kitchen;
}

} // namespace wingbeat::cli
