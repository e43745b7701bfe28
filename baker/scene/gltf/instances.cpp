#include "baker/scene/gltf/instances.h"

#include "baker/scene/gltf/values.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/problems.h"
#include "baker/scene/tracks.h"

#include <glm/gtc/type_ptr.hpp>

namespace wingbeat::gltf {
namespace {

template <typename Value>
void append_values(std::vector<Value>& to, const std::vector<Value>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

void append_copy(Mesh& all, const Mesh& mesh, std::uint32_t joint) {
    Geometry& to = all.geometry;
    const Geometry& from = mesh.geometry;
    const auto first = static_cast<std::uint32_t>(to.positions.size());
    append_values(to.positions, from.positions);
    append_values(to.normals, from.normals);
    append_values(to.tangents, from.tangents);
    to.uv_sets.resize(from.uv_sets.size());
    for (std::size_t set = 0; set < from.uv_sets.size(); ++set)
        append_values(to.uv_sets[set], from.uv_sets[set]);
    to.colour_sets.resize(from.colour_sets.size());
    for (std::size_t set = 0; set < from.colour_sets.size(); ++set)
        append_values(to.colour_sets[set], from.colour_sets[set]);
    for (const std::uint32_t index : from.indices)
        to.indices.push_back(first + index);
    const Influence whole{joint, 1};
    for (std::size_t vertex = 0; vertex < from.positions.size(); ++vertex)
        add_influences(all, {&whole, 1});
    all.morphs.resize(mesh.morphs.size());
    for (std::size_t target = 0; target < mesh.morphs.size(); ++target) {
        const MorphTarget& morph = mesh.morphs[target];
        all.morphs[target].weight = morph.weight;
        for (const std::uint32_t vertex : morph.vertices)
            all.morphs[target].vertices.push_back(first + vertex);
        append_values(all.morphs[target].positions, morph.positions);
        append_values(all.morphs[target].normals, morph.normals);
        append_values(all.morphs[target].tangents, morph.tangents);
    }
}

} // namespace

std::vector<glm::dmat4> read_instances(const tinygltf::Model& model, const tinygltf::Node& node) {
    const Value attributes = member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    if (!attributes.IsObject() || attributes.Keys().empty() || node.skin >= 0)
        return {};
    const std::size_t count =
        checked_item(model.accessors, index_or(attributes.Get(attributes.Keys()[0]), -1), "accessor").count;
    check_limit(count, limits::objects, "instances");
    const auto read = [&](const std::string& name, std::size_t width) {
        if (!attributes.Has(name))
            return std::vector<double>();
        std::vector<double> numbers = read_accessor(model, index_or(attributes.Get(name), -1), width);
        if (numbers.size() != count * width)
            fail_damaged("the attributes of some instances differ in number");
        return numbers;
    };
    const std::vector<double> translations = read("TRANSLATION", 3), turns = read("ROTATION", 4),
                              scales = read("SCALE", 3);
    std::vector<glm::dmat4> instances;
    for (std::size_t i = 0; i < count; ++i) {
        TrackedNode place;
        if (!translations.empty())
            place.translation = glm::make_vec3(&translations[3 * i]);
        if (!turns.empty())
            place.rotation = glm::normalize(glm::dquat(turns[4 * i + 3], glm::make_vec3(&turns[4 * i])));
        if (!scales.empty())
            place.scale = glm::make_vec3(&scales[3 * i]);
        instances.push_back(local_matrix(place));
    }
    return instances;
}

std::vector<Mesh> place_instances(Scene& scene, const Mesh& mesh, std::span<const glm::dmat4> instances) {
    check_limit(mesh.geometry.positions.size() * instances.size(), limits::corners, "vertices in instances");
    std::vector copies(2, Mesh{.name = mesh.name, .node = mesh.node, .material = mesh.material});
    for (const glm::dmat4& instance : instances)
        append_copy(copies[glm::determinant(instance) < 0 ? 1 : 0], mesh, add_joint(scene, mesh.node, instance));
    return copies;
}

} // namespace wingbeat::gltf
