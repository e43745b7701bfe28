#pragma once

#include "baker/blur/allowance.h"
#include "baker/blur/cards/card_shapes.h"
#include "baker/blur/reference/views.h"
#include "formats/bake.h"

namespace wingbeat {

/// Paints the shapes so that, blended in any order, they give the views. The texture takes at most `bytes`.
BlurCards fit_cards(const Job& job, const std::vector<CardShape>& shapes, const Views& views, int repeats,
                    Allowance allowance);

} // namespace wingbeat
