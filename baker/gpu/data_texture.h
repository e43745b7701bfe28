#pragma once

#include "baker/gpu/resources.h"
#include "formats/eight_bit.h"

#include <bit>

namespace wingbeat::gpu {

inline Texture upload_data(Device& device, const DataTexture& texture, Edge edge = Edge::clamp) {
    if (texture.reload)
        return upload_data(device, texture.reload(), edge);
    if (texture.is_eight_bit()) {
        const Bytes rgba = to_bytes(texture);
        return upload_texture(device, {texture.width, texture.height, Format::unorm, false, edge, edge},
                              std::as_bytes(std::span(rgba)));
    }
    return upload_texture(device, {.width = texture.width, .height = texture.height, .edge_u = edge, .edge_v = edge},
                          std::as_bytes(std::span(texture.halves)));
}

/// For a texture that is only read by texel. Lavapipe compiles a kernel again if its height is a power of two, and an
/// unused row costs less.
inline Texture upload_codes(Device& device, const DataTexture& texture) {
    if (texture.reload)
        return upload_codes(device, texture.reload());
    const int height = std::max(texture.height + (std::has_single_bit(unsigned(texture.height)) ? 1 : 0), 3);
    return upload_texture(device,
                          {texture.width, std::max(std::min(height, device.limits.texture_size), texture.height)},
                          std::as_bytes(std::span(texture.halves)));
}

} // namespace wingbeat::gpu
