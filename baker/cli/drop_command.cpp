#include "baker/bake/choose.h"
#include "baker/cli/cooking.h"
#include "baker/cook/recipe.h"

namespace wingbeat::cli {
namespace {

/// A model that has no animation is taken for a plant.
Cooked cook_either(Kitchen& kitchen, const Asset& asset, Terminal& terminal) {
    Cooked result = cook(kitchen, asset);
    if (!result.error || result.error->what() != no_animation)
        return result;
    print(terminal,
          fmt::format("{} has no animation, so it is baked for the wind.\n", to_utf8(asset.model.filename())));
    return cook(kitchen, make_asset(asset.model, asset.output, {kind_setting(Kind::wind)}));
}

} // namespace

void carry_out(const DropCommand& command, const Session& session) {
    Kitchen kitchen = set_kitchen(session, false, true);
    const auto view = [&](const std::filesystem::path& bake) {
        carry_out(ViewCommand{.bake = bake, .open = true}, session);
    };
    std::vector<Cooked> results;
    for (const std::filesystem::path& file : command.files) {
        if (names_bake(file)) {
            view(file);
            continue;
        }
        const bool recipe = names_recipe(file);
        const std::filesystem::path beside = std::filesystem::path(file).replace_extension() += "-bake";
        const std::vector<Asset> assets = assets_of({.subject = file, .output = recipe ? "" : beside});
        for (const Asset& asset : assets) {
            const Cooked& result =
                results.emplace_back(recipe ? cook(kitchen, asset) : cook_either(kitchen, asset, session.terminal));
            if (result.error && result.error->fault == Fault::interrupted)
                throw Error(*result.error);
            tell(session.terminal, result, command.files.size() + assets.size() > 2);
            if (!result.error && &asset == &assets[0])
                view(result.output);
        }
    }
    if (const std::optional<Error> error = overall_error(results))
        throw Error(*error);
}

} // namespace wingbeat::cli
