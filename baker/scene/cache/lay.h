#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Lays a cache file on the mesh that it was made from, in place of its skin and shapes. The scene must have been
/// imported from `model` with Points::numbered. `frame_rate` is 0 for the model's own. Fails with Fault::input.
void lay_cache(Scene& scene, const std::filesystem::path& model, const std::filesystem::path& file, double frame_rate);

} // namespace wingbeat
