#pragma once

// The pieces of convert_bake(). Each mirrors by `axes`, which is its own inverse, and scales lengths by `scale`.

#include "formats/bake.h"

namespace wingbeat {

struct Mirror {
    glm::mat3 axes{1};
    float scale = 1;
    bool undoes = false; ///< It goes from an engine's axes back to glTF's.

    glm::vec3 point(glm::vec3 position) const { return scale * (axes * position); }
    glm::vec4 vector(glm::vec4 direction) const { return {axes * glm::vec3(direction), direction.w}; }

    /// Seen in a mirror, a rotation goes the other way round its axis.
    glm::vec4 rotation(glm::vec4 quaternion) const { return {-(axes * glm::vec3(quaternion)), quaternion.w}; }

    Box box(const Box& from) const {
        Box to;
        to.add(point(from.min));
        to.add(point(from.max));
        return to;
    }
};

/// One page's textures, and each clip's numbers for it.
void mirror_page(Bake& bake, std::size_t number, const Mirror& mirror);

void mirror_socket(Socket& socket, const Mirror& mirror);

void mirror_part(BlurPart& part, const Mirror& mirror);

/// For mirror_part().
void mirror_tiers_1(BlurPart& part, const Mirror& mirror);

} // namespace wingbeat
