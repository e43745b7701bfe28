#pragma once

// hierarchy.json, which the bake writes and the artist may edit.

#include "baker/foliage/surface.h"
#include "formats/plant.h"

#include <filesystem>
#include <string>

namespace wingbeat {

/// Its text, with an element on each line.
std::string list_hierarchy(const Plant& plant);

/// An edited one. It has no masks or phases yet.
struct Listing {
    Plant plant;
    std::vector<bool> rigid; ///< For each element.
};

/// Fails with Fault::input, naming the element, if it is damaged or is not of a model with so many vertices.
Listing read_hierarchy(const std::filesystem::path& file, std::size_t vertices);

/// Completes a listed plant. An element whose pivot is that of a `found` one keeps its masks, and any other bends by
/// the distance from its pivot.
void fit_masks(const WeldedModel& model, const Plant& found, Plant& listed);

} // namespace wingbeat
