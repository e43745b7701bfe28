#pragma once

#include "baker/blur/cards/card_sheet.h"
#include "baker/blur/reference/views.h"

namespace wingbeat {

/// Where the views' rays meet the cards, as compare_cards.comp reads it. The cards keep their shape while they are
/// fitted, so this is found once.
struct CardFragments {
    /// A place in the sheet, the ray along the card's normal, and the layer.
    std::vector<glm::vec4> fragments;

    /// A pixel's number, its first fragment, and how many face the front and then how many the back. Those of a view
    /// are in the order of their work, so that neighbouring threads have about the same.
    std::vector<glm::vec4> pixels;

    /// Where each view's covered pixels start. After the last view's come all that no card covers.
    std::vector<std::uint32_t> starts;
};

CardFragments find_card_fragments(const CardSheet& sheet, std::span<const FitView> cameras);

} // namespace wingbeat
