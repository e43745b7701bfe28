#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <vector>

namespace wingbeat {

/// Indexed triangles in glTF's conventions. Every attribute has one element per vertex.
struct Geometry {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;                  ///< Unit length.
    std::vector<glm::vec4> tangents;                 ///< Unit length; bitangent = cross(normal, tangent) * w.
    std::vector<std::vector<glm::vec2>> uv_sets;     ///< V runs down from the top of the image.
    std::vector<std::vector<glm::vec4>> colour_sets; ///< Linear RGBA.
    std::vector<std::uint32_t> indices;              ///< Three a triangle, anticlockwise from the front.
};

} // namespace wingbeat
