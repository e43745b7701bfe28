#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace wingbeat {

/// Calls `body(i)` for each i below `count`, on all cores but with at least `grain` calls a thread.
template <typename Body>
void parallel_for(std::size_t count, std::size_t grain, Body body) {
    const std::size_t threads =
        std::max<std::size_t>(std::min<std::size_t>(std::thread::hardware_concurrency(), count / grain), 1);
    const auto run_slice = [&](std::size_t thread) {
        for (std::size_t i = count * thread / threads; i < count * (thread + 1) / threads; ++i)
            body(i);
    };
    std::vector<std::future<void>> others;
    for (std::size_t thread = 1; thread < threads; ++thread)
        others.push_back(std::async(std::launch::async, run_slice, thread));
    run_slice(0);
    for (std::future<void>& other : others)
        other.get();
}

/// The same for calls of uneven length: each thread takes the next that is left.
template <typename Body>
void parallel_each(std::size_t count, Body body) {
    std::atomic<std::size_t> next = 0;
    parallel_for(count, 1, [&](std::size_t) {
        for (std::size_t i = next++; i < count; i = next++)
            body(i);
    });
}

} // namespace wingbeat
