#include "benchmark/save_model.h"

#include "base/box.h"
#include "base/error.h"

#include <glm/gtc/quaternion.hpp>
#include <tiny_gltf.h>

namespace wingbeat::benchmark {
namespace {

template <typename T>
int add_accessor(tinygltf::Model& model, const std::vector<T>& values, int type,
                 int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    Bytes& data = model.buffers[0].data;
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = sizeof(T) * values.size();
    data.resize(data.size() + view.byteLength);
    std::memcpy(&data[view.byteOffset], values.data(), view.byteLength);
    tinygltf::Accessor& accessor = model.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(model.bufferViews.size() - 1);
    accessor.componentType = component;
    accessor.type = type;
    accessor.count = values.size();
    return static_cast<int>(model.accessors.size() - 1);
}

tinygltf::Primitive add_primitive(tinygltf::Model& model, const Mesh& mesh) {
    const Geometry& geometry = mesh.geometry;
    std::vector<glm::u16vec4> joints(geometry.positions.size(), glm::u16vec4(0));
    std::vector<glm::vec4> weights(joints.size(), glm::vec4(0));
    for (std::size_t vertex = 0; vertex < joints.size(); ++vertex)
        for (std::uint32_t i = 0, first = mesh.influence_starts[vertex];
             i < 4 && first + i < mesh.influence_starts[vertex + 1]; ++i) {
            joints[vertex][i] = static_cast<std::uint16_t>(mesh.influences[first + i].joint);
            weights[vertex][i] = mesh.influences[first + i].weight;
        }
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices =
        add_accessor(model, geometry.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    primitive.attributes = {
        {"POSITION", add_accessor(model, geometry.positions, TINYGLTF_TYPE_VEC3)},
        {"NORMAL", add_accessor(model, geometry.normals, TINYGLTF_TYPE_VEC3)},
        {"TEXCOORD_0", add_accessor(model, geometry.uv_sets[0], TINYGLTF_TYPE_VEC2)},
        {"JOINTS_0", add_accessor(model, joints, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)},
        {"WEIGHTS_0", add_accessor(model, weights, TINYGLTF_TYPE_VEC4)}};
    return primitive;
}

void add_animation(tinygltf::Model& model, const Scene& scene, const Clip& clip) {
    std::vector<float> times;
    std::vector<std::vector<glm::vec3>> places(scene.joints.size());
    std::vector<std::vector<glm::vec4>> turns(scene.joints.size());
    for (long key = 0; key <= std::lround(30 * clip.duration); ++key) {
        const Pose pose = clip.pose_at(times.emplace_back(static_cast<float>(key) / 30));
        for (std::size_t joint = 0; joint < places.size(); ++joint) {
            const glm::dmat4& node = pose.nodes[scene.joints[joint].node];
            const glm::dquat turn = glm::quat_cast(node);
            places[joint].emplace_back(node[3]);
            turns[joint].emplace_back(turn.x, turn.y, turn.z, turn.w);
        }
    }
    tinygltf::Animation& animation = model.animations.emplace_back();
    const int input = add_accessor(model, times, TINYGLTF_TYPE_SCALAR);
    const auto add_channel = [&](std::size_t joint, const char* path, int output) {
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = static_cast<int>(animation.samplers.size());
        channel.target_node = static_cast<int>(joint);
        channel.target_path = path;
        animation.samplers.emplace_back().input = input;
        animation.samplers.back().output = output;
    };
    for (std::size_t joint = 0; joint < places.size(); ++joint) {
        add_channel(joint, "translation", add_accessor(model, places[joint], TINYGLTF_TYPE_VEC3));
        add_channel(joint, "rotation", add_accessor(model, turns[joint], TINYGLTF_TYPE_VEC4));
    }
}

} // namespace

void save_model(const Scene& scene, const std::filesystem::path& path) {
    tinygltf::Model model;
    model.asset.version = "2.0";
    model.buffers.resize(1);
    model.scenes.resize(1);
    model.skins.resize(1);
    std::vector<glm::mat4> binds;
    for (const Joint& joint : scene.joints) {
        model.skins[0].joints.push_back(static_cast<int>(model.nodes.size()));
        const glm::dvec3 head = -joint.bind[3];
        model.nodes.emplace_back().translation = {head.x, head.y, head.z};
        binds.emplace_back(joint.bind);
    }
    model.skins[0].inverseBindMatrices = add_accessor(model, binds, TINYGLTF_TYPE_MAT4);
    model.meshes.resize(1);
    for (const Mesh& mesh : scene.meshes)
        model.meshes[0].primitives.push_back(add_primitive(model, mesh));
    model.scenes[0].nodes = model.skins[0].joints;
    model.scenes[0].nodes.push_back(static_cast<int>(model.nodes.size()));
    model.nodes.emplace_back().mesh = 0;
    model.nodes.back().skin = 0;
    for (const Clip& clip : scene.clips)
        add_animation(model, scene, clip);
    if (!tinygltf::TinyGLTF().WriteGltfSceneToFile(&model, to_utf8(path), true, true, false, true))
        fail(Fault::output, "cannot write '{}'.", to_utf8(path));
}

} // namespace wingbeat::benchmark
