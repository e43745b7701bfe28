// Times whole bakes of models that it generates. Each step runs in a process of its own, whose peak memory is its own.

#include "baker/cook/process.h"
#include "base/error.h"
#include "benchmark/cases.h"
#include "benchmark/flock.h"
#include "benchmark/measure.h"
#include "benchmark/sampling.h"
#include "benchmark/save_model.h"
#include "tests/support/scratch_folder.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace wingbeat::benchmark {
namespace {

struct Arguments {
    std::vector<std::string> cases;
    std::string device, model;
    std::string step, folder;
};

void run_step(const Case& chosen, const Arguments& arguments) {
    const std::filesystem::path folder = from_utf8(arguments.folder), model = folder / "model.glb";
    if (arguments.step == "save")
        save_model(chosen.model(), model);
    else
        measure_bake(make_asset(model, folder / "out", {chosen.settings}), arguments.device);
}

bool run_case(const std::string& program, const Case& chosen, const std::string& device) {
    fmt::print("\n{}: {}\n", chosen.name, chosen.description);
    std::fflush(stdout);
    const test::ScratchFolder folder;
    return std::ranges::all_of(std::array{"save", "bake"}, [&](const char* step) {
        return run_process(
                   {program, chosen.name, "--device=" + device, "--step", step, "--folder", to_utf8(folder.path)}) == 0;
    });
}

int run(int count, char** words) {
    const std::vector<Case> cases = all_cases();
    std::vector<std::string> names = {"sampling", "flock"};
    std::ranges::transform(cases, std::back_inserter(names), &Case::name);
    Arguments arguments;
    CLI::App app("Times each stage of Wingbeat on generated models.");
    app.add_option("CASE", arguments.cases, "Those to run [all]")->check(CLI::IsMember(names));
    app.add_option("--device", arguments.device, "From 'wingbeat devices' [the best]")->expected(0, 1);
    app.add_option("--model", arguments.model, "Times the default bake of this file instead");
    app.add_option("--step", arguments.step)->group("");
    app.add_option("--folder", arguments.folder)->group("");
    CLI11_PARSE(app, count, words);

    if (!arguments.model.empty()) {
        const test::ScratchFolder folder;
        measure_bake(make_asset(from_utf8(arguments.model), folder.path, {}), arguments.device);
        return 0;
    }
    const auto wanted = [&](const std::string& name) {
        return arguments.cases.empty() || std::ranges::count(arguments.cases, name) > 0;
    };
    for (const Case& each : cases) {
        if (!wanted(each.name))
            continue;
        if (!arguments.step.empty())
            run_step(each, arguments);
        else if (!run_case(words[0], each, arguments.device))
            return 1;
    }
    if (wanted("sampling")) {
        fmt::print("\nsampling: 50,000 vertices with 4 of 64 bones each, 16 poses at a time\n");
        compare_sampling(arguments.device);
    }
    if (wanted("flock")) {
        fmt::print("\nflock: hummingbirds that fill one frame, with the shutter open for a beat\n");
        compare_tiers(arguments.device);
    }
    return 0;
}

} // namespace
} // namespace wingbeat::benchmark

int main(int count, char** words) {
    try {
        return wingbeat::benchmark::run(count, words);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "benchmark: %s\n", error.what());
        return 1;
    }
}
