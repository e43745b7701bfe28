#include "baker/blur/find/riders.h"

#include <algorithm>

namespace wingbeat {
namespace {

// Both as fractions of the host's own motion, set by the macaw's coverts, which must ride, and the bat's ears, which
// must not.
constexpr float farthest_seat = 0.35F; ///< From a point of the host, over the wing's length.
constexpr float loosest_seat = 0.45F;  ///< How much that offset may change, over the point's sweep.

bool follows(const Trail& path, const Piece& host, float wing_length) {
    return std::ranges::any_of(host.corners, [&](const Trail& seat) {
        Trail offsets(path.size());
        for (std::size_t pose = 0; pose < path.size(); ++pose)
            if (offsets[pose] = path[pose] - seat[pose]; glm::length(offsets[pose]) > farthest_seat * wing_length)
                return false;
        return glm::length(longest_chord(offsets)) < loosest_seat * glm::length(longest_chord(seat));
    });
}

bool rides_on(const std::vector<Pose>& poses, const Piece& guest, const Piece& host, const Piece& leader) {
    const auto seen = [&](const Trail& trail) { return reframed(poses, trail, guest.limb.parent, host.limb.parent); };
    // A wing of loose feathers is as long as its stroke is wide, whatever the length of one feather.
    const float length = std::max(leader.length, leader.sweep / 2);
    const Trail centre = seen(guest.centre);
    return glm::distance(centre[0], host.centre[0]) < 2 * length && follows(centre, host, length) &&
           follows(seen(guest.corners[guest.base]), host, length);
}

} // namespace

std::vector<std::vector<std::size_t>> gather_riders(const Pieces& pieces, std::vector<std::size_t> leaders) {
    const std::vector<Piece>& list = pieces.list;
    std::ranges::stable_sort(leaders, std::greater(), [&](std::size_t i) { return list[i].limb.area * list[i].sweep; });
    std::vector<bool> seated(list.size());
    const auto seat = [&](std::size_t index) {
        for (std::size_t other = 0; other < list.size(); ++other)
            if (contains(list[index].limb, list[other].limb) || contains(list[other].limb, list[index].limb))
                seated[other] = true;
    };
    std::vector<std::vector<std::size_t>> wings;
    for (const std::size_t leader : leaders) {
        if (seated[leader])
            continue;
        std::vector<std::size_t> members = {leader};
        seat(leader);
        for (std::size_t next = 0; next < members.size(); ++next)
            for (std::size_t guest = 0; guest < list.size(); ++guest)
                if (!seated[guest] && list[guest].limb.area <= 2 * list[leader].limb.area &&
                    rides_on(pieces.poses, list[guest], list[members[next]], list[leader])) {
                    members.push_back(guest);
                    seat(guest);
                }
        wings.push_back(std::move(members));
    }
    return wings;
}

} // namespace wingbeat
