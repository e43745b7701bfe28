#include "baker/preview/stage.h"

#include "baker/gpu/data_texture.h"
#include "base/error.h"
#include "base/hull.h"
#include "base/image.h"
#include "base/shown_material.h"

namespace wingbeat {
namespace {

gpu::Texture upload_image(gpu::Device& device, const Image& image, gpu::TextureShape shape) {
    shape.width = image.width;
    shape.height = image.height;
    return gpu::upload_texture(device, shape, std::as_bytes(std::span(image.rgba)));
}

gpu::Edge edge_of(Wrap wrap) {
    if (wrap == Wrap::clamp)
        return gpu::Edge::clamp;
    return wrap == Wrap::mirror ? gpu::Edge::mirror : gpu::Edge::repeat;
}

Image decoded(const Picture& picture) {
    std::optional<Image> image = decode_image(picture.file);
    if (!image)
        fail(Fault::input, "the bake's picture '{}' is damaged. Bake it again.", picture.name);
    return std::move(*image);
}

gpu::Texture upload_picture(gpu::Device& device, const Image& image, const TextureUse& use, gpu::Format format) {
    return upload_image(
        device, image,
        {.format = format, .nearest = use.nearest, .edge_u = edge_of(use.wrap_u), .edge_v = edge_of(use.wrap_v)});
}

StagedMesh upload_material(gpu::Device& device, const Material& material, std::span<const Picture> pictures) {
    const std::optional<Image> colour = shown_picture(material, pictures);
    if (!colour)
        fail(Fault::input, "a picture of the bake's material '{}' is damaged. Bake it again.", material.name);
    const TextureUse& bumps = material.normal_texture;
    const bool is_flat = bumps.picture < 0 || is_ktx2(pictures[bumps.picture].file);
    return {.base_colour = upload_picture(device, *colour, shown_texture(material), gpu::Format::srgb),
            .normal_map =
                upload_picture(device, is_flat ? Image{1, 1, {128, 128, 255, 255}} : decoded(pictures[bumps.picture]),
                               bumps, gpu::Format::unorm)};
}

/// The attributes of mesh.vert.
gpu::Triangles upload_mesh(gpu::Device& device, const Geometry& geometry, const Material& material, std::size_t tint) {
    std::vector<glm::vec4> vertices;
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        const auto uv = [&](const TextureUse& use) {
            return transformed_uv(use,
                                  geometry.uv_sets[std::min<std::size_t>(use.uv_set, geometry.uv_sets.size() - 1)][i]);
        };
        vertices.emplace_back(geometry.uv_sets.back()[i], geometry.uv_sets.front()[i]);
        vertices.emplace_back(uv(shown_texture(material)), uv(material.normal_texture));
        const auto colour = [&](std::size_t set) {
            return set < geometry.colour_sets.size() ? geometry.colour_sets[set][i] : glm::vec4(1);
        };
        vertices.insert(vertices.end(), {shown_colour(material) * colour(tint),
                                         {geometry.positions[i], 1},
                                         {geometry.normals[i], 0},
                                         geometry.tangents[i],
                                         colour(0)});
    }
    return gpu::upload_triangles(device, vertices, geometry.indices, 7);
}

/// The attributes of ribbon.vert.
gpu::Triangles upload_ribbon(gpu::Device& device, const Geometry& geometry) {
    const auto& uvs = geometry.uv_sets;
    std::vector<glm::vec4> vertices;
    for (std::size_t i = 0; i < geometry.positions.size(); ++i)
        vertices.insert(vertices.end(), {{uvs.back()[i], uvs[0][i]},
                                         {uvs[1][i], uvs[2][i]},
                                         geometry.colour_sets[0][i],
                                         {geometry.positions[i], 1},
                                         {geometry.normals[i], 0}});
    return gpu::upload_triangles(device, vertices, geometry.indices, 5);
}

std::vector<gpu::Texture> upload_ribbon_textures(gpu::Device& device, const Ribbons& ribbons) {
    std::vector<gpu::Texture> textures;
    for (const Picture& picture : ribbons.textures) {
        const gpu::Edge edge = textures.size() < panning_ribbon_textures ? gpu::Edge::repeat : gpu::Edge::clamp;
        textures.push_back(upload_image(device, decoded(picture), {.format = gpu::Format::srgb, .edge_u = edge}));
    }
    return textures;
}

gpu::Triangles upload_box(gpu::Device& device) {
    std::vector<glm::vec4> corners(8);
    for (int i = 0; i < 8; ++i)
        corners[i] = {Box{glm::vec3(0), glm::vec3(1)}.corner(i), 1};
    const std::vector<std::uint32_t> indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                                2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    return {gpu::upload(device, corners), gpu::upload(device, indices)};
}

Image dot_image() {
    constexpr int side = 16;
    Image image{side, side};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            image.rgba.insert(image.rgba.end(), 4, glm::length(glm::vec2(x, y) - 7.5F) < 3.5F ? 255 : 0);
    return image;
}

/// Artists leave sheets in single-sided materials and expect both sides, so only inverted hulls are culled.
void cull_hulls(Stage& stage) {
    const Bake& bake = stage.bake;
    // A bake splits a model's mesh by page and by blur part, which opens it.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::size_t>> by_source;
    for (std::size_t index = 0; index < bake.meshes.size(); ++index)
        by_source[{bake.meshes[index].source, bake.meshes[index].material}].push_back(index);
    for (const auto& [source, meshes] : by_source) {
        std::vector<const Geometry*> parts;
        for (const std::size_t index : meshes)
            parts.push_back(&bake.meshes[index].geometry);
        if (is_inverted_hull(bake.materials[source.second], parts))
            for (const std::size_t index : meshes)
                stage.meshes[index].faces = gpu::Faces::front;
    }
}

} // namespace

Stage set_stage(gpu::Device& device, const Bake& bake) {
    Stage stage{
        .device = device,
        .bake = bake,
        .box = upload_box(device),
        .black = upload_image(device, {1, 1, {0, 0, 0, 0}}, {.format = gpu::Format::unorm}),
        .dots = upload_image(device, dot_image(),
                             {.format = gpu::Format::unorm, .edge_u = gpu::Edge::repeat, .edge_v = gpu::Edge::repeat})};
    std::map<std::uint32_t, StagedMesh> by_material;
    if (bake.ribbons)
        stage.ribbon_textures = upload_ribbon_textures(device, *bake.ribbons);
    for (const BakedMesh& mesh : bake.meshes) {
        if (is_ribbon(bake, static_cast<std::uint32_t>(stage.meshes.size()))) {
            stage.meshes.push_back({upload_ribbon(device, mesh.geometry)});
            continue;
        }
        const Material& material = bake.materials[mesh.material];
        if (!by_material.contains(mesh.material))
            by_material[mesh.material] = upload_material(device, material, bake.pictures);
        stage.meshes.push_back(by_material[mesh.material]);
        stage.meshes.back().triangles = upload_mesh(device, mesh.geometry, material, tint_set(bake));
    }
    cull_hulls(stage);
    return stage;
}

const gpu::Texture& texture_of(Stage& stage, const DataTexture& texture, gpu::Edge edge) {
    if (!stage.uploaded.contains(&texture))
        stage.uploaded[&texture] = gpu::upload_data(stage.device, texture, edge);
    return stage.uploaded[&texture];
}

const gpu::Triangles& triangles_of(Stage& stage, const BlurCards& cards) {
    if (!stage.cards.contains(&cards)) {
        const Geometry& mesh = cards.mesh;
        std::vector<glm::vec4> vertices;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i)
            vertices.insert(vertices.end(),
                            {{mesh.positions[i], 1}, {mesh.normals[i], 0}, {mesh.uv_sets[0][i], mesh.uv_sets[1][i]}});
        stage.cards[&cards] = gpu::upload_triangles(stage.device, vertices, mesh.indices, 3);
    }
    return stage.cards[&cards];
}

} // namespace wingbeat
