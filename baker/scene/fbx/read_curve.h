#pragma once

#include "baker/scene/fbx/curve.h"
#include "baker/scene/fbx/document.h"

#include <optional>

namespace wingbeat::fbx {

/// Reads an AnimationCurve and works out the tangents that the file leaves to its reader. Empty if it has no keys.
/// `subject` names what it moves, for messages.
std::optional<Curve> read_curve(const Document& document, const Object& source, std::string_view subject);

} // namespace wingbeat::fbx
