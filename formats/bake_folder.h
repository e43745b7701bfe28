#pragma once

#include "formats/bake.h"

#include <functional>
#include <memory>

namespace wingbeat {

/// Fails with Fault::output now if write_bake() could not use this folder. It leaves nothing behind.
void check_output_folder(const std::filesystem::path& folder);

/// Replaces a folder's bake, if any, in one step, and leaves every other file alone. Writers to one folder take turns.
/// All of it fails with Fault::output.
class BakeWriter {
public:
    explicit BakeWriter(const std::filesystem::path& folder);
    ~BakeWriter();
    BakeWriter(const BakeWriter&) = delete;
    BakeWriter& operator=(const BakeWriter&) = delete;

    /// Once textures take much memory, takes this one's halves and writes them in the background. Its `reload` works
    /// until the commit.
    void spool(DataTexture& texture);

    /// `on_progress` gets the share written, and may throw to cancel. `on_staged` gets the private folder that holds
    /// all the files, just before they count. Returns the bytes on disk.
    std::uintmax_t commit(const Bake& bake, const std::function<void(double)>& on_progress = {},
                          const std::function<void(const std::filesystem::path&)>& on_staged = {});

private:
    struct State;
    std::unique_ptr<State> state;
};

inline std::uintmax_t write_bake(const std::filesystem::path& folder, const Bake& bake,
                                 const std::function<void(double)>& on_progress = {}) {
    return BakeWriter(folder).commit(bake, on_progress);
}

/// Only what the manifest holds. Fails with Fault::input.
Bake read_manifest(const std::filesystem::path& folder);

/// The whole bake, checked so that playback stays inside its textures. Fails with Fault::input.
Bake read_bake(const std::filesystem::path& folder);

} // namespace wingbeat
