#include "benchmark/measure.h"

#include "baker/cook/cook.h"
#include "formats/units.h"

#include <chrono>

#ifdef _WIN32
#include <psapi.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace wingbeat::benchmark {
namespace {

using Clock = std::chrono::steady_clock;

std::size_t peak_memory() {
#ifdef _WIN32
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
#else
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
#endif
}

/// Charges the time to whichever stage reported last.
struct Stopwatch {
    std::vector<std::pair<std::string, double>> stages;
    std::size_t current = 0;
    Clock::time_point since = Clock::now();

    void stop() {
        if (!stages.empty())
            stages[current].second += std::chrono::duration<double>(Clock::now() - since).count();
        since = Clock::now();
    }

    void enter(std::string_view stage) {
        stop();
        current = std::ranges::find(stages, stage, &std::pair<std::string, double>::first) - stages.begin();
        if (current == stages.size())
            stages.emplace_back(stage, 0);
    }
};

} // namespace

void measure_bake(const Asset& asset, const std::string& device) {
    Stopwatch watch;
    Kitchen kitchen{.device_options = {.choice = device},
                    .progress = [&](std::string_view stage, double) { watch.enter(stage); }};
    const Cooked baked = cook(kitchen, asset);
    watch.stop();
    if (baked.error)
        throw Error(*baked.error);
    for (const auto& [stage, seconds] : watch.stages)
        fmt::print("  {:<34}{:>9.3f} s\n", stage, seconds);
    fmt::print("  {:.2f} s and {} at the peak, on {}\n", baked.seconds, format_bytes(peak_memory()), baked.device);
}

} // namespace wingbeat::benchmark
