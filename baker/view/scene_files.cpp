#include "baker/view/scene_files.h"

#include "baker/preview/part_colours.h"
#include "baker/preview/top_speed.h"
#include "base/shown_material.h"
#include "formats/manifest.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

using Json = nlohmann::json;
using Files = std::map<std::string, Bytes>;

template <typename T>
Bytes bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
    return {first, first + values.size() * sizeof(T)};
}

/// Several meshes as one, so that one call can draw them all.
struct Merged {
    std::vector<glm::vec4> attributes;
    std::vector<std::uint32_t> indices;
    std::uint32_t vertices = 0;

    void add_triangles(const Geometry& geometry) {
        for (const std::uint32_t index : geometry.indices)
            indices.push_back(vertices + index);
        vertices += static_cast<std::uint32_t>(geometry.positions.size());
    }

    void store(const std::string& name, Files& files) const {
        files[name + ".vertices"] = bytes_of(attributes);
        files[name + ".indices"] = bytes_of(indices);
    }
};

/// The attributes of page/mesh.vert.
void add_mesh(Merged& merged, const Geometry& geometry, const Bake& bake, std::uint32_t number) {
    const Material& material = bake.materials[bake.meshes[number].material];
    const bool ribbon = is_ribbon(bake, number), wind_in_colours = tint_set(bake) > 0;
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        const auto uv = [&](const TextureUse& use) {
            return transformed_uv(use,
                                  geometry.uv_sets[std::min<std::size_t>(use.uv_set, geometry.uv_sets.size() - 1)][i]);
        };
        const auto colour = [&](std::size_t set) {
            return set < geometry.colour_sets.size() ? geometry.colour_sets[set][i] : glm::vec4(1);
        };
        glm::vec4 extra(0);
        if (wind_in_colours)
            extra = colour(0);
        else if (ribbon)
            extra = {geometry.uv_sets.at(1)[i], geometry.uv_sets.at(2)[i]};
        merged.attributes.insert(merged.attributes.end(),
                                 {{geometry.positions[i], number},
                                  {geometry.normals[i], 0},
                                  geometry.tangents[i],
                                  {geometry.uv_sets.back()[i], geometry.uv_sets.front()[i]},
                                  {uv(shown_texture(material)), uv(material.normal_texture)},
                                  ribbon ? colour(0) : shown_colour(material) * colour(wind_in_colours ? 1 : 0),
                                  extra});
    }
    merged.add_triangles(geometry);
}

/// Level 0 is the full mesh. Each draw takes one run of it: what any clip blurs comes first, and ribbons come last.
Json add_level(const Bake& bake, std::size_t level, Files& files) {
    enum class Run { blurred, plain, ribbons };
    std::vector<Run> runs(bake.meshes.size(), Run::plain);
    for (const BakedClip& clip : bake.clips)
        for (const BlurPart& part : clip.blur)
            for (const std::uint32_t mesh : part.meshes)
                runs[mesh] = Run::blurred;
    for (std::uint32_t mesh = 0; mesh < runs.size(); ++mesh)
        if (is_ribbon(bake, mesh))
            runs[mesh] = Run::ribbons;

    Merged merged;
    const auto add_meshes = [&](Run wanted) {
        for (std::uint32_t index = 0; index < bake.meshes.size(); ++index)
            if (runs[index] == wanted)
                add_mesh(merged, level == 0 ? bake.meshes[index].geometry : bake.lods[level - 1].meshes[index], bake,
                         index);
        return merged.indices.size();
    };
    const std::size_t blurred_indices = add_meshes(Run::blurred);
    const std::size_t body_indices = add_meshes(Run::plain);
    add_meshes(Run::ribbons);
    merged.store(fmt::format("level-{}", level), files);
    return {{"blurredIndices", blurred_indices}, {"bodyIndices", body_indices}};
}

/// The attributes of page/cards.vert. Parts are numbered through all clips.
Json add_cards(const Bake& bake, Files& files) {
    Merged merged;
    Json starts = Json::array({0});
    int number = 0;
    for (const BakedClip& clip : bake.clips) {
        for (const BlurPart& part : clip.blur) {
            const Geometry& mesh = part.cards.mesh;
            for (std::size_t i = 0; i < mesh.positions.size(); ++i)
                merged.attributes.insert(
                    merged.attributes.end(),
                    {{mesh.positions[i], number}, {mesh.normals[i], 0}, {mesh.uv_sets[0][i], mesh.uv_sets[1][i]}});
            merged.add_triangles(mesh);
            starts.push_back(merged.indices.size());
            ++number;
        }
    }
    merged.store("cards", files);
    return starts;
}

Json add_picture(const Bake& bake, const TextureUse& use, Files& files) {
    if (use.picture < 0 || is_ktx2(bake.pictures[use.picture].file))
        return nullptr;
    const std::string file = fmt::format("picture-{}", use.picture);
    files[file] = bake.pictures[use.picture].file;
    return {{"file", file}, {"wrap", {use.wrap_u, use.wrap_v}}, {"nearest", use.nearest}};
}

Json add_colour_picture(const Bake& bake, const Material& material, Files& files) {
    const TextureUse& use = shown_texture(material);
    const std::optional<Image> image =
        is_opacity_in_picture(material) ? shown_picture(material, bake.pictures) : std::nullopt;
    if (!image)
        return add_picture(bake, material.base_colour_texture, files);
    const std::string file = fmt::format("transmitting-picture-{}", files.size());
    files[file] = encode_png(*image);
    return {{"file", file}, {"wrap", {use.wrap_u, use.wrap_v}}, {"nearest", use.nearest}};
}

Json add_material(const Bake& bake, const Material& material, Files& files) {
    return {{"baseColour", add_colour_picture(bake, material, files)},
            {"normalMap", add_picture(bake, material.normal_texture, files)},
            {"normalScale", material.normal_scale},
            {"cutoff", shown_alpha_mode(material) == AlphaMode::mask ? material.alpha_cutoff : 0},
            {"blends", shown_alpha_mode(material) == AlphaMode::blend}};
}

Json add_ribbon_pictures(const Bake& bake, Files& files) {
    Json uses = Json::array();
    for (std::size_t index = 0; bake.ribbons && index < bake.ribbons->textures.size(); ++index) {
        const std::string file = fmt::format("ribbon-picture-{}", index);
        files[file] = bake.ribbons->textures.at(index).file;
        const Wrap along = index < panning_ribbon_textures ? Wrap::repeat : Wrap::clamp;
        uses.push_back({{"file", file}, {"wrap", {along, Wrap::clamp}}, {"nearest", false}});
    }
    return uses;
}

/// 0 where there is nothing to show.
Json top_speeds(const Bake& bake, std::size_t clip) {
    const bool has_motion = bake.pages.front().motion && !bake.ribbons;
    const bool has_flow = has_motion && !bake.clips[clip].flowmaps.empty();
    return {{"velocity", has_motion ? top_speed(bake, {.clip = clip, .show = Show::velocity}) : 0},
            {"flow", has_flow ? top_speed(bake, {.clip = clip, .show = Show::flow}) : 0}};
}

/// The body's, and then each part's.
Json part_colours(const BakedClip& clip) {
    Json colours = Json::array();
    for (std::size_t place = 0; place <= clip.blur.size(); ++place) {
        const glm::vec3 colour = (place == 0 ? body_colour : part_colour(place - 1)).srgb;
        colours.push_back({colour.r, colour.g, colour.b});
    }
    return colours;
}

} // namespace

Files scene_files(const Bake& bake, const std::string& name) {
    Files files;
    Json scene = {
        {"name", name}, {"cardStarts", add_cards(bake, files)}, {"ribbonPictures", add_ribbon_pictures(bake, files)}};
    for (std::size_t level = 0; level <= bake.lods.size(); ++level)
        scene["levels"].push_back(add_level(bake, level, files));
    for (const Material& material : bake.materials)
        scene["materials"].push_back(add_material(bake, material, files));
    for (std::size_t clip = 0; clip < bake.clips.size(); ++clip) {
        scene["topSpeeds"].push_back(top_speeds(bake, clip));
        scene["partColours"].push_back(part_colours(bake.clips[clip]));
    }
    for_each_stored_texture(bake, [&](const DataTexture& texture) { files[texture.file] = bytes_of(texture.halves); });

    const auto add_text = [&](const char* file, const std::string& text) { files[file] = {text.begin(), text.end()}; };
    add_text("scene.json", scene.dump(-1, ' ', false, Json::error_handler_t::replace));
    add_text(manifest_file, format_manifest(bake));
    return files;
}

} // namespace wingbeat
