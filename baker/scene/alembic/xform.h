#pragma once

#include "baker/scene/alembic/archive.h"

#include <glm/mat4x4.hpp>

namespace wingbeat::alembic {

/// An object's place in its parent: a list of operations, and their numbers at each sample.
struct Xform {
    enum class Operation { scale, translate, rotate, matrix, rotate_x, rotate_y, rotate_z };

    std::vector<Operation> operations;
    std::vector<double> times; ///< Empty if it does not move.
    std::vector<double> values;
    bool inherits = true;
};

/// From the parts of an object's `.xform`.
Xform read_xform(Archive& archive, std::span<const Property> parts);

/// Between samples each operation is blended by itself, so a turn stays a turn.
glm::dmat4 xform_at(const Xform& xform, double time);

} // namespace wingbeat::alembic
