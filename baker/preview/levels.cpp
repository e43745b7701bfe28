#include "baker/preview/levels.h"

#include "baker/preview/develop.h"
#include "baker/preview/sheet.h"

namespace wingbeat {
namespace {

void draw_dot(Image& picture, glm::vec2 centre, float radius, std::uint8_t grey) {
    const glm::ivec2 low = glm::max(centre - radius, 0.0F);
    const glm::ivec2 high = glm::min(centre + radius, glm::vec2(picture.width, picture.height) - 1.0F);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (glm::distance(glm::vec2(x, y) + 0.5F, centre) <= radius)
                std::fill_n(&picture.rgba[std::size_t{4} * (y * picture.width + x)], 3, grey);
}

/// A dot at each pivot, and a line to its parent's. A crowd of leaves would hide the rest, and is left out.
void draw_links(Image& picture, const glm::dmat4& to_screen, const std::vector<Element>& elements) {
    constexpr int crowd = 150;
    const bool leaves = std::ranges::count(elements, PlantLevel::leaf, &Element::level) <= crowd;
    const auto size = static_cast<float>(picture.width);
    const auto seen = [&](const Element& element) {
        const glm::vec4 clip = to_screen * glm::dvec4(element.pivot, 1);
        return glm::clamp(0.5F + 0.5F * glm::vec2(clip) / std::max(clip.w, 1e-30F), -1.0F, 2.0F) * size;
    };
    const auto is_shown = [&](const Element& one) { return leaves || one.level != PlantLevel::leaf || one.parent < 0; };
    for (const Element& element : elements)
        if (element.parent >= 0 && is_shown(element)) {
            const glm::vec2 from = seen(element), to = seen(elements[element.parent]);
            const int steps = static_cast<int>(glm::distance(from, to)) + 1;
            for (int step = 0; step < steps; ++step)
                draw_dot(picture, glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps)), 0.65F, 230);
        }
    for (const Element& element : elements)
        if (is_shown(element)) {
            const float radius = element.parent < 0 && (leaves || element.level != PlantLevel::leaf) ? 6.0F : 2.5F;
            draw_dot(picture, seen(element), radius + 1, 0);
            draw_dot(picture, seen(element), radius, 255);
        }
}

} // namespace

Image draw_levels(gpu::Device& device, const Bake& bake, const Plant& plant) {
    constexpr std::array<glm::vec3, 4> colours = {
        {{0.95F, 0.12F, 0.08F}, {1.0F, 0.75F, 0.05F}, {0.1F, 0.45F, 1.0F}, {0.15F, 0.8F, 0.25F}}};
    Bake painted{.meshes = bake.meshes,
                 .materials = {{}},
                 .pages = bake.pages,
                 .clips = bake.clips,
                 .wind = Wind{.form = WindForm::pivots}};
    std::vector<glm::vec3> points;
    for (BakedMesh& mesh : painted.meshes) {
        mesh.material = 0;
        mesh.geometry.colour_sets = {{}};
        for (const glm::vec3& position : mesh.geometry.positions) {
            const std::size_t vertex = points.size();
            const glm::vec3 colour = colours[static_cast<std::size_t>(plant.elements[plant.element_of[vertex]].level)];
            mesh.geometry.colour_sets[0].emplace_back(
                plant.still[vertex] ? glm::vec3(0.3F) : colour * (0.25F + 0.75F * plant.masks[vertex]), 1);
            points.push_back(position);
        }
    }
    Stage stage = set_stage(device, painted);
    const Shot shot{.tier = Tier::sharp,
                    .camera = frame_points(points, {0.7F, 0.15F, 0.6F}),
                    .size = 768,
                    .samples = 2,
                    .weather = {.strength = 0}};
    Image picture = develop(render(stage, shot), shot, glm::vec3(0.1F));
    draw_links(picture, view_projection(shot.camera, bake.clips[0].bounds, {0, 0}), plant.elements);
    caption(picture, "red trunk, yellow branch, blue twig, grey still");
    return picture;
}

} // namespace wingbeat
