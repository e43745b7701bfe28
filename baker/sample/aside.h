#pragma once

// Work that runs beside its caller's, on a thread and a device of its own. One stage alone leaves the device idle while
// the host prepares its input, and the host idle while the device runs or compiles.

#include "baker/sample/job.h"

#include <future>
#include <mutex>

namespace wingbeat {

/// The device for work beside this job's. It is the job's own for a scene with caches, which are read from one thread.
gpu::Device& helper_for(const Job& job);

/// Carries progress from the work's thread to the caller's, the only one on which Job::progress is called.
class ProgressRelay {
public:
    /// Fails with Fault::interrupted after cancel().
    void post(std::string_view stage, double fraction);
    void deliver(const Progress& progress);
    void cancel();

private:
    std::mutex mutex;
    std::vector<std::pair<std::string, double>> posted; ///< The last of each stage.
    bool cancelled = false;
};

/// Starts `work(job)` on `device`. On the caller's own device it runs only in wait(), with the same result.
/// If the caller fails first, the work stops at its next report of progress.
template <typename Work>
class Aside {
public:
    using Result = std::invoke_result_t<Work, const Job&>;

    Aside(const Job& job, gpu::Device& device, Work work) : progress(job.progress) {
        Job own{device, job.scene, job.progress, keep_in_memory, job.memo, job.stage};
        const bool apart = &device != &job.device;
        if (apart)
            own.progress = [this](std::string_view stage, double fraction) { relay.post(stage, fraction); };
        result = std::async(apart ? std::launch::async : std::launch::deferred, std::move(work), std::move(own));
    }
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside() { relay.cancel(); }

    /// Once only. It passes on the work's progress, and throws what the work threw.
    Result wait() {
        while (result.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
            relay.deliver(progress);
        relay.deliver(progress);
        return result.get();
    }

private:
    Progress progress;
    ProgressRelay relay;
    std::future<Result> result; ///< Last, so that the work ends before the relay does.
};

} // namespace wingbeat
