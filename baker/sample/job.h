#pragma once

#include "baker/gpu/device.h"
#include "baker/sample/scene_memo.h"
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
    const SceneMemo* memo = nullptr;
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

    /// The result of a step that depends on the model, one clip and `inputs`, and on nothing else. It is made only if
    /// the memo lacks it.
    template <typename... Inputs, typename Make>
    auto recall(std::string_view step, std::size_t clip, const std::tuple<Inputs...>& inputs, Make make) const {
        return memo ? wingbeat::recall(memo->memo, key_of(step, memo->model, memo->clips[clip], inputs), make) : make();
    }

    /// The same for a step that fills `values`, which may be too many to copy.
    template <typename... Inputs, typename Fill>
    void recall_into(std::string_view step, std::size_t clip, const std::tuple<Inputs...>& inputs,
                     std::span<std::uint16_t> values, Fill fill) const {
        if (!memo || !has_room(memo->memo, values.size_bytes()))
            return fill();
        const auto made = [&] {
            fill();
            return std::vector(values.begin(), values.end());
        };
        std::ranges::copy(recall(step, clip, inputs, made), values.begin());
    }

    /// An input of the steps that see materials.
    Key paint() const { return memo ? memo->paint : Key(); }
};

} // namespace wingbeat
