#include "baker/blur/find/judge.h"

#include <fmt/ranges.h>

#include <algorithm>

// A piece that beats or spins starts with a little credit. Its names add to that, and each way in which it is unlike a
// wing or a rotor takes some away. No one trait decides: a bat's wing is thick, a wasp's swings fore and aft, and a
// cartoon bee's is stubby, but a leg or a fin is wrong in several ways at once.
//
// Beside each range are the public models that set its two ends.
namespace wingbeat {
namespace {

constexpr float credit = 2;
constexpr float name_weight = 4.5F; ///< Enough for a cartoon bird's wing, which is both round and small.

struct Evidence {
    std::string_view says;
    float weight;
};

/// 0 at `fine` and beyond, rising to 1 at `wrong`.
float doubt(float value, float fine, float wrong) {
    return std::clamp((value - fine) / (wrong - fine), 0.0F, 1.0F);
}

std::vector<Evidence> wing_evidence(const Traits& is) {
    // A bat's wing, with its arm and fingers, is 0.62 flat, and the flattest leg 0.51. A wing built of cubes has
    // normals every way, but it is still a slab.
    const float thick = doubt(is.slab, 0.8F, 0.6F), round = std::min(doubt(is.flatness, 0.66F, 0.48F), thick);
    // A model of one wing has no other, but then it is a true sheet on a true hinge, which a flat fish is not.
    const bool is_whole = is.fraction > 0.85F;
    const float alone = is_whole ? std::max(doubt(is.flatness, 0.92F, 0.8F), doubt(is.hinge, 0.9F, 0.7F)) : 1;
    const float unpaired = is.twin ? 0.75F * doubt(is.in_step, 0.75F, 0.2F) : alone;
    // A wasp's wing is 0.12 of its surface, and a piranha's fin 0.03. A loose feather is small, but sweeps as far as
    // its wing.
    const float small = std::min(doubt(is.fraction, 0.08F, 0.015F), doubt(is.sweep, 0.6F, 0.3F));
    return {
        {"it is named as a wing", name_weight * is.named_wing},
        {"the names speak of flight", is.in_flight ? 1.0F : 0},
        {"it is named as some other part", -name_weight * is.named_other},
        {"the names speak of water", -(credit + name_weight) * is.in_water}, // Nothing else tells a manta from a bird.
        {"it is round, not flat", -4 * round},
        {is.twin ? "it is out of step with its twin" : "it has no twin on the other side", -4 * unpaired},
        {"it is small for the body", -3 * small},
        {"it bends or rocks, rather than hinging at its root", -3 * doubt(is.hinge, 0.8F, 0.55F)}, // Eagle; stem.
        {"its root is far from its twin's", is.twin ? -2.5F * doubt(is.gap, 1, 2.5F) : 0},         // Birds; hands.
        {"it moves edge on", -2 * std::min(doubt(is.broadside, 0.55F, 0.3F), thick)},              // Wasp; feet.
        {"it points up or down", is_whole ? 0 : -2 * doubt(std::abs(is.hanging), 0.5F, 0.85F)},    // Butterfly; grass.
        {"it swings beside its twin, not toward it", is.twin ? -1.5F * doubt(is.opening, 0.5F, 0.1F) : 0}, // A gallop.
        {"its tip does not go far", -1.5F * doubt(is.sweep, 0.25F, 0.05F)},     // Songbird; piranha.
        {"other limbs move much more", -4 * doubt(is.prominence, 0.6F, 0.15F)}, // Hind wings; shoulder plumes.
    };
}

std::vector<Evidence> rotor_evidence(const Traits& is, const Rhythm& rhythm) {
    const float round = doubt(is.flatness, 0.9F, 0.7F); // A lone blade is a sheet; a swinging arm is not.
    // A turntable takes three seconds or more, and what stands on it is seldom quite centred.
    const float shown_off = std::max(doubt(is.rate, 1, 0.33F), doubt(is.balance, 0.97F, 0.9F));
    return {
        {"it is named as a rotor", name_weight * is.named_rotor},
        {"it is named as some other part", -name_weight * is.named_other},
        {"it is too deep for a rotor", -4 * doubt(is.thickness, 0.25F, 0.7F)},   // A propeller 0.1; a head over 1.
        {"it is a solid disc, with no blades", -3 * doubt(is.rim, 0.6F, 0.95F)}, // A tail fan 0.5; a wheel 1.
        {"it swings about one end", -4 * std::min(doubt(is.balance, 0.85F, 0.5F), round)},
        {"it turns in fits and starts", -3 * doubt(rhythm.steadiness, 0.6F, 0.3F)}, // Eased keys give 0.67.
        {"it is the whole model, turning", -3 * std::min({doubt(is.fraction, 0.9F, 0.99F), round, shown_off})},
    };
}

/// Why a piece has no beat to blur, whatever it is. Empty if it has one.
std::string without_beat(const Piece& piece) {
    // A gliding butterfly rocks its wings through 23 degrees, slowly. A bee may be keyed with only 16, but quickly.
    constexpr float widest_sway = 30, least_flutter = 10, slowest_flutter = 2;
    const Traits& is = piece.traits;
    if (piece.rhythm && piece.rhythm->spins) {
        // Part of a turn can stand for all of it only if there is another blade to take this one's place.
        const bool comes_round = piece.rhythm->turns > 0.9F || is.balance > 0.85F;
        return comes_round ? "" : "it turns aside, and does not come round";
    }
    if (is.stroke < least_flutter || (is.stroke < widest_sway && is.rate < slowest_flutter))
        return fmt::format("it only sways, through {:.0f} degrees", is.stroke);
    // A dying bat's wings end near where they began, but each on its own way.
    if (!piece.rhythm || (!piece.rhythm->repeats && is.twin && is.in_step < 0.5F))
        return "its motion does not repeat";
    return "";
}

} // namespace

Verdict judge(const Piece& piece) {
    if (std::string reason = without_beat(piece); !reason.empty())
        return {-credit, std::move(reason)};
    const Traits& is = piece.traits;
    std::vector<Evidence> evidence = piece.rhythm->spins ? rotor_evidence(is, *piece.rhythm) : wing_evidence(is);
    float score = credit;
    for (const Evidence& item : evidence)
        score += item.weight;

    constexpr float least_told = 0.75F;
    constexpr std::size_t most_told = 3;
    const float side = score > 0 ? 1 : -1;
    std::ranges::stable_sort(evidence, std::greater(), [&](const Evidence& item) { return side * item.weight; });
    std::vector<std::string> reasons;
    if (score > 0)
        reasons.push_back(piece.rhythm->spins ? "it spins like a rotor"
                                              : fmt::format("it beats like a wing, through {:.0f} degrees", is.stroke));
    for (const Evidence& item : evidence)
        if (reasons.empty() || (side * item.weight >= least_told && reasons.size() < most_told))
            reasons.emplace_back(item.says);
    if (score > 0 && evidence.back().weight <= -least_told)
        reasons.push_back(fmt::format("but {}", evidence.back().says));
    return {score, fmt::format("{}", fmt::join(reasons, "; "))};
}

} // namespace wingbeat
