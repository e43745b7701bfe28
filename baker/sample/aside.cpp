#include "baker/sample/aside.h"

#include "base/error.h"

#include <utility>

namespace wingbeat {

gpu::Device& helper_for(const Job& job) {
    return job.scene.caches.empty() ? gpu::helper_of(job.device) : job.device;
}

void ProgressRelay::post(std::string_view stage, double fraction) {
    const std::lock_guard lock(mutex);
    if (cancelled)
        fail(Fault::interrupted, "interrupted.");
    if (posted.empty() || posted.back().first != stage)
        posted.emplace_back(stage, fraction);
    posted.back().second = fraction;
}

void ProgressRelay::deliver(const Progress& progress) {
    std::unique_lock lock(mutex);
    const auto news = std::exchange(posted, {});
    lock.unlock();
    for (const auto& [stage, fraction] : news)
        progress(stage, fraction);
}

void ProgressRelay::cancel() {
    const std::lock_guard lock(mutex);
    cancelled = true;
}

} // namespace wingbeat
