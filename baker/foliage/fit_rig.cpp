#include "baker/foliage/fit_rig.h"

#include "baker/foliage/response.h"
#include "baker/foliage/ties.h"

#include <utility>

namespace wingbeat {
namespace {

/// Takes each stand that comes apart one step toward a motion that cannot: from joints to a bend by height, and from
/// that toward a straight lean. Returns whether there was one.
bool simplify_loose_stands(const PlantSurvey& survey, PlantRig& rig, Wind wind, PlantKind kind) {
    // Unlike the turns, a lean opens a joint by all of its bound, and for as long as the wind blows.
    wind.bend.x *= 3;
    const std::vector<Looseness> loose = find_loose(survey, rig, wind);
    bool any = false;
    for (std::size_t index = 0; index < loose.size(); ++index) {
        Stand& stand = rig.stands.list[index];
        if (loose[index].share < 0.01F || stand.straightness >= 1 || (stand.jointed && kind == PlantKind::tree))
            continue;
        if (!std::exchange(stand.jointed, false)) {
            stand.straightness += 0.5F;
            stand.wide = true;
        }
        any = true;
    }
    return any;
}

} // namespace

Wind fit_rig(const PlantSurvey& survey, PlantRig& rig, const WindOptions& options) {
    Wind wind;
    do {
        wind = choose_response(rig, options.kind, survey.model.scale());
        tie_pieces(survey, rig, wind);
    } while (simplify_loose_stands(survey, rig, wind, options.kind));
    adjust_response(wind, options);
    return wind;
}

} // namespace wingbeat
