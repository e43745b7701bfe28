#include "baker/preview/levels.h"

#include "baker/preview/develop.h"
#include "baker/preview/sheet.h"

namespace wingbeat {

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
            mesh.geometry.colour_sets[0].emplace_back(colour * (0.25F + 0.75F * plant.masks[vertex]), 1);
            points.push_back(position);
        }
    }
    Stage stage = set_stage(device, painted);
    const Shot shot{
        .tier = Tier::sharp, .camera = frame_points(points, {0.7F, 0.15F, 0.6F}), .size = 768, .samples = 2};
    Image picture = develop(render(stage, shot), shot, glm::vec3(0.1F));
    caption(picture, "red trunk, yellow branch, blue twig");
    return picture;
}

} // namespace wingbeat
