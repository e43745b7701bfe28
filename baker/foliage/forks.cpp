// The merge tree of the distance from the base, pruned by persistence. Points are taken from the farthest inward: each
// tip starts a shoot, and where two shoots meet one goes on and the other ends.

#include "baker/foliage/forks.h"

#include "base/disjoint_sets.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

struct Shoot {
    PlantLimb limb;
    PointIds points;   ///< From the tip inward.
    bool bump = false; ///< It is only a part of its parent's surface.
};

/// A bump is broader than it is long, or short beside the girth of what it grows on.
bool is_bump(const PlantLimb& limb, const PlantLimb& parent) {
    return limb.length() <= 0.5F * limb.girth() || limb.length() < 0.25F * parent.girth();
}

glm::vec3 unit_or_zero(glm::vec3 vector) {
    return vector / std::max(glm::length(vector), 1e-30F);
}

struct Grower {
    const Patch& patch;
    const Paths& paths;
    std::vector<Shoot> shoots;
    std::vector<int> shoot_of = std::vector(patch.points.size(), -1);
    DisjointSets joined = DisjointSets(patch.points.size());

    glm::vec3 way_in(std::uint32_t fork, float reach) const {
        std::uint32_t point = fork;
        while (paths.previous[point] != point && paths.distances[fork] - paths.distances[point] < reach)
            point = paths.previous[point];
        return unit_or_zero(patch.points[fork] - patch.points[point]);
    }

    glm::vec3 way_out(const Shoot& shoot, std::uint32_t fork, float reach) const {
        glm::vec3 sum(0);
        for (auto point = shoot.points.rbegin(); point != shoot.points.rend(); ++point) {
            if (paths.distances[*point] > paths.distances[fork] + reach && point - shoot.points.rbegin() >= 3)
                break;
            sum += patch.areas[*point] * (patch.points[*point] - patch.points[fork]);
        }
        return unit_or_zero(sum);
    }

    /// A trunk goes on where it is straight and thick, even if a branch reaches farther.
    bool goes_on(const Shoot& shoot, const Shoot& other, std::uint32_t fork) const {
        const float reach = other.limb.length();
        const float straighter =
            glm::dot(way_in(fork, reach), way_out(shoot, fork, reach) - way_out(other, fork, reach));
        return straighter + 0.15F * std::log(shoot.limb.girth() / other.limb.girth()) > -0.02F;
    }

    int meet(int keeper, int ended, std::uint32_t fork) {
        shoots[keeper].limb.start = shoots[ended].limb.start = paths.distances[fork];
        if (shoots[keeper].limb.end < shoots[ended].limb.end)
            std::swap(keeper, ended);
        if (is_bump(shoots[ended].limb, shoots[keeper].limb)) {
            shoots[ended].bump = true;
            shoots[keeper].limb.area += shoots[ended].limb.area;
        } else if (!goes_on(shoots[keeper], shoots[ended], fork)) {
            std::swap(keeper, ended);
        }
        shoots[ended].limb.parent = keeper;
        shoots[keeper].limb.start = 0;
        joined.join(keeper, ended);
        return keeper;
    }

    void add(std::uint32_t point) {
        int own = -1;
        for (const std::uint32_t neighbour : patch.neighbours(point))
            if (shoot_of[neighbour] >= 0)
                if (const int other = static_cast<int>(joined.find(shoot_of[neighbour])); other != own)
                    own = own < 0 ? other : meet(own, other, point);
        if (own < 0) {
            own = static_cast<int>(shoots.size());
            shoots.push_back({{.end = paths.distances[point], .tip = point}});
        }
        shoot_of[point] = own;
        shoots[own].points.push_back(point);
        shoots[own].limb.area += patch.areas[point];
    }
};

/// The limb of each shoot. Shoots that never met are separate roots, such as blades on one piece of ground.
std::vector<int> keep_limbs(const std::vector<Shoot>& shoots, std::vector<PlantLimb>& limbs) {
    std::vector<int> order;
    std::vector<std::vector<int>> children(shoots.size());
    for (int shoot = 0; shoot < static_cast<int>(shoots.size()); ++shoot)
        (shoots[shoot].limb.parent < 0 ? order : children[shoots[shoot].limb.parent]).push_back(shoot);
    std::vector<int> limb_of(shoots.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const int shoot = order[i];
        order.insert(order.end(), children[shoot].begin(), children[shoot].end());
        PlantLimb limb = shoots[shoot].limb;
        limb.parent = limb.parent < 0 ? -1 : limb_of[limb.parent];
        if (i > 0 && (shoots[shoot].bump || is_bump(limb, limb.parent < 0 ? limb : limbs[limb.parent]))) {
            limb_of[shoot] = std::max(limb.parent, 0);
        } else {
            limb_of[shoot] = static_cast<int>(limbs.size());
            limbs.push_back(limb);
        }
    }
    return limb_of;
}

} // namespace

PatchLimbs split_at_forks(const Patch& patch, const Paths& paths) {
    PointIds inward;
    for (std::uint32_t point = 0; point < patch.points.size(); ++point)
        if (paths.distances[point] > 0)
            inward.push_back(point);
    std::ranges::stable_sort(inward, std::greater(), [&](std::uint32_t point) { return paths.distances[point]; });
    Grower grower{patch, paths};
    for (const std::uint32_t point : inward)
        grower.add(point);

    PatchLimbs limbs{.of_point = std::vector<std::uint32_t>(patch.points.size()), .distances = paths.distances};
    const std::vector<int> limb_of = keep_limbs(grower.shoots, limbs.list);
    if (limbs.list.empty())
        limbs.list.push_back({.area = patch.area});
    for (const std::uint32_t point : inward) {
        limbs.of_point[point] = limb_of[grower.shoot_of[point]];
        for (const std::uint32_t neighbour : patch.neighbours(point))
            if (paths.distances[neighbour] == 0)
                limbs.of_point[neighbour] = limbs.of_point[point];
    }
    return limbs;
}

} // namespace wingbeat
