#pragma once

#include <cstdint>
#include <span>

namespace wingbeat::gpu {

/// Embedded SPIR-V. Its address identifies it, and every use must bind the same kinds of resource.
struct Shader {
    std::span<const std::uint32_t> code;
    const char* name = "";
};

} // namespace wingbeat::gpu
