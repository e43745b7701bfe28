#pragma once

#include "formats/wind.h"

#include <filesystem>
#include <string>
#include <vector>

namespace wingbeat {

/// Which channel of the first colour set holds something that the artist painted.
enum class Painted { automatic, off, red, green, blue, alpha };

enum class PlantKind { automatic, tree, palm, bush, grass, hanging };

enum class Up { y, z, x, minus_y, minus_z, minus_x };

/// Above the model's lowest point.
struct Height {
    double value = 0;
    bool relative = false; ///< To the model's height; else it is in metres.

    bool operator==(const Height&) const = default;
};

/// Each vec4 is by PlantLevel, and multiplies what suits the plant's size.
struct WindOptions {
    WindForm form = WindForm::pivots;
    double strongest = 1;
    glm::vec4 stiffness{1};
    glm::vec4 speed{1};
    Painted mask = Painted::automatic;
    Painted phase = Painted::automatic;
    PlantKind kind = PlantKind::automatic;
    Up up = Up::y;
    bool guess_still = true;
    std::vector<std::string> still; ///< Meshes, nodes or materials.
    Height still_below;
    std::filesystem::path hierarchy; ///< An edited hierarchy.json.
    std::optional<int> trunk_lod;    ///< The first LOD that only leans. Empty is the last of two or more.

    bool operator==(const WindOptions&) const = default;
};

} // namespace wingbeat
