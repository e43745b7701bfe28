#include "baker/cli/watch.h"

#include "baker/cli/cooking.h"
#include "baker/cook/recipe.h"
#include "baker/view/live.h"
#include "base/current_error.h"

#include <thread>
#include <utility>

namespace wingbeat::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using FileClock = fs::file_time_type::clock;

/// Each path's time and size. Polling these works on every system and on network drives, and for a save by renaming.
using Snapshot = std::map<fs::path, std::pair<fs::file_time_type, std::uintmax_t>>;

Snapshot take_snapshot(const std::set<fs::path>& paths) {
    Snapshot snapshot;
    std::error_code missing;
    for (const fs::path& path : paths)
        snapshot[path] = {fs::last_write_time(path, missing), fs::file_size(path, missing)};
    return snapshot;
}

void pause(std::chrono::milliseconds length) {
    for (; length > 0ms && !was_interrupted(); length -= 50ms)
        std::this_thread::sleep_for(50ms);
    if (was_interrupted())
        fail(Fault::interrupted, "stopped watching.");
}

struct Watcher {
    const BakeCommand& command;
    const Session& session;
    Kitchen kitchen = set_kitchen(session, command.force, true);
    std::set<fs::path> paths = {command.subject};
    std::set<fs::path> shown; ///< The folders that have a live viewer.
    std::map<fs::path, std::string> last_errors;

    void show(const Cooked& result) {
        const bool is_new = !shown.contains(result.output);
        if (result.status != CookStatus::baked && !is_new)
            return;
        tell(session.terminal, result, false);
        write_live_page(result.output);
        shown.insert(result.output);
        if (is_new)
            print(session.terminal, fmt::format("Open {} to follow it.\n", to_utf8(result.output / usual_page)));
    }

    /// A second look does not repeat an error.
    void attempt(const fs::path& subject, bool second_look, const std::function<void()>& action) {
        try {
            action();
            last_errors.erase(subject);
        } catch (const std::exception&) {
            const Error error = current_error();
            if (error.fault == Fault::interrupted)
                throw;
            if (std::exchange(last_errors[subject], error.what()) != error.what() || !second_look)
                print_error(session.terminal, error.what());
        }
    }

    void bake_asset(const Asset& asset) {
        const Cooked result = cook(kitchen, asset);
        paths.insert(result.inputs.begin(), result.inputs.end());
        paths.insert(result.watched.begin(), result.watched.end());
        if (!result.error)
            return show(result);
        // A failure lists no inputs. The folder is where a missing buffer would turn up.
        paths.insert({asset.model, asset.model.parent_path() / ".", asset.options.wind.hierarchy});
        paths.insert(asset.motion.animations.begin(), asset.motion.animations.end());
        paths.insert(asset.motion.caches.begin(), asset.motion.caches.end());
        paths.insert(asset.ribbons.textures.begin(), asset.ribbons.textures.end());
        throw Error(*result.error);
    }

    void bake(bool second_look) {
        attempt({}, second_look, [&] {
            for (const Asset& asset : assets_of(command))
                attempt(asset.output, second_look, [&] { bake_asset(asset); });
        });
        kitchen.force = false;
        clear_progress(session.terminal);
    }

    /// Returns whether nothing was seen to change. A save during the bake, or within a tick of a coarse file system's
    /// clock, does not show as one, so a file that is so new gets a second look by its contents.
    bool wait_for_save(fs::file_time_type bake_start) const {
        constexpr auto coarsest_tick = 2s;
        Snapshot last = take_snapshot(paths), now;
        const bool unsure = std::ranges::any_of(last, [&](const auto& entry) {
            std::error_code missing;
            return entry.second.first > bake_start - coarsest_tick && entry.second.first <= FileClock::now() &&
                   fs::is_regular_file(entry.first, missing);
        });
        for (auto waited = 0ms; (now = take_snapshot(paths)) == last; waited += 200ms) {
            if (unsure && waited >= coarsest_tick)
                return true;
            pause(200ms);
        }
        // An exporter may still be writing.
        while (now != last) {
            pause(400ms);
            last = std::exchange(now, take_snapshot(paths));
        }
        return false;
    }
};

} // namespace

void watch_and_bake(const BakeCommand& command, const Session& session) {
    assets_of(command); // A mistake in the command line is final.
    Watcher watcher{command, session};
    try {
        print(session.terminal, fmt::format("Watching {}. Ctrl-C stops.\n", to_utf8(command.subject)));
        for (bool second_look = false;;) {
            const fs::file_time_type start = FileClock::now();
            watcher.bake(second_look);
            second_look = watcher.wait_for_save(start);
        }
    } catch (const Error&) {
        std::ranges::for_each(watcher.shown, end_live_page);
        throw;
    }
}

} // namespace wingbeat::cli
