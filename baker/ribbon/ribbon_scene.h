#pragma once

#include "baker/bake/options.h"
#include "baker/ribbon/options.h"
#include "baker/scene/scene.h"
#include "formats/ribbons.h"

namespace wingbeat {

/// A body with ribbons, which are its last mesh.
struct RibbonScene {
    Scene scene;
    Ribbons ribbons;         ///< In metres, before any scaling. Its meshes and overdraw are not yet known.
    bool roots_move = false; ///< The body's clips carry them.
};

/// Adds the strips, their joints and their motion in the clips that `baking` asks for, which are the only ones that may
/// then be played. The body may be empty. If it has no clips, it gets one in which it stands still.
RibbonScene add_ribbons(Scene body, const RibbonOptions& options, const BakeOptions& baking);

} // namespace wingbeat
