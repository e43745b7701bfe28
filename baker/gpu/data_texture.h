#pragma once

#include "baker/gpu/resources.h"
#include "formats/eight_bit.h"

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

} // namespace wingbeat::gpu
