#include "baker/scene/gltf/import_gltf.h"

#include "baker/scene/gltf/channels.h"
#include "baker/scene/gltf/extensions.h"
#include "baker/scene/gltf/instances.h"
#include "baker/scene/gltf/materials.h"
#include "baker/scene/gltf/primitive.h"
#include "baker/scene/gltf/textures.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/problems.h"
#include "baker/scene/visibility.h"

#include <glm/gtc/type_ptr.hpp>

namespace wingbeat {
namespace {

struct GltfReading : gltf::Targets {
    tinygltf::Model model;
    std::map<int, std::vector<std::uint32_t>> joints_of_skin;
    gltf::AddedMaterials added_materials;
    std::size_t corners = 0;
    TrackedRig rig;
    Scene scene;
};

TrackedNode read_transform(const tinygltf::Node& source, int parent) {
    TrackedNode node{.parent = parent};
    if (source.matrix.size() == 16)
        node.matrix = glm::make_mat4(source.matrix.data());
    if (source.translation.size() == 3)
        node.translation = glm::make_vec3(source.translation.data());
    if (const auto& xyzw = source.rotation; xyzw.size() == 4)
        node.rotation = glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
    if (source.scale.size() == 3)
        node.scale = glm::make_vec3(source.scale.data());
    return node;
}

WeightRange add_morph_weights(GltfReading& reading, const tinygltf::Node& node) {
    WeightRange range{.first = static_cast<std::uint32_t>(reading.rig.morph_weights.size())};
    if (node.mesh < 0)
        return range;
    const tinygltf::Mesh& mesh = checked_item(reading.model.meshes, node.mesh, "mesh");
    for (const tinygltf::Primitive& primitive : mesh.primitives)
        range.count = std::max(range.count, primitive.targets.size());
    const std::vector<double>& defaults = node.weights.empty() ? mesh.weights : node.weights;
    // The specification suggests this place for the targets' names, and exporters follow it.
    const gltf::Value::Array names = gltf::items_of(gltf::member(mesh.extras, "targetNames"));
    for (std::size_t i = 0; i < range.count; ++i) {
        reading.rig.morph_weights.push_back(i < defaults.size() ? static_cast<float>(defaults[i]) : 0);
        reading.scene.shapes.push_back({i < names.size() ? gltf::text_or(names[i], "") : "",
                                        static_cast<int>(reading.weights.size()), static_cast<int>(i)});
    }
    return range;
}

void add_nodes(GltfReading& reading) {
    const auto& nodes = reading.model.nodes;
    std::vector<int> parents(nodes.size(), -1);
    for (std::size_t node = 0; node < nodes.size(); ++node)
        for (const int child : nodes[node].children)
            parents[checked_index(child, nodes.size(), "node")] = static_cast<int>(node);
    reading.order = order_parents_first(parents);
    for (const std::uint32_t index : reading.order.file_nodes) {
        const tinygltf::Node& node = nodes[index];
        const int parent = parents[index] < 0 ? -1 : static_cast<int>(reading.scene_node(parents[index]));
        reading.scene.nodes.push_back({node.name.empty() ? fmt::format("node_{}", index) : node.name, parent});
        reading.rig.nodes.push_back(read_transform(node, parent));
        reading.weights.push_back(add_morph_weights(reading, node));
    }
}

/// Which nodes are in the scene that the file opens with.
std::vector<bool> shown_nodes(const GltfReading& reading) {
    const tinygltf::Model& model = reading.model;
    std::vector<bool> shown(model.nodes.size(), model.scenes.empty());
    if (!model.scenes.empty())
        for (const int root : checked_item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
            shown[reading.scene_node(root)] = true;
    for (std::size_t node = 0; node < shown.size(); ++node)
        if (const int parent = reading.scene.nodes[node].parent; parent >= 0 && shown[parent])
            shown[node] = true;
    return shown;
}

std::span<const std::uint32_t> skin_joints(GltfReading& reading, int index) {
    const auto [joints, is_new] = reading.joints_of_skin.try_emplace(index);
    if (index < 0 || !is_new)
        return joints->second;
    const tinygltf::Skin& skin = checked_item(reading.model.skins, index, "skin");
    std::vector<double> binds;
    if (skin.inverseBindMatrices >= 0) {
        binds = gltf::read_accessor(reading.model, skin.inverseBindMatrices, 16);
        if (binds.size() < 16 * skin.joints.size())
            fail_damaged("a skin has too few inverse bind matrices");
    }
    for (std::size_t i = 0; i < skin.joints.size(); ++i)
        joints->second.push_back(add_joint(reading.scene, reading.scene_node(skin.joints[i]),
                                           binds.empty() ? glm::dmat4(1) : glm::make_mat4(&binds[16 * i])));
    return joints->second;
}

/// Primitives that share their positions share their points too.
void number_primitives(std::vector<Mesh>& pieces, const tinygltf::Mesh& source) {
    std::map<int, std::uint32_t> firsts;
    std::uint32_t total = 0;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        const auto count = static_cast<std::uint32_t>(pieces[piece].geometry.positions.size());
        if (count == 0)
            continue;
        const auto [first, is_new] = firsts.try_emplace(source.primitives[piece].attributes.at("POSITION"), total);
        number_points(pieces[piece], count, first->second);
        total += is_new ? count : 0;
    }
    for (Mesh& piece : pieces)
        piece.point_count = total;
}

void add_mesh_of_node(GltfReading& reading, std::uint32_t node, Points points) {
    const tinygltf::Node& holder = reading.model.nodes[reading.order.file_nodes[node]];
    const tinygltf::Mesh& source = reading.model.meshes[holder.mesh];
    const std::string name = source.name.empty() ? reading.scene.nodes[node].name : source.name;
    const std::vector<glm::dmat4> instances = gltf::read_instances(reading.model, holder);
    std::vector<Mesh> pieces;
    for (const tinygltf::Primitive& primitive : source.primitives) {
        pieces.push_back(gltf::read_primitive(reading.model, primitive, skin_joints(reading, holder.skin),
                                              reading.weights[node].first));
        reading.corners += pieces.back().geometry.indices.size() * std::max<std::size_t>(instances.size(), 1);
        check_limit(reading.corners, limits::corners, "triangle corners");
    }
    if (points == Points::numbered)
        number_primitives(pieces, source);
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        Mesh& mesh = pieces[piece];
        if (mesh.geometry.indices.empty()) {
            warn(reading.scene, "The points and lines of mesh '{}' are left out. Convert them to triangles.", name);
            continue;
        }
        mesh.name = name;
        mesh.node = node;
        mesh.material =
            gltf::material_of(reading.scene, reading.added_materials, reading.model, source.primitives[piece]);
        const MeshDefaults defaults{.shading = Shading::flat, .derive_morph_normals = mesh.geometry.normals.empty()};
        if (instances.empty())
            add_mesh(reading.scene, std::move(mesh), defaults);
        else
            for (Mesh& copies : gltf::place_instances(reading.scene, mesh, instances))
                add_mesh(reading.scene, std::move(copies), defaults);
    }
}

void add_meshes(GltfReading& reading, Points points) {
    const Scene& scene = reading.scene;
    const Clip at_rest = gltf::make_clip(scene, reading.model, reading, "", {});
    const std::vector<bool> shown = shown_nodes(reading);
    const std::vector<bool> hidden =
        find_never_shown(scene.clips.empty() ? std::span(&at_rest, 1) : std::span(scene.clips), shown.size());
    for (std::uint32_t node = 0; node < shown.size(); ++node)
        if (shown[node] && !hidden[node] && reading.model.nodes[reading.order.file_nodes[node]].mesh >= 0)
            add_mesh_of_node(reading, node, points);
}

/// An animation file may move the weights of a node whose mesh was stripped. Then the keys say how many there are.
void add_weights_of_stripped_meshes(GltfReading& reading, const tinygltf::Animation& animation) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        if (channel.target_node < 0 || channel.target_path != "weights")
            continue;
        const std::uint32_t node = reading.scene_node(channel.target_node);
        if (reading.weights[node].count > 0)
            continue;
        const tinygltf::AnimationSampler& sampler = checked_item(animation.samplers, channel.sampler, "sampler");
        const std::size_t keys = checked_item(reading.model.accessors, sampler.input, "accessor").count;
        const std::size_t values = checked_item(reading.model.accessors, sampler.output, "accessor").count;
        const std::size_t count =
            values / std::max<std::size_t>(keys, 1) / (sampler.interpolation == "CUBICSPLINE" ? 3 : 1);
        check_limit(count, limits::stripped_shapes, "shapes on a node without a mesh");
        reading.weights[node] = {static_cast<std::uint32_t>(reading.rig.morph_weights.size()), count};
        reading.rig.morph_weights.resize(reading.rig.morph_weights.size() + count);
        for (int place = 0; place < static_cast<int>(count); ++place)
            reading.scene.shapes.push_back({.node = static_cast<int>(node), .place = place});
    }
}

GltfReading read_nodes(std::span<const std::uint8_t> file, const std::filesystem::path& path, gltf::Parts parts) {
    SideFiles side_files = beside(path);
    GltfReading reading;
    reading.model = gltf::read_document(file, side_files, parts);
    reading.scene.sources.files = side_files.sought;
    add_nodes(reading);
    return reading;
}

void settle_rig(GltfReading& reading) {
    reading.scene.tracked_rig = std::make_shared<const TrackedRig>(std::move(reading.rig));
    reading.scene.rest = pose_tracks(*reading.scene.tracked_rig, {}, 0);
}

} // namespace

Scene import_gltf(std::span<const std::uint8_t> file, const std::filesystem::path& model, Points points) {
    GltfReading reading = read_nodes(file, model, gltf::Parts::all);
    Scene& scene = reading.scene;
    gltf::add_materials(scene, reading.model, model);
    settle_rig(reading);
    for (const tinygltf::Animation& animation : reading.model.animations)
        scene.clips.push_back(gltf::make_clip(scene, reading.model, reading, animation.name,
                                              gltf::read_tracks(scene, reading.model, reading, animation)));
    add_meshes(reading, points);
    gltf::warn_of_extensions(scene, reading.model.extensionsUsed);
    gltf::move_thickness_to_world(scene);
    if (std::ranges::count(reading.model.extensionsUsed, "KHR_mesh_quantization") > 0)
        gltf::restore_quantised_uvs(scene);
    return std::move(scene);
}

AnimationFile import_gltf_motion(std::span<const std::uint8_t> file, const std::filesystem::path& path) {
    GltfReading reading = read_nodes(file, path, gltf::Parts::motion);
    for (const tinygltf::Animation& animation : reading.model.animations)
        add_weights_of_stripped_meshes(reading, animation);
    settle_rig(reading);

    AnimationFile motion;
    for (const tinygltf::Animation& animation : reading.model.animations) {
        std::vector<Track> tracks = gltf::read_tracks(reading.scene, reading.model, reading, animation);
        std::set<std::uint32_t>& moved_shapes = motion.moved_shapes.emplace_back();
        for (const Track& track : tracks) {
            if (track.property != Track::Property::morph_weights)
                motion.moved_nodes.insert(track.target);
            else
                for (std::uint32_t place = 0; place < track.width; ++place)
                    moved_shapes.insert(track.target + place);
        }
        reading.scene.clips.push_back(
            gltf::make_clip(reading.scene, reading.model, reading, animation.name, std::move(tracks)));
    }
    motion.scene = std::move(reading.scene);
    return motion;
}

} // namespace wingbeat
