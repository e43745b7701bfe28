#pragma once

#include "baker/gpu/device.h"
#include "baker/scene/scene.h"

namespace wingbeat {

/// What every stage of a bake works with.
struct Job {
    gpu::Device& device;
    const Scene& scene;

    /// Called between batches with the share of the current stage that is done. It may throw to cancel.
    std::function<void(double share)> on_progress = [](double) {};
};

} // namespace wingbeat
