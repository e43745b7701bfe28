#pragma once

#include "baker/gpu/device.h"
#include "baker/scene/scene.h"

#include <string_view>

namespace wingbeat {

struct DataTexture;

/// Gets the name of a stage and the share of it that is done. It may throw to cancel.
using Progress = std::function<void(std::string_view stage, double share)>;

/// Gets a large texture as soon as it is finished, and may take its texels out of memory.
using Spool = std::function<void(DataTexture&)>;

/// What every stage of a bake works with.
struct Job {
    gpu::Device& device;
    const Scene& scene;
    Progress progress = [](std::string_view, double) {};
    Spool spool = [](DataTexture&) {};
    std::string stage;

    /// Called between batches.
    void on_progress(double share) const { progress(stage, share); }

    /// Starts a stage.
    Job at(std::string name) const {
        progress(name, 0);
        return {device, scene, progress, spool, std::move(name)};
    }
};

} // namespace wingbeat
