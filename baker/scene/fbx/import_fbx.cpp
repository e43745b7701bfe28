#include "baker/scene/fbx/import_fbx.h"

#include "baker/scene/assimp/surfaces.h"
#include "baker/scene/fbx/caches.h"
#include "baker/scene/fbx/deformers.h"
#include "baker/scene/fbx/omissions.h"
#include "baker/scene/fbx/read_scene.h"
#include "baker/scene/fbx/surface_copy.h"
#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/mesh/weld.h"
#include "baker/scene/pictures.h"
#include "baker/scene/problems.h"
#include "baker/scene/side_files.h"
#include "baker/scene/text.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <future>
#include <map>

namespace wingbeat {
namespace {

using namespace fbx;

std::string_view written_path(const Object& object) {
    for (const char* field : {"RelativeFilename", "FileName", "Filename"})
        if (const std::string_view path = object[field].value().text; !path.empty())
            return path;
    return {};
}

/// Empty unless the texture is embedded. Of several videos of one file, only the first has the content.
std::string embedded_file(const Document& document, const Object& texture) {
    std::vector<const Object*> videos = linked(texture.parts, "Video");
    for (const Object& object : document.objects)
        if (object.kind == "Video" && written_path(object) == written_path(texture))
            videos.push_back(&object);
    for (const Object* video : videos) {
        std::string content;
        for (const Value& piece : (*video)["Content"].values)
            content += piece.text;
        if (!content.empty())
            return document.container.ascii ? decode_base64(content) : content;
    }
    return {};
}

TextureUse read_texture(Scene& scene, const Document& document, const Object& texture,
                        const std::filesystem::path& model, bool is_colour) {
    const auto wrap = [&](const char* name) {
        return number_property(texture, name, 0) == 1 ? Wrap::clamp : Wrap::repeat;
    };
    const std::string embedded = embedded_file(document, texture);
    const std::string_view paths[] = {written_path(texture), texture["FileName"].value().text};
    return {.picture = embedded.empty() ? add_picture_file(scene, model, paths, is_colour)
                                        : add_picture(scene, paths[0], as_bytes(embedded), is_colour),
            .wrap_u = wrap("WrapModeU"),
            .wrap_v = wrap("WrapModeV")};
}

void add_materials(Scene& scene, const Document& document, const aiScene& copy, const std::filesystem::path& model) {
    // Assimp names a material of its own making with words.
    const auto original = [&](const std::string& name) {
        return name.empty() || name[0] < '0' || name[0] > '9' ? nullptr : &document.objects.at(std::stoul(name));
    };
    std::map<std::pair<std::string, bool>, TextureUse> textures;
    const auto find_texture = [&](const std::string& name, bool is_colour) {
        const auto [known, is_new] = textures.try_emplace({name, is_colour});
        if (is_new && original(name))
            known->second = read_texture(scene, document, *original(name), model, is_colour);
        return known->second;
    };
    for (const aiMaterial* source : std::span(copy.mMaterials, copy.mNumMaterials)) {
        Material material = assimp::read_material(scene, *source, find_texture);
        material.name = original(material.name) ? original(material.name)->name : "default";
        scene.materials.push_back(std::move(material));
    }
}

/// A cache holds all of a mesh's deformation, so it takes the place of the skin and the shapes.
Mesh read_motion_of_points(Scene& scene, const RigSource& source, const Surface& surface,
                           const std::filesystem::path& model, Points points) {
    const std::size_t count = (*surface.geometry)["Vertices"].array.size() / 3;
    const Object* cache = cache_deformer(*surface.geometry);
    Mesh mesh = cache ? Mesh{.influence_starts = std::vector<std::uint32_t>(count + 1)}
                      : read_deformers(scene, source, *surface.model, *surface.geometry);
    if (cache || points == Points::numbered)
        number_points(mesh, count);
    if (cache) {
        mesh.cache = static_cast<int>(scene.caches.size());
        scene.caches.push_back(open_fbx_cache(scene, *cache, model, surface.model->name, count));
    }
    return mesh;
}

void add_surface(Scene& scene, const RigSource& source, const Surface& surface,
                 const std::shared_future<Mesh>& deformers, const aiScene& copy, const aiNode& node) {
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        Geometry geometry = assimp::read_geometry(*copy.mMeshes[index]);
        std::vector<std::uint32_t> corner_points;
        for (const glm::vec4 colour : geometry.colour_sets.at(0))
            corner_points.push_back(control_point(colour));
        geometry.colour_sets.erase(geometry.colour_sets.begin());

        // Assimp gives each corner a vertex. Welding first saves copying the skin and shapes to them all.
        std::vector<std::uint32_t> points = weld_geometry(geometry, corner_points);
        for (std::uint32_t& point : points)
            point = corner_points[point];
        Mesh mesh = deformers.get();
        copy_vertices(mesh, points);
        mesh.geometry = std::move(geometry);
        mesh.name = surface.model->name;
        mesh.node = source.node_of.at(surface.model);
        mesh.material = copy.mMeshes[index]->mMaterialIndex;
        add_mesh(scene, std::move(mesh), {.rigid_bind = geometric_transform(*surface.model)});
    }
    deformers.get(); // Even with no triangles, for what it may throw.
}

void add_surfaces(Scene& scene, const RigSource& source, std::span<const Surface> surfaces, const aiScene& copy,
                  const std::filesystem::path& model, Points points) {
    for (const aiNode* node : std::span(copy.mRootNode->mChildren, copy.mRootNode->mNumChildren)) {
        const Surface& surface = surfaces[checked_index(std::stoul(node->mName.C_Str()), surfaces.size(), "mesh")];
        // Read while the geometry is welded, which does not touch the scene.
        const std::shared_future<Mesh> deformers = std::async(
            std::launch::async, [&] { return read_motion_of_points(scene, source, surface, model, points); });
        add_surface(scene, source, surface, deformers, copy, *node);
    }
}

} // namespace

Scene import_fbx(std::span<const std::uint8_t> file, const std::filesystem::path& model, Points points) {
    const Container container = read_container(file);
    const Document document(container);
    const RigSource source = read_rig(document);

    std::future<Scene> motion = std::async(std::launch::async, [&] { return read_motion(document, source); });
    const std::vector<Surface> surfaces = list_surfaces(source);
    Scene warned;
    const Bytes plain = write_surface_copy(warned, document, surfaces);
    Assimp::Importer importer;
    const aiScene* copy = importer.ReadFileFromMemory(plain.data(), plain.size(), 0, "fbx");
    if (copy && assimp::needs_triangulating(*copy))
        copy = importer.ApplyPostProcessing(aiProcess_Triangulate);
    Scene scene = motion.get();
    if (!copy)
        fail_damaged(importer.GetErrorString());
    for (const std::string& warning : warned.warnings)
        warn(scene, "{}", warning);
    scene.sources.folder = beside(model).folder;
    add_materials(scene, document, *copy, model);
    add_surfaces(scene, source, surfaces, *copy, model, points);
    warn_of_omissions(scene, document);
    return scene;
}

} // namespace wingbeat
