#include "baker/cli/commands.h"
#include "baker/cli/describe.h"
#include "baker/cli/trial_import.h"
#include "baker/cook/depfile.h"
#include "baker/cook/recipe.h"
#include "baker/cook/report.h"
#include "base/units.h"

namespace wingbeat::cli {
namespace {

std::string summary(const Cooked& result) {
    const std::string subject = result.model.empty() ? "the guides" : to_utf8(result.model.filename());
    if (result.status == CookStatus::up_to_date)
        return fmt::format("{} is up to date with {}\n", to_utf8(result.output), subject);
    const Bake& bake = result.manifest;
    std::string notes;
    for (const std::string& note : result.notes)
        notes += "  " + note + "\n";
    return fmt::format("Baked {} into {}: {}\n{}{} of textures, {} on disk, in {:.1f} s on {}\n", subject,
                       to_utf8(result.output), count_of(bake.clips.size(), "clip"),
                       describe_clips(bake) + notes + describe_bytes(bake), format_bytes(texture_bytes(bake)),
                       format_bytes(result.bytes_on_disk), result.seconds, result.device);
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
    Kitchen kitchen{
        .device_options = session.device,
        .force = command.force,
        .progress = [&](std::string_view stage, double fraction) { show_progress(terminal, stage, fraction); },
        .guard = guarded};
    // The guard ends the process, which will not do while there are other assets to bake or a report to print.
    if ((several || command.json) && !session.program.empty())
        kitchen.before_import = [&](const Asset& asset) { try_import(session.program, asset); };
    return cook_all(kitchen, assets, [&](const Cooked& result) { tell(terminal, result, several, command.json); });
}

std::string footer_of(Kind kind) {
    if (kind == Kind::wind)
        return "Examples:\n"
               "  wingbeat wind oak.glb -o out\n"
               "  wingbeat wind fern.fbx -o out --still Pot --plant bush\n"
               "  wingbeat wind grass.fbx -o out --form colours --strongest 0.5\n"
               "  wingbeat wind oak.glb -o out --stiffness 2,1,1,0.8 --export pivot-painter";
    if (kind == Kind::ribbons)
        return "A recipe takes these options as keys, then model = \"FILE\" if a body wears the ribbons, and then "
               "guides:\n"
               "  [[guide]]\n"
               "  points = [[0, 0, 0], [0.5, 0.6, -0.2], [1.4, 0.8, -0.3]]\n"
               "  [[guide]]\n"
               "  bones = [\"Shoulder_L\", \"Wrist_L\"]\n"
               "A guide may also set attach, strands, segments, width, spread, facing, colour, fill and mirror.\n\n"
               "Examples:\n"
               "  wingbeat ribbons angel.toml -o out\n"
               "  wingbeat ribbons angel.toml -o out --colour cfe6ff --bloom-colour 3c78ff --gravity 0,0.5,0";
    return "Examples:\n"
           "  wingbeat bake hummingbird.fbx -o out\n"
           "  wingbeat bake eagle.glb -o out --clip Flying --max-error 1mm --blur Wing.L,Wing.R\n"
           "  wingbeat bake birds.toml -o cooked --json";
}

} // namespace

Usage usage_of(BakeCommand& command) {
    Usage usage{.footer = footer_of(command.kind)};
    usage.add({
        command.kind == Kind::ribbons
            ? path_argument("RECIPE", "A .toml file with guides", command.subject)
            : path_argument("MODEL", "An FBX, glTF, glb or COLLADA file, or a .toml recipe", command.subject),
        path_flag("-o,--output", "DIR", "The bake's folder, whose bake is replaced; or a recipe's top-level output",
                  command.output, Given::at_most_once),
    });
    for (const OptionRow& row : option_table()) {
        if (row.name == "kind" || !applies(row, command.kind))
            continue;
        usage.flags.push_back(table_flag(row, [&](Text text) { add_setting(command.flags, row, text); }));
        if (row.name == "clip" && command.kind == Kind::wind)
            usage.flags.back().help = "Bakes this authored sway instead of the hierarchy; repeatable";
    }
    usage.add({
        switch_flag("--force", "Bakes even what is up to date", command.force),
        switch_flag("--json", "Prints a report as JSON, and nothing else", command.json),
        path_flag("--depfile", "FILE", "Lists the files read, for Make or Ninja", command.depfile, Given::at_most_once),
        path_flag("--depfile-target", "FILE", "The depfile's one target, touched on success [each bake.json]",
                  command.depfile_target, Given::at_most_once),
    });
    usage.flags.back().needs = "--depfile";
    return usage;
}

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
