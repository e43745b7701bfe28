#include "baker/scene/fbx/deformers.h"

#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/problems.h"

#include <glm/gtc/type_ptr.hpp>

namespace wingbeat::fbx {
namespace {

/// Edits after skinning can leave deformers that name points which the mesh no longer has.
bool names_a_point(double index, std::size_t point_count) {
    return index >= 0 && index < static_cast<double>(point_count);
}

/// From the mesh's node to the bone, at the time of binding.
glm::dmat4 bind_matrix(const Object& cluster, const glm::dmat4& bone_at_rest, const glm::dmat4& mesh_at_rest) {
    const std::vector<double>& numbers = cluster["Transform"].array;
    if (numbers.size() < 16)
        return glm::inverse(bone_at_rest) * mesh_at_rest;
    return glm::dmat4(glm::dmat4x3(glm::make_mat4(numbers.data())));
}

void read_weights(Scene& scene, const RigSource& source, const Object& model, const Object& skin,
                  std::vector<std::vector<Influence>>& influences) {
    for (const Object* cluster : linked(skin.parts, "Deformer", "Cluster")) {
        const std::vector<double>& points = (*cluster)["Indexes"].array;
        const std::vector<double>& weights = (*cluster)["Weights"].array;
        const std::vector<const Object*> bones = linked(cluster->parts, "Model");
        if (points.size() != weights.size())
            fail_damaged(fmt::format("the skin of '{}' has {} weights for {} points", model.name, weights.size(),
                                     points.size()));
        if (points.empty())
            continue;
        if (bones.empty()) {
            warn_of_missing_bone(scene, model.name);
            continue;
        }
        const std::uint32_t bone = source.node_of.at(bones[0]);
        const glm::dmat4 bind =
            bind_matrix(*cluster, scene.rest.nodes[bone], scene.rest.nodes[source.node_of.at(&model)]);
        const std::uint32_t joint = add_joint(scene, bone, bind * geometric_transform(model));
        for (std::size_t i = 0; i < points.size(); ++i)
            if (names_a_point(points[i], influences.size()))
                influences[static_cast<std::size_t>(points[i])].push_back({joint, static_cast<float>(weights[i])});
    }
}

std::vector<float> read_dual_quaternion_fractions(const Object& skin, std::size_t point_count) {
    const std::string_view method = skin["SkinningType"].value().text;
    std::vector<float> fractions(point_count, method == "DualQuaternion" ? 1 : 0);
    const std::vector<double>& points = skin["Indexes"].array;
    const std::vector<double>& blends = skin["BlendWeights"].array;
    for (std::size_t i = 0; method == "Blend" && i < std::min(points.size(), blends.size()); ++i)
        if (names_a_point(points[i], point_count) && blends[i] > 0)
            fractions[static_cast<std::size_t>(points[i])] = static_cast<float>(std::min(blends[i], 1.0));
    if (std::all_of(fractions.begin(), fractions.end(), [](float fraction) { return fraction == 0; }))
        fractions.clear();
    return fractions;
}

/// The file's normal offsets are left out: Maya and Blender write zeros there.
MorphTarget read_shape(const Object& shape, std::span<const double> point_percents, std::uint32_t weight,
                       std::size_t point_count) {
    const std::vector<double>& points = shape["Indexes"].array;
    const std::vector<double>& numbers = shape["Vertices"].array;
    if (numbers.size() != 3 * points.size())
        fail_damaged(fmt::format("shape '{}' has the wrong number of offsets", shape.name));
    std::vector<glm::vec3> offsets(point_count, glm::vec3(0));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double fraction = point_percents.size() == points.size() ? point_percents[i] / 100 : 1;
        if (names_a_point(points[i], point_count))
            offsets[static_cast<std::size_t>(points[i])] += glm::vec3(glm::make_vec3(&numbers[3 * i]) * fraction);
    }
    return sparse_morph(weight, offsets, {}, {});
}

} // namespace

Mesh read_deformers(Scene& scene, const RigSource& source, const Object& model, const Object& geometry) {
    const std::size_t point_count = geometry["Vertices"].array.size() / 3;
    Mesh mesh;
    std::vector<std::vector<Influence>> influences(point_count);
    if (const auto skins = linked(geometry.parts, "Deformer", "Skin"); !skins.empty()) {
        read_weights(scene, source, model, *skins[0], influences);
        mesh.dual_quaternion_weights = read_dual_quaternion_fractions(*skins[0], point_count);
    }
    for (const std::vector<Influence>& of_point : influences)
        add_influences(mesh, of_point);

    for (const Object* blend_shape : linked(geometry.parts, "Deformer", "BlendShape"))
        for (const Object* slider : linked(blend_shape->parts, "Deformer", "BlendShapeChannel")) {
            const std::vector<const Object*> shapes = linked(slider->parts, "Geometry", "Shape");
            // FullWeights has a percentage for each shape, but Blender puts one there for each point.
            std::span<const double> point_percents = (*slider)["FullWeights"].array;
            if (point_percents.size() == shapes.size())
                point_percents = {};
            std::uint32_t weight = source.first_weight_of.at(slider);
            for (const Object* shape : shapes)
                mesh.morphs.push_back(read_shape(*shape, point_percents, weight++, point_count));
        }
    return mesh;
}

} // namespace wingbeat::fbx
