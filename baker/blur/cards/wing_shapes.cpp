#include "baker/blur/cards/card_shapes.h"
#include "baker/blur/cards/wing_sections.h"

#include <algorithm>

namespace wingbeat {
namespace {

constexpr float cap_width = 0.6F; ///< Of the chord.

/// One ring of a tube: out along one edge of the wing and back along the other. A `width` below 1 closes it.
void add_ring(CardShape& tube, const Section& section, glm::vec3 hinge, float way, float width, float push) {
    const glm::vec3 onward =
        direction_or(glm::cross(hinge, section.middles.back() - section.middles.front()), glm::vec3(0));
    for (int row = 0; row < 2 * stations + 1; ++row) {
        const int station = std::min({row, 2 * stations - row, stations - 1});
        const float side = row == stations ? 0.0F : (row < stations ? -way : way);
        tube.points.push_back(
            {section.middles[station] + hinge * (side * width * section.half_chords[station]) +
                 onward * (side * width * section.twists[station] + way * push * section.half_thicknesses[station]),
             section.normal, section.phase});
    }
}

} // namespace

std::vector<CardShape> wing_shapes(const BeatSurface& surface, int columns) {
    std::vector<CardShape> shapes;
    for (std::uint32_t wing = 0; wing < surface.wing_tips.size(); ++wing) {
        const auto [hinge, strokes] = cut_wing(surface, wing, columns);
        CardShape card{.rows = stations, .soft = true};
        CardShape tube{.rows = 2 * stations + 1, .closed = true, .soft = true};
        for (const std::vector<Section>& stroke : strokes) {
            const bool going = &stroke == strokes.data();
            for (const Section& section : std::span(stroke).subspan(going ? 0 : 1))
                for (int station = 0; station < stations; ++station) {
                    // The card ends square on to a wing that lingers there, so it fades in slowly.
                    const auto along =
                        static_cast<float>(&section - stroke.data()) / static_cast<float>(stroke.size() - 1);
                    const float fade = glm::smoothstep(0.0F, 0.25F, std::min(along, 1 - along));
                    card.points.push_back({section.middles[station], section.normal, section.phase,
                                           station == 0 || station == stations - 1 ? 0.0F : fade});
                }

            // Each stroke is capped at both ends. Going round the other way on the way back keeps the outside out.
            const float way = going ? -1 : 1;
            add_ring(tube, stroke.front(), hinge, way, 0, -1);
            add_ring(tube, stroke.front(), hinge, way, cap_width, -1);
            for (const Section& section : stroke)
                add_ring(tube, section, hinge, way, 1, 0);
            add_ring(tube, stroke.back(), hinge, way, cap_width, 1);
            add_ring(tube, stroke.back(), hinge, way, 0, 1);
        }
        shapes.push_back(card);
        shapes.push_back(tube);
    }
    return shapes;
}

} // namespace wingbeat
