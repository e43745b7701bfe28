#pragma once

#include "baker/gpu/bindings.h"

#include <glm/vec4.hpp>

namespace wingbeat::gpu {

/// A half-float colour image with a depth image.
struct Target {
    Texture colour;
    Texture depth;
};

Target create_target(Device& device, int width, int height);

/// Triangles whose vertices are `attributes` vec4s in a row, at locations 0, 1, 2...
struct Triangles {
    Buffer vertices;
    Buffer indices; ///< 32-bit.
    std::uint32_t attributes = 1;
};

/// No shader binds these buffers, so the device's limit on buffers does not hold for them.
Triangles upload_triangles(Device& device, const std::vector<glm::vec4>& vertices,
                           const std::vector<std::uint32_t>& indices, std::uint32_t attributes);

enum class Blend {
    opaque, ///< Tests and writes depth.
    over,   ///< Premultiplied alpha; tests depth.
};

enum class Faces { both, back, front }; ///< Those that are drawn. The values are Vulkan's cull modes.

struct Draw {
    Shader vertex_shader;
    Shader fragment_shader;
    Blend blend = Blend::opaque;
    Faces faces = Faces::both;
    Triangles triangles;
    Parameters parameters;
    std::vector<Binding> bindings;
    std::uint32_t variant = 0; ///< Both shaders' specialisation constant 0.
    std::uint32_t instances = 1;
    std::uint32_t read_attributes = ~0U; ///< A bit for each location that the vertex shader has.
};

/// Clears the target to transparent black and the far plane, then draws.
void render_pass(Device& device, const Target& target, std::span<const Draw> draws);

} // namespace wingbeat::gpu
