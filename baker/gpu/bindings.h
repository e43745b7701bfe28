#pragma once

#include "baker/gpu/resources.h"
#include "baker/gpu/shader.h"

#include <cstring>
#include <type_traits>

namespace wingbeat::gpu {

/// A struct for the shader's std140 block at binding 0. The block is uniform in a kernel, but storage in a draw:
/// Mesa 22's lavapipe builds, and leaks, a new shader for each draw that branches on a uniform. It reads storage
/// far more slowly, so a draw also has the block as a uniform at binding 15.
struct Parameters {
    template <typename T>
    Parameters(const T& value) : bytes(sizeof value) {
        static_assert(std::is_trivially_copyable_v<T>);
        std::memcpy(bytes.data(), &value, sizeof value);
    }
    std::vector<std::byte> bytes;
};

/// A buffer bound as a `samplerBuffer` of vec4, which lavapipe reads nearly twice as fast as storage.
struct Texels {
    const Buffer& buffer;
};

/// A shader's resources take bindings 1, 2, 3... in the order given.
struct Binding {
    Binding(const Buffer& storage) : buffer(storage) {}
    Binding(Texels source) : buffer(source.buffer), as_texels(true) {}
    Binding(const Texture& sampled) : texture(sampled.state) {}

    Buffer buffer;
    bool as_texels = false;
    std::shared_ptr<TextureState> texture;
};

} // namespace wingbeat::gpu
