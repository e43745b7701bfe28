#include "baker/foliage/ties.h"

#include "base/disjoint_sets.h"
#include "base/parallel.h"

#include <numeric>
#include <utility>

namespace wingbeat {
namespace {

/// Of the model's height. The bounds assume the worst of every phase at once, so a touch opens by about half of this.
constexpr float widest_opening = 0.018F;

/// In Touch's units. Across more, two pieces may only seem to touch.
constexpr float firm_gap = 0.8F;

/// How far each turn moves one side of a touch from the other.
struct Opening {
    float lean = 0;
    std::vector<std::pair<std::uint32_t, float>> turns;

    float total() const {
        float sum = lean;
        for (const auto& [element, swing] : turns)
            sum += std::abs(swing);
        return sum;
    }
};

struct Binder {
    const PlantSurvey& survey;
    const PlantRig& rig;
    const Wind& wind;
    const std::vector<std::uint32_t> vertex_of = vertex_of_points(survey.model);
    const float limit = widest_opening * survey.model.scale();

    std::uint32_t vertex_at(const Site& site, int corner) const {
        return vertex_of[survey.patches[site.patch].model_points[site.corners[corner]]];
    }

    const Element& element_at(const Site& site) const {
        return rig.plant.elements[rig.plant.element_of[vertex_at(site, 0)]];
    }

    std::uint32_t stand_at(const Touch& touch) const {
        const Site &a = survey.touches.sites[touch.a], &b = survey.touches.sites[touch.b];
        const Site& site = a.patch < survey.moving ? a : b;
        const int corner = rig.plant.still[vertex_at(site, 0)] ? (rig.plant.still[vertex_at(site, 1)] ? 2 : 1) : 0;
        return rig.stands.stand_of[rig.plant.element_of[vertex_at(site, corner)]];
    }

    /// A turn that both sides take counts only by the difference.
    Opening opening_of(const Touch& touch) const {
        Opening opening;
        for (const float sign : {1.0F, -1.0F}) {
            const Site& site = survey.touches.sites[sign > 0 ? touch.a : touch.b];
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t vertex = vertex_at(site, corner);
                const auto swing = [&](const Turn& turn) {
                    return sign * site.weights[corner] * wind.bend[static_cast<int>(turn.level)] * turn.mask *
                           glm::length(rig.arm(turn, rig.positions[vertex]));
                };
                const VertexRig own = rig.vertex(vertex);
                opening.lean += swing(own.lean);
                for (const Turn& turn : std::span(own.turns).first(own.count)) {
                    auto known =
                        std::ranges::find(opening.turns, turn.element, [](const auto& one) { return one.first; });
                    if (known == opening.turns.end())
                        known = opening.turns.insert(known, {turn.element, 0});
                    known->second += swing(turn);
                }
            }
        }
        opening.lean = std::abs(opening.lean);
        return opening;
    }

    /// Patches that share a point cannot part.
    DisjointSets welded_pieces() const {
        DisjointSets pieces(survey.patches.size());
        std::vector<int> owners(survey.model.points.size(), -1);
        for (std::uint32_t patch = 0; patch < survey.patches.size(); ++patch)
            for (const std::uint32_t point : survey.patches[patch].model_points)
                if (const int earlier = std::exchange(owners[point], static_cast<int>(patch)); earlier >= 0)
                    pieces.join(earlier, patch);
        return pieces;
    }

    /// The touches that join everything that touches, and open the least. Those across a gap come last.
    std::vector<std::pair<Touch, float>> spanning_touches(std::vector<bool>& used) const {
        const std::vector<Touch>& touches = survey.touches.list;
        std::vector<float> openings(touches.size());
        parallel_for(touches.size(), 1024, [&](std::size_t i) { openings[i] = opening_of(touches[i]).total(); });
        std::vector<std::uint32_t> order(touches.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::stable_sort(order, {},
                                 [&](auto i) { return openings[i] + (touches[i].gap > firm_gap ? limit : 0); });
        DisjointSets pieces = welded_pieces();
        std::vector<std::pair<Touch, float>> chosen;
        for (const std::uint32_t i : order) {
            const auto a = pieces.find(survey.touches.sites[touches[i].a].patch);
            const auto b = pieces.find(survey.touches.sites[touches[i].b].patch);
            if (a != b && !used[i]) {
                pieces.join(a, b);
                used[i] = true;
                chosen.emplace_back(touches[i], openings[i]);
            }
        }
        return chosen;
    }

    /// A limb must not stir inside its crown. A card with no twig, or in a thicket, is held by all its neighbours.
    bool must_hold(const Touch& touch) const {
        constexpr float thicket = 3; // Its area, in squares of the model's height.
        const Site &a = survey.touches.sites[touch.a], &b = survey.touches.sites[touch.b];
        if (std::max(a.patch, b.patch) >= survey.moving)
            return false;
        const Element& own = element_at(a);
        const float area = rig.stands.list[stand_at(touch)].area;
        return (element_at(b).solid && own.level != PlantLevel::leaf) || own.doubtful ||
               area > thicket * survey.model.scale() * survey.model.scale();
    }

    /// The largest swings give way first.
    void close(const Touch& touch, std::vector<float>& gains) const {
        const Opening opening = opening_of(touch);
        if (opening.total() <= limit || opening.turns.empty())
            return;
        const float room = std::max(limit - opening.lean, 0.3F * limit);
        float cap = room;
        const auto capped_sum = [&] {
            float sum = 0;
            for (const auto& [element, swing] : opening.turns)
                sum += std::min(std::abs(swing), cap);
            return sum;
        };
        while (capped_sum() > room)
            cap *= 0.9F;
        for (const auto& [element, swing] : opening.turns)
            gains[element] *= std::abs(swing) > cap ? cap / std::abs(swing) : 1;
    }
};

} // namespace

std::vector<Looseness> find_loose(const PlantSurvey& survey, const PlantRig& rig, const Wind& wind) {
    const Binder binder{survey, rig, wind};
    std::vector<bool> used(survey.touches.list.size());
    const std::vector<std::pair<Touch, float>> spanning = binder.spanning_touches(used);
    DisjointSets pieces = binder.welded_pieces();
    const auto piece_at = [&](std::uint32_t site) { return pieces.find(survey.touches.sites[site].patch); };
    for (const auto& [touch, opening] : spanning)
        if (opening <= 1.5F * binder.limit)
            pieces.join(piece_at(touch.a), piece_at(touch.b));
    std::vector<float> areas(survey.patches.size());
    for (std::uint32_t patch = 0; patch < areas.size(); ++patch)
        areas[pieces.find(patch)] += survey.patches[patch].area;

    std::vector<Looseness> loose(rig.stands.list.size());
    std::vector<float> largest(loose.size());
    for (const auto& [touch, opening] : spanning)
        if (const std::uint32_t a = piece_at(touch.a), b = piece_at(touch.b); a != b) {
            const std::uint32_t stand = binder.stand_at(touch);
            const float lost = std::min(areas[a], areas[b]);
            loose[stand].share += lost / std::max(rig.stands.list[stand].area, lost + 1e-30F);
            if (lost > largest[stand]) {
                largest[stand] = lost;
                loose[stand].place = survey.touches.sites[touch.a].place;
            }
            areas[a] += areas[b];
            pieces.join(a, b);
        }
    return loose;
}

void tie_pieces(const PlantSurvey& survey, PlantRig& rig, const Wind& wind) {
    if (std::ranges::all_of(rig.stands.list, &Stand::jointed))
        return;
    const Binder binder{survey, rig, wind};
    const auto close = [&](const Touch& touch) {
        if (!rig.stands.list[binder.stand_at(touch)].jointed)
            binder.close(touch, rig.gains);
    };
    for (const Touch& touch : survey.touches.list)
        if (binder.must_hold(touch))
            close(touch);
    // One point of contact is a hinge, and a few make a joint.
    constexpr int holds = 3;
    std::vector<bool> used(survey.touches.list.size());
    for (int hold = 0; hold < holds; ++hold)
        for (const auto& [touch, opening] : binder.spanning_touches(used))
            close(touch);
}

} // namespace wingbeat
