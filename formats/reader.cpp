#include "include/wingbeat/reader.h"

#include "base/error.h"
#include "base/image.h"
#include "base/shown_material.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/eight_bit.h"
#include "formats/manifest.h"
#include "formats/shader_parameters.h"

#include <cstring>
#include <map>
#include <utility>

namespace wingbeat::reader {
namespace {

template <typename Item>
std::vector<float> floats_of(const std::vector<Item>& items) {
    static_assert(sizeof(Item) % sizeof(float) == 0);
    std::vector<float> floats(items.size() * (sizeof(Item) / 4));
    if (!items.empty())
        std::memcpy(floats.data(), items.data(), items.size() * sizeof(Item));
    return floats;
}

template <typename Block>
Parameters parameters_of(const Block& block) {
    return floats_of(std::vector<Block>{block});
}

std::array<float, 6> corners(const Box& box) {
    return {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
}

Texture take(DataTexture& texture) {
    Bytes bytes = texture.is_eight_bit() ? to_bytes(texture) : Bytes();
    return {texture.width, texture.height, std::move(texture.halves), std::move(bytes)};
}

Geometry flatten(const wingbeat::Geometry& geometry, const TextureUse& use) {
    std::vector<glm::vec2> uvs(geometry.positions.size(), glm::vec2(0));
    if (const auto set = static_cast<std::size_t>(use.uv_set); set < geometry.uv_sets.size() - 1)
        for (std::size_t i = 0; i < uvs.size(); ++i)
            uvs[i] = transformed_uv(use, geometry.uv_sets[set][i]);
    return {floats_of(geometry.positions),
            floats_of(geometry.normals),
            floats_of(geometry.tangents),
            floats_of(uvs),
            floats_of(geometry.uv_sets.back()),
            geometry.indices,
            geometry.colour_sets.empty() ? std::vector<float>() : floats_of(geometry.colour_sets[0])};
}

void add_materials(Bake& result, const wingbeat::Bake& bake) {
    std::vector<int> places(bake.pictures.size(), -1);
    for (const wingbeat::Material& material : bake.materials) {
        const TextureUse& use = shown_texture(material);
        int own_place = -1;
        int& place = use.picture < 0 || is_opacity_in_picture(material) ? own_place : places[use.picture];
        if (use.picture >= 0 && place < 0) {
            std::optional<Image> image = shown_picture(material, bake.pictures);
            if (!image)
                fail(Fault::input, "the picture of material '{}' is damaged. Save it as a PNG, and bake again.",
                     material.name);
            place = static_cast<int>(result.pictures.size());
            result.pictures.push_back({image->width, image->height, std::move(image->rgba)});
        }
        const glm::vec4 colour = shown_colour(material);
        result.materials.push_back(
            {.name = material.name,
             .base_colour = {colour.r, colour.g, colour.b, colour.a},
             .picture = place,
             .wrap = {static_cast<int>(use.wrap_u), static_cast<int>(use.wrap_v)},
             .alpha_cutoff = shown_alpha_mode(material) == AlphaMode::mask ? material.alpha_cutoff : 0,
             .blended = shown_alpha_mode(material) == AlphaMode::blend,
             .double_sided = material.double_sided});
    }
}

void add_ribbon_attributes(Geometry& result, const wingbeat::Geometry& geometry) {
    result.fade_uvs = floats_of(geometry.uv_sets[1]);
    for (const glm::vec2& uv : geometry.uv_sets[2])
        result.freedoms.push_back(uv.x);
}

void add_ribbons(Bake& result, const wingbeat::Bake& bake, const wingbeat::Ribbons& ribbons) {
    result.ribbons = {.meshes = {ribbons.meshes.begin(), ribbons.meshes.end()},
                      .parameters = parameters_of(ribbon_parameters(ribbons.look))};
    for (std::size_t index = 0; index < ribbons.textures.size(); ++index) {
        std::optional<Image> image = decode_image(ribbons.textures[index].file);
        if (!image)
            fail(Fault::input, "the bake's picture '{}' is damaged. Bake it again.", ribbons.textures[index].name);
        result.ribbons.textures[index] = {image->width, image->height, std::move(image->rgba)};
    }
    for (const std::uint32_t mesh : ribbons.meshes) {
        add_ribbon_attributes(result.meshes[mesh].geometry, bake.meshes[mesh].geometry);
        for (std::size_t lod = 0; lod < bake.lods.size(); ++lod)
            add_ribbon_attributes(result.meshes[mesh].lods[lod], bake.lods[lod].meshes[mesh]);
    }
}

BlurPart take(wingbeat::BlurPart& part) {
    return {.name = part.name,
            .spins = part.spins,
            .period = part.period,
            .repeats = part.repeats,
            .speed = part.speed,
            .sweep = part.sweep,
            .meshes = {part.meshes.begin(), part.meshes.end()},
            .anchor = take(part.anchor),
            .volume = take(part.volume.texture),
            .volume_parameters = parameters_of(volume_parameters(part.volume)),
            .volume_box = corners(part.volume.box),
            .volume_handover = part.volume.handover,
            .cards = take(part.cards.texture),
            .cards_parameters = parameters_of(cards_parameters(part.cards)),
            .cards_geometry = is_baked(part.cards) ? flatten(part.cards.mesh, {}) : Geometry(),
            .cards_handover = part.cards.handover};
}

} // namespace

Bake load(const std::filesystem::path& folder) {
    wingbeat::Bake bake = convert_bake(read_bake(folder), Engine::gltf);
    Bake result{.manifest = format_manifest(bake)};
    add_materials(result, bake);
    for (std::size_t index = 0; index < bake.meshes.size(); ++index) {
        const BakedMesh& mesh = bake.meshes[index];
        const TextureUse& use = shown_texture(bake.materials[mesh.material]);
        const auto flattened = [&](const wingbeat::Geometry& geometry) {
            Geometry flat = flatten(geometry, use);
            if (tint_set(bake) > 0)
                flat.wind_colours =
                    std::exchange(flat.colours, geometry.colour_sets.size() > 1 ? floats_of(geometry.colour_sets[1])
                                                                                : std::vector<float>());
            return flat;
        };
        Mesh& added = result.meshes.emplace_back(Mesh{mesh.name, mesh.material, mesh.page, flattened(mesh.geometry)});
        for (const Lod& lod : bake.lods)
            added.lods.push_back(flattened(lod.meshes[index]));
    }
    if (bake.wind)
        result.wind = parameters_of(foliage_parameters(bake));
    if (bake.ribbons)
        add_ribbons(result, bake, *bake.ribbons);
    std::map<std::string, std::size_t> blur_numbers;
    for (BakedClip& clip : bake.clips) {
        Clip& added = result.clips.emplace_back(Clip{clip.name, clip.duration, clip.loop, corners(clip.bounds)});
        for (std::size_t page = 0; page < bake.pages.size(); ++page)
            added.parameters.push_back(parameters_of(clip_parameters(bake, clip, page)));
        for (wingbeat::BlurPart& part : clip.blur) {
            added.blur.push_back(take(part));
            added.blur.back().blur_number =
                blur_numbers.try_emplace(part.volume.texture.file + part.cards.texture.file, blur_numbers.size())
                    .first->second;
        }
        for (wingbeat::Socket& socket : clip.sockets)
            added.sockets.push_back(
                {socket.name, take(socket.texture), parameters_of(socket_parameters(clip, socket))});
        for (wingbeat::Flowmap& flowmap : clip.flowmaps)
            added.flowmaps.push_back({flowmap.material, take(flowmap.texture)});
    }
    for (wingbeat::Page& page : bake.pages)
        result.pages.push_back({take(page.animation), page.motion ? take(*page.motion) : Texture()});
    return result;
}

} // namespace wingbeat::reader
