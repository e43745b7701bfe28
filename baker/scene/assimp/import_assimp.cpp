#include "baker/scene/assimp/import_assimp.h"

#include "baker/scene/assimp/obj_points.h"
#include "baker/scene/assimp/surfaces.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/pictures.h"
#include "baker/scene/problems.h"
#include "baker/scene/side_files.h"
#include "baker/scene/text.h"
#include "baker/scene/tracks.h"
#include "base/image.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <map>

namespace wingbeat {
namespace {

struct Reading {
    const aiScene& source;
    std::vector<const aiNode*> nodes;
    std::map<std::string, std::uint32_t> node_named;
    std::vector<WeightRange> weights; ///< By node. The pieces of a mesh share them.
    TrackedRig rig;
    Scene scene;
};

glm::dmat4 to_matrix(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

TrackedNode read_transform(const aiNode& node, int parent) {
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D translation;
    node.mTransformation.Decompose(scale, rotation, translation);
    return {.parent = parent,
            .translation = {translation.x, translation.y, translation.z},
            .rotation = {rotation.w, rotation.x, rotation.y, rotation.z},
            .scale = {scale.x, scale.y, scale.z},
            .matrix = to_matrix(node.mTransformation)};
}

void add_nodes(Reading& reading) {
    std::vector<int> parents{-1};
    reading.nodes = {reading.source.mRootNode};
    for (std::uint32_t index = 0; index < reading.nodes.size(); ++index) {
        const aiNode& node = *reading.nodes[index];
        reading.nodes.insert(reading.nodes.end(), node.mChildren, node.mChildren + node.mNumChildren);
        parents.resize(reading.nodes.size(), static_cast<int>(index));
        reading.scene.nodes.push_back({valid_utf8(node.mName.C_Str()), parents[index]});
        reading.rig.nodes.push_back(read_transform(node, parents[index]));

        // Assimp finds bones by name. Of two nodes with one name, the bone is the one without a mesh.
        const auto [named, is_new] = reading.node_named.try_emplace(node.mName.C_Str(), index);
        if (!is_new && node.mNumMeshes == 0 && reading.nodes[named->second]->mNumMeshes > 0)
            named->second = index;

        std::vector<float>& weights = reading.rig.morph_weights;
        const auto first = static_cast<std::uint32_t>(weights.size());
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
            for (auto i = weights.size() - first; i < reading.source.mMeshes[mesh]->mNumAnimMeshes; ++i)
                weights.push_back(reading.source.mMeshes[mesh]->mAnimMeshes[i]->mWeight);
        reading.weights.push_back({first, weights.size() - first});
    }
}

int add_texture(Reading& reading, const std::filesystem::path& model, const std::string& path, bool is_colour) {
    const aiTexture* embedded = reading.source.GetEmbeddedTexture(path.c_str());
    if (!embedded)
        return add_picture_file(reading.scene, model, std::array{std::string_view(path)}, is_colour);
    if (embedded->mHeight == 0) // Then it is a file of mWidth bytes.
        return add_picture(reading.scene, path,
                           {reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth}, is_colour);
    Image image{static_cast<int>(embedded->mWidth), static_cast<int>(embedded->mHeight)};
    for (const aiTexel& texel : std::span(embedded->pcData, std::size_t{embedded->mWidth} * embedded->mHeight))
        image.rgba.insert(image.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    return add_picture(reading.scene, path, encode_png(image));
}

void read_skin(Reading& reading, const aiMesh& source, Mesh& mesh) {
    std::vector<std::vector<Influence>> influences(source.mNumVertices);
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const auto node = reading.node_named.find(bone->mName.C_Str());
        if (node == reading.node_named.end()) {
            warn_of_missing_bone(reading.scene, mesh.name);
            continue;
        }
        const std::uint32_t joint = add_joint(reading.scene, node->second, to_matrix(bone->mOffsetMatrix));
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            influences[checked_index(weight.mVertexId, influences.size(), "vertex")].push_back({joint, weight.mWeight});
    }
    for (const std::vector<Influence>& of_vertex : influences)
        add_influences(mesh, of_vertex);
}

/// Assimp holds each target as a whole mesh.
void read_morphs(const aiMesh& source, std::uint32_t weight, Mesh& mesh) {
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
        std::vector<glm::vec3> offsets = assimp::read_vectors(target->mVertices, target->mNumVertices);
        if (offsets.size() != source.mNumVertices)
            fail_damaged(fmt::format("a morph target of '{}' has the wrong number of vertices", mesh.name));
        for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex)
            offsets[vertex] -= mesh.geometry.positions[vertex];
        mesh.morphs.push_back(sparse_morph(weight++, offsets, {}, {}));
    }
}

void add_meshes(Reading& reading, const std::function<void(Mesh&)>& find_points) {
    std::size_t corners = 0;
    for (std::uint32_t node = 0; node < reading.nodes.size(); ++node)
        for (const unsigned index : std::span(reading.nodes[node]->mMeshes, reading.nodes[node]->mNumMeshes)) {
            const aiMesh& source = *reading.source.mMeshes[index];
            Mesh mesh{.name = reading.scene.nodes[node].name,
                      .node = node,
                      .material = checked_index(source.mMaterialIndex, reading.scene.materials.size(), "material"),
                      .geometry = assimp::read_geometry(source)};
            check_limit(corners += mesh.geometry.indices.size(), limits::corners, "triangle corners");
            find_points(mesh);
            read_skin(reading, source, mesh);
            read_morphs(source, reading.weights[node].first, mesh);
            add_mesh(reading.scene, std::move(mesh), {});
        }
}

template <typename Key>
Track read_track(Track::Property property, std::uint32_t node, const Key* keys, unsigned count) {
    Track track{.property = property, .target = node, .width = std::is_same_v<Key, aiQuatKey> ? 4U : 3U};
    for (const Key& key : std::span(keys, count)) {
        track.times.push_back(key.mTime);
        track.values.insert(track.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
        if constexpr (std::is_same_v<Key, aiQuatKey>)
            track.values.push_back(key.mValue.w);
    }
    return track;
}

Track read_morph_track(const aiMeshMorphAnim& channel, WeightRange weights) {
    Track track{.property = Track::Property::morph_weights, .target = weights.first, .width = weights.count};
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        track.times.push_back(key.mTime);
        const std::size_t start = track.values.size();
        track.values.resize(start + weights.count);
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
            if (key.mValues[i] < weights.count)
                track.values[start + key.mValues[i]] = key.mWeights[i];
    }
    return track;
}

std::vector<Track> read_tracks(Reading& reading, const aiAnimation& animation) {
    using Property = Track::Property;
    std::vector<Track> tracks;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels))
        if (const auto node = reading.node_named.find(channel->mNodeName.C_Str()); node != reading.node_named.end()) {
            tracks.push_back(
                read_track(Property::translation, node->second, channel->mPositionKeys, channel->mNumPositionKeys));
            tracks.push_back(
                read_track(Property::rotation, node->second, channel->mRotationKeys, channel->mNumRotationKeys));
            tracks.push_back(
                read_track(Property::scale, node->second, channel->mScalingKeys, channel->mNumScalingKeys));
        }
    for (const aiMeshMorphAnim* channel : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels))
        for (std::size_t node = 0; node < reading.nodes.size(); ++node)
            if (reading.nodes[node]->mName == channel->mName)
                tracks.push_back(read_morph_track(*channel, reading.weights[node]));
    if (animation.mNumMeshChannels > 0)
        warn(reading.scene, "Per-frame meshes are not played. Export the motion as bones or blend shapes.");

    std::erase_if(tracks, [](const Track& track) { return track.values.empty(); });
    constexpr double unstated_tick_rate = 25;
    for (Track& track : tracks)
        for (double& time : track.times)
            time /= animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : unstated_tick_rate;
    return tracks;
}

/// Assimp recurses through XML elements, and reads every COLLADA curve as straight lines.
void check_xml(Scene& scene, std::string_view text) {
    if (text.substr(0, 256).find("<?xml") == std::string_view::npos && !text.starts_with('<'))
        return;
    std::size_t depth = 0;
    for (std::size_t i = text.find('<'); i < text.size() - 1; i = text.find_first_of("</", i + 1)) {
        const char next = text[i + 1];
        if (text[i] == '<' ? next == '/' : next == '>')
            depth -= depth > 0;
        else if (text[i] == '<' && next != '?' && next != '!')
            check_limit(++depth, limits::xml_nesting, "levels of nesting");
    }
    for (const char* curve : {"BEZIER", "HERMITE", "STEP"})
        if (text.find("<COLLADA") != std::string_view::npos && text.find(curve) != std::string_view::npos)
            warn(scene,
                 "Curved and stepped keys are joined by straight lines. Sample every frame, or export FBX or glTF.");
}

struct RecordedFiles : Assimp::IOSystem {
    explicit RecordedFiles(SideFiles& files) : side_files(files) {}
    bool Exists(const char* path) const override { return look_for(side_files, path); }
    Assimp::IOStream* Open(const char* path, const char* mode) override {
        if (!stand_in.empty() && from_utf8(valid_utf8(path)).filename() == model_name)
            return new Assimp::MemoryIOStream(as_bytes(stand_in).data(), stand_in.size());
        return Exists(path) ? disk.Open(path, mode) : nullptr;
    }
    void Close(Assimp::IOStream* file) override { disk.Close(file); }
    char getOsSeparator() const override { return disk.getOsSeparator(); }
    bool ComparePaths(const char* one, const char* other) const override { return disk.ComparePaths(one, other); }

    Assimp::DefaultIOSystem disk; ///< Assimp 6 forbids deriving from it.
    SideFiles& side_files;
    std::filesystem::path model_name;
    std::string_view stand_in; ///< What is read in the model's place, if anything.
};

} // namespace

Scene import_assimp(std::span<const std::uint8_t> file, const std::filesystem::path& model, Points points) {
    SideFiles side_files = beside(model);
    const std::string numbered_format = points == Points::numbered ? lower_case(to_utf8(model.extension())) : "";
    const assimp::NumberedObj obj =
        numbered_format == ".obj" ? assimp::number_obj(as_text(file)) : assimp::NumberedObj();
    Assimp::Importer importer;
    auto* files = new RecordedFiles(side_files);
    importer.SetIOHandler(files); // The importer owns it.
    files->model_name = model.filename();
    files->stand_in = obj.text;
    if (!importer.IsExtensionSupported(to_utf8(model.extension())))
        fail(Fault::input, "it is not in a known model format. Export it as FBX, glTF or COLLADA.");
    Scene warned;
    check_xml(warned, as_text(file));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source = importer.ReadFile(to_utf8(side_files.folder / model.filename()),
                                              aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!source || !source->mRootNode)
        fail_damaged(valid_utf8(importer.GetErrorString()));

    Reading reading{.source = *source, .scene = std::move(warned)};
    reading.scene.sources.files = side_files.sought;
    add_nodes(reading);
    const auto find_texture = [&](const std::string& path, bool is_colour) {
        return TextureUse{.picture = add_texture(reading, model, path, is_colour)};
    };
    for (const aiMaterial* material : std::span(source->mMaterials, source->mNumMaterials))
        reading.scene.materials.push_back(assimp::read_material(reading.scene, *material, find_texture));
    add_meshes(reading, [&](Mesh& mesh) {
        if (numbered_format == ".obj")
            assimp::recover_points(obj, mesh);
        else if (numbered_format == ".ply") // Assimp leaves its order alone.
            number_points(mesh, mesh.geometry.positions.size());
    });

    const auto rig = std::make_shared<const TrackedRig>(std::move(reading.rig));
    reading.scene.tracked_rig = rig;
    reading.scene.rest = pose_tracks(*rig, {}, 0);
    for (const aiAnimation* animation : std::span(source->mAnimations, source->mNumAnimations))
        if (std::vector<Track> tracks = read_tracks(reading, *animation); !tracks.empty())
            reading.scene.clips.push_back(
                clip_from_tracks(valid_utf8(animation->mName.C_Str()), rig, std::move(tracks)));
    return std::move(reading.scene);
}

} // namespace wingbeat
