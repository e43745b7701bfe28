#include "baker/scene/alembic/xform.h"

#include "baker/scene/clip_times.h"
#include "baker/scene/problems.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace wingbeat::alembic {
namespace {

using Operation = Xform::Operation;

std::size_t numbers_in(Operation operation) {
    constexpr std::size_t counts[] = {3, 3, 4, 16, 1, 1, 1};
    return counts[static_cast<int>(operation)];
}

/// The turn in a matrix that may also scale, shear or mirror.
glm::dquat turn_of(const glm::dmat3& matrix) {
    const double determinant = glm::determinant(matrix);
    if (!(std::abs(determinant) > 1e-100))
        return {1, 0, 0, 0};
    const glm::dvec3 x = glm::normalize(matrix[0]), z = glm::normalize(glm::cross(x, matrix[1]));
    return glm::quat_cast(glm::dmat3(x, glm::cross(z, x), z));
}

glm::dmat4 blend_matrices(const glm::dmat4& from, const glm::dmat4& to, double fraction) {
    const glm::dquat first = turn_of(glm::dmat3(from)), last = turn_of(glm::dmat3(to));
    const glm::dmat3 stretch = glm::mat3_cast(glm::conjugate(first)) * glm::dmat3(from) * (1 - fraction) +
                               glm::mat3_cast(glm::conjugate(last)) * glm::dmat3(to) * fraction;
    glm::dmat4 blended(glm::mat3_cast(glm::slerp(first, last, fraction)) * stretch);
    blended[3] = {glm::mix(glm::dvec3(from[3]), glm::dvec3(to[3]), fraction), 1};
    return blended;
}

glm::dquat turn_about(glm::dvec3 axis, double degrees) {
    return glm::length(axis) > 0 ? glm::angleAxis(glm::radians(degrees), glm::normalize(axis)) : glm::dquat(1, 0, 0, 0);
}

/// Angles that an exporter took from matrices wrap around, and then the short way is meant.
double blend_angles(double from, double to, double fraction) {
    const bool may_wrap = std::max(std::abs(from), std::abs(to)) <= 360;
    return from + fraction * (may_wrap ? std::remainder(to - from, 360) : to - from);
}

glm::dmat4 blend_operation(Operation operation, const double* from, const double* to, double fraction) {
    const glm::dmat4 identity(1);
    switch (operation) {
    case Operation::scale:
        return glm::scale(identity, glm::mix(glm::make_vec3(from), glm::make_vec3(to), fraction));
    case Operation::translate:
        return glm::translate(identity, glm::mix(glm::make_vec3(from), glm::make_vec3(to), fraction));
    case Operation::matrix:
        return blend_matrices(glm::make_mat4(from), glm::make_mat4(to), fraction);
    case Operation::rotate:
        if (std::equal(from, from + 3, to))
            return glm::mat4_cast(turn_about(glm::make_vec3(from), blend_angles(from[3], to[3], fraction)));
        return glm::mat4_cast(
            glm::slerp(turn_about(glm::make_vec3(from), from[3]), turn_about(glm::make_vec3(to), to[3]), fraction));
    default:
        const glm::dvec3 axis(identity[static_cast<int>(operation) - static_cast<int>(Operation::rotate_x)]);
        return glm::mat4_cast(turn_about(axis, blend_angles(*from, *to, fraction)));
    }
}

} // namespace

Xform read_xform(Archive& archive, std::span<const Property> parts) {
    Xform xform;
    const std::vector<double> inherits = archive.numbers(part_named(parts, ".inherits"));
    xform.inherits = inherits.empty() || inherits[0] != 0;
    const Property values = part_named(parts, ".vals");
    if (values.samples == 0)
        return xform;
    std::size_t width = 0;
    for (const double code : archive.numbers(part_named(parts, ".ops"))) {
        // The low four bits are a hint for editors.
        xform.operations.push_back(static_cast<Operation>(checked_index(code / 16, 7, "kind of transform")));
        width += numbers_in(xform.operations.back());
    }
    if (values.changes())
        xform.times = archive.times(values);
    for (std::uint32_t sample = 0; sample < std::max<std::size_t>(xform.times.size(), 1); ++sample) {
        const std::vector<double> numbers = archive.numbers(values, sample);
        if (numbers.size() != width)
            fail_damaged("a transform has the wrong number of values");
        xform.values.insert(xform.values.end(), numbers.begin(), numbers.end());
    }
    return xform;
}

glm::dmat4 xform_at(const Xform& xform, double time) {
    const std::size_t width = xform.values.size() / std::max<std::size_t>(xform.times.size(), 1);
    const auto [before, after, fraction] = samples_around(xform.times, time);
    glm::dmat4 matrix(1);
    std::size_t at = 0;
    for (const Operation operation : xform.operations) {
        matrix *=
            blend_operation(operation, &xform.values[before * width + at], &xform.values[after * width + at], fraction);
        at += numbers_in(operation);
    }
    return matrix;
}

} // namespace wingbeat::alembic
