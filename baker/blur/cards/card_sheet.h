#pragma once

#include "baker/blur/cards/card_shapes.h"

#include <array>

namespace wingbeat {

/// One texel of a sheet, as correct_cards.comp reads it.
struct CardTexel {
    glm::vec3 position;
    float fade;
    glm::vec3 normal;
    float two_sided;
    glm::vec3 wing_normal;
    float phase;
    float softness;
    float longitude;   ///< Of the wing's normal, in turns from +Y about Z. It does not wrap along a row.
    float first_phase; ///< With which the phase is most nearly this plus U.
    float twin_row;    ///< Of the sheet: the one that this meets at the ends of a wing's tube, or else its own.
};

/// The shapes as one mesh, and laid out one above the other in a sheet of texels.
struct CardSheet {
    Geometry mesh;
    std::array<std::uint32_t, 3> layer_ends{}; ///< In triangles: the far walls, then the cards, then the near walls.
    int width = 0;
    int height = 0;
    std::vector<CardTexel> texels;
};

CardSheet lay_out_cards(const std::vector<CardShape>& shapes, std::size_t most_texels, glm::ivec2 largest);

} // namespace wingbeat
