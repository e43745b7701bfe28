#pragma once

#include "baker/gpu/device.h"

#include <cstring>
#include <span>

namespace wingbeat::gpu {

struct BufferState;
struct TextureState;

/// Device-local memory. Copies share it, and it lives until the last command that uses it has run.
struct Buffer {
    std::shared_ptr<BufferState> state;
    std::size_t bytes = 0;
};

/// The contents are undefined.
Buffer create_buffer(Device& device, std::size_t bytes);

/// The same, for a kernel's large result. Where the device shares the host's memory, to_host() then copies nothing.
Buffer create_result_buffer(Device& device, std::size_t bytes);

/// Every 32-bit word is `word`.
Buffer filled_buffer(Device& device, std::size_t bytes, std::uint32_t word = 0);

Buffer upload_bytes(Device& device, std::span<const std::byte> bytes);

/// Waits, once, for all commands so far. The bytes are valid until the device is next used.
std::vector<std::span<const std::byte>> read_back_all(Device& device, const std::vector<Buffer>& buffers);

inline std::span<const std::byte> read_back(Device& device, const Buffer& buffer) {
    return read_back_all(device, {buffer}).front();
}

/// A buffer's contents, which any thread may read for as long as this is kept.
struct HostCopy {
    std::shared_ptr<BufferState> state;
    std::span<const std::byte> bytes;
};

/// Waits for all commands so far. No later one may write to `buffer`.
HostCopy to_host(Device& device, const Buffer& buffer);

template <typename T>
std::vector<T> values_in(std::span<const std::byte> bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty())
        std::memcpy(static_cast<void*>(values.data()), bytes.data(), sizeof(T) * values.size());
    return values;
}

template <typename T>
Buffer upload(Device& device, const std::vector<T>& values) {
    return upload_bytes(device, std::as_bytes(std::span(values)));
}

template <typename T>
std::vector<T> download(Device& device, const Buffer& buffer) {
    return values_in<T>(read_back(device, buffer));
}

/// The same contents on another device, which no other thread may be using.
inline Buffer copy_across(Device& from, const Buffer& buffer, Device& to) {
    return &from == &to ? buffer : upload_bytes(to, read_back(from, buffer));
}

enum class Format { half, srgb, unorm, depth }; ///< Four channels each, but for depth.
enum class Edge { clamp, repeat, mirror };

struct TextureShape {
    int width = 1;
    int height = 1;
    Format format = Format::half;
    bool nearest = false;
    Edge edge_u = Edge::clamp;
    Edge edge_v = Edge::clamp;

    bool operator==(const TextureShape&) const = default;
};

/// A 2D image with its sampler, shared like a Buffer. Half and depth textures can be drawn into.
struct Texture {
    std::shared_ptr<TextureState> state;
    TextureShape shape;
};

/// The contents are undefined.
Texture create_texture(Device& device, const TextureShape& shape);

/// Fills the texture from tightly packed rows.
void copy_to_texture(Device& device, const Buffer& source, const Texture& texture);

/// The same from the host. Rows that `texels` lacks are undefined.
Texture upload_texture(Device& device, const TextureShape& shape, std::span<const std::byte> texels);

} // namespace wingbeat::gpu
