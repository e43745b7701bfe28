#pragma once

#include "baker/gpu/device.h"
#include "baker/scene/scene.h"
#include "formats/bake.h"

#include <string_view>

namespace wingbeat {

/// Gets the name of a stage and the fraction of it that is done. It may throw to cancel.
using Progress = std::function<void(std::string_view stage, double fraction)>;

inline void ignore_progress(std::string_view /*stage*/, double /*fraction*/) {}

/// What every stage of a bake works with.
struct Job {
    gpu::Device& device;
    const Scene& scene;
    Progress progress = ignore_progress;
    Spool spool = keep_in_memory;
    std::string stage;

    /// Called between batches.
    void on_progress(double fraction) const { progress(stage, fraction); }

    void start(std::string name) {
        stage = std::move(name);
        on_progress(0);
    }

    /// A copy that has started this stage.
    Job at(std::string name) const {
        Job job = *this;
        job.start(std::move(name));
        return job;
    }
};

} // namespace wingbeat
