#include "baker/foliage/survey.h"

#include "baker/foliage/greenery.h"
#include "baker/foliage/still.h"
#include "base/error.h"

namespace wingbeat {

PlantSurvey survey_model(const Scene& scene, std::span<const glm::vec3> positions, const WindOptions& options,
                         const std::vector<bool>& still) {
    PlantSurvey survey{weld_model(scene, positions)};
    const WeldedModel& model = survey.model;
    float area = 0;
    for (std::size_t triangle = 0; triangle < model.triangles.size(); ++triangle)
        area += model.area(triangle);
    if (area <= 1e-12F * model.box.diagonal() * model.box.diagonal())
        fail(Fault::input, "no triangle of the model has any area. Check its scale, and export it again.");
    survey.green = find_greenery(scene, model);
    WindOptions given = options;
    given.guess_still = options.guess_still && still.empty();
    survey.still = find_still(scene, model, survey.green, given);
    for (std::size_t vertex = 0; vertex < still.size(); ++vertex)
        survey.still[model.point_of[vertex]] = survey.still[model.point_of[vertex]] || still[vertex];

    std::vector<std::uint32_t> moving, held;
    for (std::uint32_t triangle = 0; triangle < model.triangles.size(); ++triangle) {
        const glm::uvec3 at = model.triangles[triangle];
        (survey.still[at.x] && survey.still[at.y] && survey.still[at.z] ? held : moving).push_back(triangle);
    }
    if (moving.empty())
        fail(Fault::usage, "nothing is left to move. Hold less of the model still.");
    const WeldedModel plant = keep_triangles(model, moving);
    Chains chains = find_chains(scene, plant);
    survey.patches = cut_patches(plant, chains);
    survey.moving = survey.patches.size();
    survey.chains = std::move(chains.list);
    if (!held.empty())
        std::ranges::move(cut_patches(keep_triangles(model, held), {{{}}, std::vector<std::uint32_t>(held.size())}),
                          std::back_inserter(survey.patches));
    survey.touches = find_touches(survey.patches, model.scale());
    return survey;
}

} // namespace wingbeat
