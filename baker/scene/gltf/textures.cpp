#include "baker/scene/gltf/textures.h"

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

int add_image(TextureReader& reader, int index) {
    const tinygltf::Image& image = checked_item(reader.model.images, index, "image");
    const bool is_inline = image.uri.starts_with("data:");
    const std::string name = !image.name.empty()                ? image.name
                             : !image.uri.empty() && !is_inline ? image.uri
                                                                : fmt::format("image_{}", index);
    if (image.bufferView >= 0)
        return add_picture(reader.scene, name, view_bytes(reader.model, image.bufferView));
    if (!image.image.empty())
        return add_picture(reader.scene, name, image.image);
    if (is_inline) // tinygltf decodes only those of the types that it knows.
        return add_picture(reader.scene, name, as_bytes(decode_base64(image.uri.substr(image.uri.find(',') + 1))));
    return add_picture_file(reader.scene, reader.path, std::array{std::string_view(image.uri)});
}

/// The plain source is a fallback for WebP, which can be decoded, but it wins over KTX2, which cannot.
int best_picture(TextureReader& reader, const tinygltf::Texture& texture) {
    const auto source_in = [&](const char* name) {
        return index_or(member(extension(texture.extensions, name), "source"), -1);
    };
    for (const int image : {source_in("EXT_texture_webp"), texture.source, source_in("KHR_texture_basisu")}) {
        if (image < 0)
            continue;
        if (!reader.picture_of_image.contains(image))
            reader.picture_of_image.emplace(image, add_image(reader, image));
        if (reader.picture_of_image[image] >= 0)
            return reader.picture_of_image[image];
    }
    return -1;
}

void restore_uv_set(Scene& scene, std::uint32_t material, int set) {
    std::vector<TextureUse*> uses = texture_uses(scene.materials[material]);
    std::erase_if(uses, [&](const TextureUse* use) { return use->picture < 0 || use->uv_set != set; });
    if (uses.empty())
        return;
    const TextureUse first = *uses[0];
    const auto agrees = [&](const TextureUse* use) {
        return use->offset == first.offset && use->scale == first.scale && use->rotation == 0;
    };
    // A turn or a mirror would change the tangents too.
    if (!std::ranges::all_of(uses, agrees) || first.scale.x <= 0 || first.scale.y <= 0)
        return;
    for (Mesh& mesh : scene.meshes)
        if (mesh.material == material)
            for (glm::vec2& uv : mesh.geometry.uv_sets[set])
                uv = transformed_uv(first, uv);
    for (TextureUse* use : uses) {
        use->offset = glm::vec2(0);
        use->scale = glm::vec2(1);
    }
}

} // namespace

TextureUse read_texture(TextureReader& reader, int index, int uv_set, const Value& transform) {
    if (index < 0)
        return {};
    const tinygltf::Texture& texture = checked_item(reader.model.textures, index, "texture");
    uv_set = index_or(member(transform, "texCoord"), uv_set);
    TextureUse use{.picture = best_picture(reader, texture),
                   .uv_set = static_cast<std::size_t>(uv_set) < limits::attribute_sets ? uv_set : 0,
                   .offset = vector_or(member(transform, "offset"), glm::vec2(0)),
                   .rotation = number_or(member(transform, "rotation"), 0),
                   .scale = vector_or(member(transform, "scale"), glm::vec2(1))};
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = checked_item(reader.model.samplers, texture.sampler, "sampler");
        use.wrap_u = to_wrap(sampler.wrapS);
        use.wrap_v = to_wrap(sampler.wrapT);
        use.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return use;
}

TextureUse read_texture(TextureReader& reader, const Value& info) {
    return read_texture(reader, index_or(member(info, "index"), -1), index_or(member(info, "texCoord"), 0),
                        member(member(info, "extensions"), "KHR_texture_transform"));
}

void restore_quantised_uvs(Scene& scene) {
    for (std::uint32_t material = 0; material < scene.materials.size(); ++material)
        for (int set = 0; set < static_cast<int>(limits::attribute_sets); ++set)
            restore_uv_set(scene, material, set);
}

} // namespace wingbeat::gltf
