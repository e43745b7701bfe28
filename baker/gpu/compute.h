#pragma once

#include "baker/gpu/bindings.h"

namespace wingbeat::gpu {

/// Mesa 22's lavapipe silently ends a thread's loops once they total 65,535 iterations.
/// Whoever dispatches a kernel keeps it under this.
constexpr std::uint32_t most_loop_iterations = 60000;

struct Kernel {
    Shader shader;
    std::uint32_t variant = 0; ///< Specialisation constant 0. Lavapipe pays for branches that no thread takes.
};

struct Threads {
    std::size_t count = 0;
    std::size_t iterations = 1; ///< Roughly, of one thread's loops; it keeps each submission short.
};

/// Calls the kernel's `run(thread)` once for each thread; see kernel.glsl.
void dispatch(Device& device, Kernel kernel, Threads threads, const Parameters& parameters,
              const std::vector<Binding>& bindings);

} // namespace wingbeat::gpu
