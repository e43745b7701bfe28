#include "benchmark/measure.h"

#include "baker/cook/cook.h"
#include "base/units.h"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#ifdef _WIN32
#include <windows.h>
// This needs the types above.
#include <psapi.h>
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

using Times = std::vector<std::pair<std::string, double>>;

double& time_of(Times& times, std::string_view name) {
    const auto found = std::ranges::find(times, name, &Times::value_type::first);
    return (found == times.end() ? times.emplace_back(name, 0) : *found).second;
}

void print_shaders(Times shaders) {
    std::ranges::sort(shaders, std::greater(), &Times::value_type::second);
    std::vector<std::string> entries;
    for (const auto& [name, seconds] : shaders)
        if (seconds >= 0.01 * shaders[0].second)
            entries.push_back(fmt::format("    {:<32}{:>9.4f} s\n", name, seconds));
    fmt::print("  Of that, by the device's timestamps:\n{}", fmt::join(entries, ""));
}

Cooked bake_or_throw(Kitchen& kitchen, const Asset& asset) {
    Cooked baked = cook(kitchen, asset);
    if (baked.error)
        throw Error(*baked.error);
    return baked;
}

} // namespace

void measure_bake(const Asset& asset, const std::string& device) {
    Times stages, shaders;
    std::string current = "Reading";
    Clock::time_point since = Clock::now();
    // The time since the last report goes to the stage that made it.
    const auto report = [&](std::string_view stage, double) {
        const Clock::time_point now = Clock::now();
        time_of(stages, std::exchange(current, stage)) +=
            std::chrono::duration<double>(now - std::exchange(since, now)).count();
    };
    Kitchen kitchen{.device_options = {.choice = device,
                                       .on_shader_time = [&](const char* shader,
                                                             double seconds) { time_of(shaders, shader) += seconds; }},
                    .progress = report};
    const Cooked baked = bake_or_throw(kitchen, asset);
    report("", 0);
    for (const auto& [stage, seconds] : stages)
        fmt::print("  {:<34}{:>9.3f} s\n", stage, seconds);
    print_shaders(shaders);
    double on_device = 0;
    for (const auto& shader : shaders)
        on_device += shader.second;
    const gpu::Traffic traffic = gpu::traffic_of(*kitchen.device);
    fmt::print("  The host's share, outside all shaders: {:.2f} s, or {:.0f}%\n  {} dispatches and draws, {} waits and "
               "{} allocations\n",
               baked.seconds - on_device, 100 * (1 - on_device / baked.seconds), traffic.commands, traffic.waits,
               traffic.allocations);
    fmt::print("  {:.2f} s and {} at the peak, for {} of {} textures, on {}\n", baked.seconds,
               format_bytes(peak_memory()), format_bytes(texture_bytes(baked.manifest)), playback_name(baked.manifest),
               baked.device);
    // Timed shaders run one at a time. In a real bake the blur is made beside the animation.
    if (std::ranges::any_of(baked.manifest.clips, [](const BakedClip& clip) { return !clip.blur.empty(); })) {
        kitchen.device.reset();
        Kitchen untimed{.device_options = {.choice = device}, .force = true};
        const double seconds = bake_or_throw(untimed, asset).seconds;
        fmt::print("  Untimed, with its stages side by side: {:.2f} s and {}\n", seconds, format_bytes(peak_memory()));
    }
    fmt::print("  Skipping it when up to date: {:.1f} ms\n", 1000 * cook(kitchen, asset).seconds);
}

} // namespace wingbeat::benchmark
