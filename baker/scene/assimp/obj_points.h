#pragma once

// Assimp keeps no trace of the order of an OBJ's points, which a cache needs. So it is given a copy in which each
// point's colour is its number.

#include "baker/scene/scene.h"

namespace wingbeat::assimp {

struct NumberedObj {
    std::string text;
    std::vector<glm::vec4> colours; ///< Each point's own, or white.
    bool has_colours = false;
};

NumberedObj number_obj(std::string_view text);

/// Turns the colours of a mesh from the copy into its points, and gives it back its own.
void recover_points(const NumberedObj& obj, Mesh& mesh);

} // namespace wingbeat::assimp
