#include "baker/foliage/greenery.h"

#include "baker/scene/text.h"
#include "base/image.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cctype>

namespace wingbeat {
namespace {

glm::vec3 colour_at(const Image& image, glm::vec2 uv) {
    const glm::ivec2 size(image.width, image.height);
    const glm::ivec2 texel = glm::clamp(glm::ivec2(glm::fract(uv) * glm::vec2(size)), glm::ivec2(0), size - 1);
    const std::uint8_t* rgb = &image.rgba[4 * (static_cast<std::size_t>(texel.y) * image.width + texel.x)];
    return glm::convertSRGBToLinear(glm::vec3(rgb[0], rgb[1], rgb[2]) / 255.0F);
}

template <typename Value>
Value mean_of(const std::vector<Value>& values, glm::uvec3 vertices) {
    return (values[vertices.x] + values[vertices.y] + values[vertices.z]) / 3.0F;
}

/// Words end at anything but a letter, and before a capital. Plurals lose their s.
bool has_word(const std::string& name, std::initializer_list<std::string_view> wanted) {
    std::vector<std::string> words(1);
    unsigned char before = 0;
    for (const unsigned char letter : name) {
        if (!std::isalpha(letter) || (std::isupper(letter) && std::islower(before)))
            words.emplace_back();
        if (std::isalpha(before = letter))
            words.back() += static_cast<char>(letter);
    }
    return std::ranges::any_of(words, [&](const std::string& word) {
        return std::ranges::any_of(wanted, [lower = lower_case(word)](std::string_view one) {
            return lower == one || lower == std::string(one) + "s";
        });
    });
}

} // namespace

std::vector<bool> find_greenery(const Scene& scene, const WeldedModel& model) {
    std::vector<std::vector<std::uint32_t>> of_material(scene.materials.size());
    for (std::uint32_t triangle = 0; triangle < model.meshes.size(); ++triangle)
        of_material[scene.meshes[model.meshes[triangle]].material].push_back(triangle);
    std::vector<bool> green(model.triangles.size());
    for (std::size_t index = 0; index < of_material.size(); ++index) {
        const Material& material = scene.materials[index];
        const TextureUse& use = material.base_colour_texture;
        const std::optional<Image> image =
            use.picture < 0 ? std::nullopt : decode_image(scene.pictures[use.picture].file);
        for (const std::uint32_t triangle : of_material[index]) {
            const Geometry& geometry = scene.meshes[model.meshes[triangle]].geometry;
            const glm::uvec3 vertices = model.vertices[triangle];
            glm::vec3 colour = material.base_colour;
            if (image)
                colour *= colour_at(*image, transformed_uv(use, mean_of(geometry.uv_sets[use.uv_set], vertices)));
            if (!geometry.colour_sets.empty())
                colour *= glm::vec3(mean_of(geometry.colour_sets[0], vertices));
            green[triangle] = (colour.g > 1.05F * colour.r && colour.g > 1.1F * colour.b) ||
                              (image && material.alpha_mode == AlphaMode::mask);
        }
    }
    return green;
}

bool names_base(const std::string& name) {
    return has_word(name, {"pot", "flowerpot", "planter", "vase", "saucer", "basket", "stand", "soil", "dirt", "earth",
                           "ground", "terrain", "sand", "rock", "stone", "pebble", "boulder"});
}

bool names_wood(const std::string& name) {
    return has_word(name, {"trunk", "branch", "bark", "stem"});
}

bool names_plant(const std::string& name) {
    return names_wood(name) || has_word(name, {"plant", "tree",   "bush",    "shrub",  "hedge", "palm",  "pine",
                                               "fern",  "flower", "grass",   "cactus", "reed",  "vine",  "ivy",
                                               "leaf",  "leaves", "foliage", "frond",  "crown", "canopy"});
}

} // namespace wingbeat
