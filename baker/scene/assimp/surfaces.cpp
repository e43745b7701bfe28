#include "baker/scene/assimp/surfaces.h"

#include "baker/scene/assimp/maps.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace wingbeat::assimp {
namespace {

float unit_range(float number) {
    return number > 0 ? std::min(number, 1.0F) : 0;
}

// The last three parameters are what an AI_MATKEY macro expands to.
float read_fraction(const aiMaterial& source, float fallback, const char* key, unsigned type, unsigned index) {
    float fraction = 0;
    return source.Get(key, type, index, fraction) == AI_SUCCESS ? unit_range(fraction) : fallback;
}

glm::vec3 read_colour(const aiMaterial& source, glm::vec3 fallback, const char* key, unsigned type, unsigned index) {
    aiColor3D colour;
    if (source.Get(key, type, index, colour) != AI_SUCCESS)
        return fallback;
    return {unit_range(colour.r), unit_range(colour.g), unit_range(colour.b)};
}

Wrap to_wrap(aiTextureMapMode mode, Wrap fallback) {
    return mode == aiTextureMapMode_Clamp ? Wrap::clamp : mode == aiTextureMapMode_Mirror ? Wrap::mirror : fallback;
}

/// Assimp scales, turns anticlockwise and moves UVs whose V runs up. glTF's V is one minus that.
void set_transform(TextureUse& use, const aiUVTransform& transform) {
    const aiVector2D scale = transform.mScaling;
    const aiVector2D move = transform.mTranslation;
    if (!std::isfinite(scale.x + scale.y + move.x + move.y + transform.mRotation))
        return;
    use.scale = {scale.x, scale.y};
    use.rotation = transform.mRotation;
    use.offset = {move.x - scale.y * std::sin(use.rotation), 1 - move.y - scale.y * std::cos(use.rotation)};
}

/// The texture in the first of the slots that has one.
TextureUse read_texture(const aiMaterial& source, const TextureFinder& find_texture,
                        std::initializer_list<aiTextureType> slots) {
    for (const aiTextureType slot : slots) {
        aiString path;
        unsigned uv_set = 0;
        aiTextureMapMode modes[3] = {};
        if (source.GetTexture(slot, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes) != AI_SUCCESS)
            continue;
        const bool is_colour = slot == aiTextureType_BASE_COLOR || slot == aiTextureType_DIFFUSE ||
                               slot == aiTextureType_EMISSION_COLOR || slot == aiTextureType_EMISSIVE;
        TextureUse use = find_texture(path.C_Str(), is_colour);
        use.uv_set = uv_set < limits::attribute_sets ? static_cast<int>(uv_set) : 0;
        use.wrap_u = to_wrap(modes[0], use.wrap_u);
        use.wrap_v = to_wrap(modes[1], use.wrap_v);
        if (aiUVTransform transform; source.Get(AI_MATKEY_UVTRANSFORM(slot, 0), transform) == AI_SUCCESS)
            set_transform(use, transform);
        return use;
    }
    return {};
}

/// The corner at which a quad folds inwards, from which it must be cut; 0 if it is convex. There the two edges
/// together lead away from the opposite corner.
int inner_corner(const std::vector<glm::vec3>& positions, const std::array<std::uint32_t, 4>& quad) {
    const auto toward = [&](int from, int to) { return positions[quad[to % 4]] - positions[quad[from % 4]]; };
    std::array<glm::vec3, 4> edges{};
    for (int corner = 0; corner < 4; ++corner)
        edges[corner] = glm::normalize(toward(corner, corner + 1));
    for (int corner = 0; corner < 4; ++corner)
        if (glm::dot(edges[corner] - edges[(corner + 3) % 4], toward(corner, corner + 2)) < 0)
            return corner;
    return 0;
}

} // namespace

bool needs_triangulating(const aiScene& scene) {
    return std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), [](const aiMesh* mesh) {
        return std::ranges::any_of(std::span(mesh->mFaces, mesh->mNumFaces),
                                   [](const aiFace& face) { return face.mNumIndices > 4; });
    });
}

std::vector<glm::vec3> read_vectors(const aiVector3D* vectors, unsigned count) {
    std::vector<glm::vec3> result(vectors ? count : 0);
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] = {vectors[i].x, vectors[i].y, vectors[i].z};
    return result;
}

Geometry read_geometry(const aiMesh& mesh) {
    const unsigned count = mesh.mNumVertices;
    Geometry geometry{.positions = read_vectors(mesh.mVertices, count), .normals = read_vectors(mesh.mNormals, count)};
    if (mesh.HasNormals() && mesh.HasTangentsAndBitangents()) {
        const std::vector<glm::vec3> tangents = read_vectors(mesh.mTangents, count);
        const std::vector<glm::vec3> bitangents = read_vectors(mesh.mBitangents, count);
        for (unsigned i = 0; i < count; ++i)
            geometry.tangents.emplace_back(
                tangents[i], glm::dot(glm::cross(geometry.normals[i], tangents[i]), bitangents[i]) < 0 ? -1 : 1);
    }
    for (unsigned set = 0; set < limits::attribute_sets && mesh.HasTextureCoords(set); ++set) {
        std::vector<glm::vec2>& uvs = geometry.uv_sets.emplace_back();
        uvs.reserve(count);
        for (const aiVector3D& uv : std::span(mesh.mTextureCoords[set], count))
            uvs.emplace_back(uv.x, 1 - uv.y);
    }
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
        std::vector<glm::vec4>& colours = geometry.colour_sets.emplace_back();
        colours.reserve(count);
        for (const aiColor4D& colour : std::span(mesh.mColors[set], count))
            colours.emplace_back(colour.r, colour.g, colour.b, colour.a);
    }
    geometry.indices.reserve(std::size_t{6} * mesh.mNumFaces);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != 3 && face.mNumIndices != 4)
            continue;
        std::array<std::uint32_t, 4> corners{};
        for (unsigned corner = 0; corner < face.mNumIndices; ++corner)
            corners[corner] = checked_index(face.mIndices[corner], count, "vertex");
        if (face.mNumIndices == 4)
            std::rotate(corners.begin(), corners.begin() + inner_corner(geometry.positions, corners), corners.end());
        for (unsigned last = 2; last < face.mNumIndices; ++last)
            geometry.indices.insert(geometry.indices.end(), {corners[0], corners[last - 1], corners[last]});
    }
    return geometry;
}

Material read_material(Scene& scene, const aiMaterial& source, const TextureFinder& find_texture) {
    const auto texture = [&](std::initializer_list<aiTextureType> slots) {
        return read_texture(source, find_texture, slots);
    };
    aiString name;
    source.Get(AI_MATKEY_NAME, name);
    Material material{.name = valid_utf8(name.C_Str()),
                      .metallic = read_fraction(source, 0, AI_MATKEY_METALLIC_FACTOR),
                      .roughness = read_fraction(source, 1, AI_MATKEY_ROUGHNESS_FACTOR),
                      .double_sided = true, // As modelling tools show a surface.
                      .base_colour_texture = texture({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
                      .normal_texture = texture({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
                      .occlusion_texture = texture({aiTextureType_AMBIENT_OCCLUSION}),
                      .emissive_texture = texture({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE})};

    // In these formats a texture replaces its colour; in glTF it multiplies it.
    const glm::vec3 white(1);
    const glm::vec3 colour =
        read_colour(source, read_colour(source, white, AI_MATKEY_COLOR_DIFFUSE), AI_MATKEY_BASE_COLOR);
    material.base_colour = {material.base_colour_texture.picture < 0 ? colour : white, 1};
    material.emissive =
        material.emissive_texture.picture < 0 ? read_colour(source, glm::vec3(0), AI_MATKEY_COLOR_EMISSIVE) : white;
    merge_metallic_roughness(scene, material, texture({aiTextureType_METALNESS}),
                             texture({aiTextureType_DIFFUSE_ROUGHNESS}));

    // Exporters disagree on which way transparency runs, so a wholly clear surface is taken for a solid one.
    const TextureUse opacity_map = texture({aiTextureType_OPACITY});
    if (opacity_map.picture >= 0)
        merge_opacity(scene, material, opacity_map);
    else if (const float opacity = read_fraction(source, 1, AI_MATKEY_OPACITY); opacity > 0)
        material.base_colour.a = opacity;
    choose_alpha_mode(scene, material, opacity_map.picture >= 0);
    return material;
}

} // namespace wingbeat::assimp
