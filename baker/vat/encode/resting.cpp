#include "baker/vat/encode/resting.h"

#include <glm/gtc/type_ptr.hpp>

#include <Eigen/Geometry>
#include <Eigen/SVD>
#include <algorithm>

namespace wingbeat {
namespace {

/// A blend of bones also squashes and shears, which treats no axis as the first.
glm::dquat nearest_rotation(const glm::dmat3& matrix) {
    const Eigen::Matrix3d whole = Eigen::Matrix3d::Map(glm::value_ptr(matrix));
    const Eigen::JacobiSVD<Eigen::Matrix3d> parts(whole, Eigen::ComputeFullU | Eigen::ComputeFullV);
    Eigen::Matrix3d left = parts.matrixU();
    left.col(2) *= left.determinant() * parts.matrixV().determinant();
    const Eigen::Quaterniond rotation(Eigen::Matrix3d(left * parts.matrixV().transpose()));
    return {rotation.w(), rotation.x(), rotation.y(), rotation.z()};
}

} // namespace

Resting find_resting(const Scene& scene, const Skeleton& skeleton, const Sharing& sharing, const RestMesh& bound) {
    std::vector<glm::dmat4> skins(sharing.leaders.size(), glm::dmat4(0));
    for (std::size_t group = 0; group < skins.size(); ++group) {
        const SourceVertex leader = bound.sources[sharing.leaders[group]];
        for (const Influence& influence : influences_of(scene.meshes[leader.mesh], leader.vertex))
            skins[group] += double{influence.weight} * skeleton.to_rest[influence.joint];
    }
    std::vector<glm::dvec4> sums(skins.size(), glm::dvec4(0));
    Box box;
    double farthest = 0;
    for (std::size_t vertex = 0; vertex < bound.vertices.size(); ++vertex) {
        const glm::dvec4 position(bound.vertices[vertex].position, 1);
        sums[sharing.group_of[vertex]] += position;
        box.add(bound.vertices[vertex].position);
        farthest = std::max(farthest, glm::length(glm::dvec3(skins[sharing.group_of[vertex]] * position - position)));
    }
    constexpr double unnoticed = 0.002;
    if (!(farthest > unnoticed * box.diagonal()))
        return {};

    Resting resting{std::vector<RestMove>(skins.size())};
    const glm::dvec3 origin(skeleton.origin);
    double longest = 0;
    std::vector<glm::dvec3> moves(skins.size());
    for (std::size_t group = 0; group < skins.size(); ++group) {
        RestMove& rest = resting.moves[group];
        rest.turn = rest_turn_for(nearest_rotation(skins[group]));
        // The middle of its vertices goes where it should, however the turn was rounded.
        const glm::dvec4 middle = sums[group] / sums[group].w;
        moves[group] = glm::dvec3(skins[group] * middle) - origin - rest.rotation() * (glm::dvec3(middle) - origin);
        longest = std::max({longest, std::abs(moves[group].x), std::abs(moves[group].y), std::abs(moves[group].z)});
    }
    resting.step = static_cast<float>(std::max(longest, unnoticed * box.diagonal()) / largest_rest_move);
    for (std::size_t group = 0; group < skins.size(); ++group)
        resting.moves[group].move = glm::round(moves[group] / double{resting.step});
    return resting;
}

RestMesh at_rest(RestMesh bound, const Resting& resting, const Sharing& sharing, glm::vec3 origin) {
    for (std::size_t index = 0; index < bound.vertices.size() && resting.step > 0; ++index) {
        const RestMove& rest = resting.moves[sharing.group_of[index]];
        const glm::dquat rotation = rest.rotation();
        RestVertex& vertex = bound.vertices[index];
        vertex.position = glm::dvec3(origin) + rotation * (glm::dvec3(vertex.position) - glm::dvec3(origin)) +
                          double{resting.step} * glm::dvec3(rest.move);
        vertex.normal = {rotation * glm::dvec3(vertex.normal), 0};
        vertex.tangent = {rotation * glm::dvec3(vertex.tangent), vertex.tangent.w};
    }
    return bound;
}

} // namespace wingbeat
