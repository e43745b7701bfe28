#include "include/wingbeat/baker.h"

#include "baker/cook/cook.h"
#include "baker/cook/recipe.h"
#include "baker/memo/cache_folder.h"

namespace wingbeat::baker {
namespace {

Settings settings_of(const Options& options) {
    Settings settings;
    for (const auto& [key, value] : options) {
        const OptionRow& row = find_option(key);
        try {
            add_setting(settings, row, value);
        } catch (const Error& error) {
            fail(error.fault, "{}: {}", key, error.what());
        }
    }
    return settings;
}

Result result_of(const Cooked& cooked) {
    return {.model = cooked.model,
            .output = cooked.output,
            .exit_code = cooked.error ? static_cast<int>(cooked.error->fault) : 0,
            .up_to_date = cooked.status == CookStatus::up_to_date,
            .error = cooked.error ? cooked.error->what() : "",
            .warnings = cooked.warnings,
            .inputs = cooked.inputs};
}

} // namespace

struct Baker::State {
    Kitchen kitchen;
};

Baker::Baker(const Setup& setup) : state(std::make_unique<State>()) {
    state->kitchen.device_options.choice = setup.device;
    state->kitchen.device_options.cache_folder = user_cache_folder();
    state->kitchen.force = setup.force;
    if (setup.on_progress)
        state->kitchen.progress = [go_on = setup.on_progress](std::string_view stage, double fraction) {
            if (!go_on(stage, fraction))
                fail(Fault::interrupted, "cancelled.");
        };
}

Baker::~Baker() = default;

Result Baker::bake(const std::filesystem::path& model, const std::filesystem::path& output, const Options& options) {
    try {
        if (output.empty())
            fail(Fault::usage, "the output's path is empty. Name a folder.");
        return result_of(cook(state->kitchen, make_asset(model, output, {{}, settings_of(options)})));
    } catch (const Error& error) {
        return result_of({.model = model, .output = output, .error = error});
    }
}

std::vector<Result> Baker::bake_recipe(const std::filesystem::path& recipe, const std::filesystem::path& output,
                                       const Options& options) {
    try {
        std::vector<Result> results;
        for (const Cooked& cooked :
             cook_all(state->kitchen, read_recipe(recipe, output, settings_of(options)), [](const Cooked&) {})) {
            Result& result = results.emplace_back(result_of(cooked));
            if (!cooked.error)
                result.inputs.push_back(recipe);
        }
        return results;
    } catch (const Error& error) {
        return {result_of({.model = recipe, .output = output, .error = error})};
    }
}

} // namespace wingbeat::baker
