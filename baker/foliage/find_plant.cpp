#include "baker/foliage/find_plant.h"

#include "baker/foliage/hierarchy.h"
#include "baker/foliage/listing.h"
#include "baker/foliage/painted.h"
#include "baker/foliage/prune.h"

namespace wingbeat {
namespace {

/// What hangs from nothing is an upright plant, upside down.
Plant find_hanging(const Scene& scene, std::vector<glm::vec3> positions, WindOptions options,
                   const std::function<void(double fraction)>& on_progress) {
    for (glm::vec3& position : positions)
        position.y = -position.y;
    options.guess_still = false;
    Plant plant = find_hierarchy(survey_model(scene, positions, options), on_progress);
    for (Element& element : plant.elements) {
        element.pivot.y = -element.pivot.y;
        element.axis.y = -element.axis.y;
    }
    return plant;
}

} // namespace

FoundPlant find_plant(Scene& scene, const std::vector<glm::vec3>& positions, const WindOptions& options,
                      const std::function<void(double fraction)>& on_progress) {
    std::optional<Listing> listing;
    if (!options.hierarchy.empty())
        listing = read_hierarchy(options.hierarchy, positions.size());
    FoundPlant found{survey_model(scene, positions, options, listing ? listing->plant.still : std::vector<bool>())};
    const bool hangs_free = options.kind == PlantKind::hanging && found.survey.moving == found.survey.patches.size();
    found.plant =
        hangs_free ? find_hanging(scene, positions, options, on_progress) : find_hierarchy(found.survey, on_progress);
    if (listing) {
        prune_plant(found.plant);
        fit_masks(found.survey.model, found.plant, listing->plant);
        found.plant = listing->plant;
        choose_phases(found.survey.model, found.plant);
    }
    apply_painted(scene, options, found.plant);
    found.unpruned = found.plant;
    prune_plant(found.plant, listing ? listing->rigid : std::vector<bool>());
    if (listing)
        found.unpruned = found.plant;
    return found;
}

} // namespace wingbeat
