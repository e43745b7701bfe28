#include "baker/cli/cooking.h"
#include "baker/cli/watch.h"
#include "baker/cook/depfile.h"
#include "baker/cook/recipe.h"
#include "baker/cook/report.h"

namespace wingbeat::cli {
namespace {

std::vector<Cooked> cook_assets(const BakeCommand& command, const Session& session) {
    Terminal& terminal = session.terminal;
    const std::vector<Asset> assets = assets_of(command);
    const bool several = assets.size() > 1;
    // There may be other assets to bake, or a report to print.
    Kitchen kitchen = set_kitchen(session, command.force, several || command.json);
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
            : path_argument("MODEL", "An FBX, glTF, glb, Alembic, USD or COLLADA file, or a .toml recipe",
                            command.subject),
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
    usage.flags.push_back(
        switch_flag("--watch", "Bakes again whenever an input is saved, until Ctrl-C", command.watch));
    return usage;
}

void carry_out(const BakeCommand& command, const Session& session) {
    std::vector<Cooked> results;
    std::optional<Error> error;
    try {
        if (command.watch && (command.json || !command.depfile.empty()))
            fail(Fault::usage, "--watch never ends, so it gives no report or depfile. Leave out --json and --depfile.");
        if (command.watch)
            watch_and_bake(command, session);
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
