#pragma once

#include "baker/scene/scene.h"

#include <span>

namespace wingbeat::gltf {

/// Refuses a file that cannot be read rightly without an extension that is not implemented.
void check_required_extensions(std::span<const std::string> required);

/// Names each extension whose data does not reach the scene.
void warn_of_extensions(Scene& scene, std::span<const std::string> used);

} // namespace wingbeat::gltf
