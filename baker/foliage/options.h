#pragma once

#include "formats/wind.h"

namespace wingbeat {

/// Which channel of the first colour set holds something that the artist painted.
enum class Painted { automatic, off, red, green, blue, alpha };

/// Each vec4 is by PlantLevel, and multiplies what suits the plant's size.
struct WindOptions {
    WindForm form = WindForm::pivots;
    double strongest = 1;
    glm::vec4 stiffness{1};
    glm::vec4 speed{1};
    Painted mask = Painted::automatic;
    Painted phase = Painted::automatic;

    bool operator==(const WindOptions&) const = default;
};

} // namespace wingbeat
