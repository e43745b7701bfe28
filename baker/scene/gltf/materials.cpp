#include "baker/scene/gltf/materials.h"

#include "baker/scene/gltf/values.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/pictures.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

namespace wingbeat::gltf {
namespace {

Wrap to_wrap(int code) {
    const auto wrap = static_cast<Wrap>(code);
    return wrap == Wrap::clamp || wrap == Wrap::mirror ? wrap : Wrap::repeat;
}

struct TextureReader {
    Scene& scene;
    const tinygltf::Model& model;
    const std::filesystem::path& path;
    std::map<int, int> picture_of_image;

    int picture(int index) {
        const auto [known, is_new] = picture_of_image.try_emplace(index);
        if (!is_new)
            return known->second;
        const tinygltf::Image& image = checked_item(model.images, index, "image");
        const std::string name = !image.name.empty() ? image.name
                                 : !image.uri.empty() && !image.uri.starts_with("data:")
                                     ? image.uri
                                     : fmt::format("image_{}", index);
        if (image.bufferView >= 0)
            known->second = add_picture(scene, name, view_bytes(model, image.bufferView));
        else if (!image.image.empty())
            known->second = add_picture(scene, name, image.image);
        else if (image.uri.starts_with("data:")) // tinygltf decodes only those of the types that it knows.
            known->second =
                add_picture(scene, name, as_bytes(decode_base64(image.uri.substr(image.uri.find(',') + 1))));
        else
            known->second = add_picture_file(scene, path, std::array{std::string_view(image.uri)});
        return known->second;
    }

    /// A texture's plain source is only a fallback for its WebP.
    int best_picture(const tinygltf::Texture& texture) {
        const int webp = index_or(member(extension(texture.extensions, "EXT_texture_webp"), "source"), -1);
        for (const int image : {webp, texture.source})
            if (image >= 0 && picture(image) >= 0)
                return picture(image);
        return -1;
    }

    TextureUse use(int index, int uv_set, const Value& transform) {
        if (index < 0)
            return {};
        const tinygltf::Texture& texture = checked_item(model.textures, index, "texture");
        uv_set = index_or(member(transform, "texCoord"), uv_set);
        TextureUse result{.picture = best_picture(texture),
                          .uv_set = static_cast<std::size_t>(uv_set) < limits::attribute_sets ? uv_set : 0,
                          .offset = vector_or(member(transform, "offset"), glm::vec2(0)),
                          .rotation = number_or(member(transform, "rotation"), 0),
                          .scale = vector_or(member(transform, "scale"), glm::vec2(1))};
        if (texture.sampler >= 0) {
            const tinygltf::Sampler& sampler = checked_item(model.samplers, texture.sampler, "sampler");
            result.wrap_u = to_wrap(sampler.wrapS);
            result.wrap_v = to_wrap(sampler.wrapT);
            result.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        }
        return result;
    }

    template <typename Info>
    TextureUse use(const Info& info) {
        return use(info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
    }
};

Material read_material(const tinygltf::Material& source, TextureReader& textures) {
    Material material{.name = source.name,
                      .emissive = vector_or(source.emissiveFactor, glm::vec3(0)),
                      .normal_scale = static_cast<float>(source.normalTexture.scale),
                      .occlusion_strength = static_cast<float>(source.occlusionTexture.strength),
                      .alpha_mode = source.alphaMode == "MASK"    ? AlphaMode::mask
                                    : source.alphaMode == "BLEND" ? AlphaMode::blend
                                                                  : AlphaMode::opaque,
                      .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                      .double_sided = source.doubleSided,
                      .normal_texture = textures.use(source.normalTexture),
                      .occlusion_texture = textures.use(source.occlusionTexture),
                      .emissive_texture = textures.use(source.emissiveTexture)};

    if (const Value glossy = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness"); glossy.IsObject()) {
        const Value diffuse = member(glossy, "diffuseTexture");
        material.base_colour = vector_or(member(glossy, "diffuseFactor"), glm::vec4(1));
        material.base_colour_texture =
            textures.use(index_or(member(diffuse, "index"), -1), index_or(member(diffuse, "texCoord"), 0),
                         member(member(diffuse, "extensions"), "KHR_texture_transform"));
        // Without its texture the glossiness factor, usually 1, would make a mirror.
        material.roughness =
            glossy.Has("specularGlossinessTexture") ? 0.5F : 1 - number_or(member(glossy, "glossinessFactor"), 1);
    } else {
        const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
        material.base_colour = vector_or(surface.baseColorFactor, glm::vec4(1));
        material.base_colour_texture = textures.use(surface.baseColorTexture);
        material.metallic = static_cast<float>(surface.metallicFactor);
        material.roughness = static_cast<float>(surface.roughnessFactor);
        material.metallic_roughness_texture = textures.use(surface.metallicRoughnessTexture);
    }
    return material;
}

} // namespace

void add_materials(Scene& scene, const tinygltf::Model& model, const std::filesystem::path& path) {
    TextureReader textures{scene, model, path};
    for (const tinygltf::Material& source : model.materials)
        scene.materials.push_back(read_material(source, textures));
}

} // namespace wingbeat::gltf
