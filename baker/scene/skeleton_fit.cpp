#include "baker/scene/skeleton_fit.h"

#include "baker/scene/followers.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>

namespace wingbeat {
namespace {

/// The share by which two lengths, or two unit vectors, may differ and be the same one. Exporters round far more
/// finely, and conventions differ far more.
constexpr double rounding = 0.02;

/// A matched child's place from its matched parent, in each file's world.
struct Limb {
    glm::dvec3 own;
    glm::dvec3 theirs;
};

/// By the model's parent node.
using Limbs = std::vector<std::vector<Limb>>;

struct Pairing {
    const Scene& own;
    const Scene& theirs;
    std::span<const int> namesakes;

    const glm::dmat4& their_rest(std::size_t node) const { return theirs.rest.nodes[namesakes[node]]; }
};

bool is_about(double ratio, double wanted) {
    return std::abs(ratio / wanted - 1) < rounding;
}

/// The ratio between two units of length that this is, if any.
std::optional<double> as_unit_ratio(double ratio) {
    for (const double unit : {1.0, 10.0, 100.0, 1000.0, 2.54, 1 / 0.0254, 30.48, 1 / 0.3048})
        for (const double exact : {unit, 1 / unit})
            if (is_about(ratio, exact))
                return exact;
    return std::nullopt;
}

glm::dmat3 axes_of(const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    return {glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])};
}

double apart(const glm::dmat3& a, const glm::dmat3& b) {
    return glm::distance(a[0], b[0]) + glm::distance(a[1], b[1]) + glm::distance(a[2], b[2]);
}

/// A turn that only swaps and flips axes, made exact.
std::optional<glm::dmat3> as_axis_swap(const glm::dmat3& turn) {
    const glm::dmat3 exact(glm::round(turn[0]), glm::round(turn[1]), glm::round(turn[2]));
    return apart(turn, exact) < rounding ? std::optional(exact) : std::nullopt;
}

Limbs list_limbs(const Pairing& pairing) {
    const auto& [own, theirs, namesakes] = pairing;
    Limbs limbs(namesakes.size());
    for (std::size_t node = 0; node < namesakes.size(); ++node) {
        const int parent = own.nodes[node].parent;
        if (parent < 0 || namesakes[node] < 0 || namesakes[parent] < 0 ||
            theirs.nodes[namesakes[node]].parent != namesakes[parent])
            continue;
        const Limb limb{own.rest.nodes[node][3] - own.rest.nodes[parent][3],
                        pairing.their_rest(node)[3] - pairing.their_rest(parent)[3]};
        constexpr double shortest = 1e-5; // Metres. Below it a direction is only the floats' noise.
        if (glm::length(limb.own) > shortest && glm::length(limb.theirs) > shortest)
            limbs[parent].push_back(limb);
    }
    return limbs;
}

/// The node under which most of the matched ones are, itself matched.
std::size_t main_root(const Pairing& pairing) {
    std::vector<std::size_t> carried(pairing.namesakes.size());
    std::size_t root = 0, most = 0;
    for (std::size_t node = carried.size(); node-- > 0;) {
        if (pairing.namesakes[node] >= 0 && ++carried[node] >= most)
            std::tie(root, most) = std::pair(node, carried[node]);
        if (const int parent = pairing.own.nodes[node].parent; parent >= 0)
            carried[parent] += carried[node];
    }
    return root;
}

/// Takes what is above the root in their file to what is above it in the model.
glm::dmat4 change_of_holder(const Pairing& pairing, std::size_t root) {
    const auto holder = [](const Scene& scene, std::size_t node) {
        const int parent = scene.nodes[node].parent;
        if (parent < 0 || size_of(scene.rest.nodes[parent]) == 0)
            return glm::dmat4(1);
        return scene.rest.nodes[parent];
    };
    return holder(pairing.own, root) * glm::inverse(holder(pairing.theirs, pairing.namesakes[root]));
}

/// Their world is the model's, unless the skeleton is of another size there by a unit, or by what its holders differ.
double fit_world_size(const std::vector<Limb>& limbs, double holders) {
    std::vector<double> ratios;
    ratios.reserve(limbs.size());
    for (const Limb& limb : limbs)
        ratios.push_back(glm::length(limb.own) / glm::length(limb.theirs));
    std::ranges::sort(ratios);
    const double ratio = ratios[ratios.size() / 2];
    if (!is_about(ratio, 1) && is_about(ratio, holders))
        return holders;
    // Past ten times, other proportions cannot be the whole cause.
    return as_unit_ratio(ratio).value_or(ratio > 10 ? 100 : ratio < 0.1 ? 0.01 : 1);
}

glm::dmat4 fit_world(const Pairing& pairing, const Limbs& by_parent) {
    const std::size_t root = main_root(pairing);
    if (pairing.namesakes[root] < 0)
        return glm::identity<glm::dmat4>();
    const glm::dmat4 &own_root = pairing.own.rest.nodes[root], &their_root = pairing.their_rest(root);
    const glm::dmat4 change = change_of_holder(pairing, root);

    // The root has the same numbers in both, under other holders: an engine would play it under the model's.
    const glm::dmat4 moved = change * their_root;
    const bool same_numbers = size_of(own_root) > 0 && is_about(size_of(moved), size_of(own_root)) &&
                              apart(axes_of(moved), axes_of(own_root)) < rounding;
    std::vector<Limb> limbs;
    for (const std::vector<Limb>& some : by_parent)
        limbs.insert(limbs.end(), some.begin(), some.end());
    if (limbs.empty())
        return same_numbers ? change : glm::dmat4(1);

    const auto misfit = [&](const glm::dmat3& turn) {
        double sum = 0;
        for (const Limb& limb : limbs)
            sum += glm::distance(glm::normalize(limb.own), turn * glm::normalize(limb.theirs));
        return sum / static_cast<double>(limbs.size());
    };
    const double size = fit_world_size(limbs, size_of(change));
    const double plain = misfit(glm::dmat3(1)), turned = misfit(axes_of(change));
    const bool turns = turned < plain - rounding || (same_numbers && turned < plain + rounding);
    glm::dmat4 world((turns ? axes_of(change) : glm::dmat3(1)) * size);
    // The holder's place counts too, unless the root's own numbers make up for it.
    const auto gap = [&](const glm::dmat4& matrix) { return glm::distance(matrix * their_root[3], own_root[3]); };
    if (is_about(size, size_of(change)) && apart(axes_of(world), axes_of(change)) < rounding &&
        gap(change) < gap(world))
        world[3] = change[3];
    return world;
}

/// What takes a point from one of the model's nodes into its namesake.
struct LocalFit {
    glm::dmat3 axes{1};
    double size = 1;
};

/// One matched node at rest, with both files in the model's world.
struct Evidence {
    glm::dmat3 own_axes;
    glm::dmat3 their_axes;
    double size_ratio;
    std::span<const Limb> limbs;
    LocalFit parent;

    /// The whole difference between the rests: axes, or pose, or both.
    glm::dmat3 turn() const { return glm::inverse(their_axes) * own_axes; }

    bool puts_children_right(const glm::dmat3& axes) const {
        const glm::dmat3 to_theirs = their_axes * axes * glm::inverse(own_axes);
        return std::ranges::all_of(limbs, [&](const Limb& limb) {
            return glm::distance(glm::normalize(to_theirs * limb.own), glm::normalize(limb.theirs)) < rounding;
        });
    }
};

double fit_local_size(const Evidence& node) {
    const auto is_as_long = [](const Limb& limb) { return is_about(glm::length(limb.own), glm::length(limb.theirs)); };
    const bool measured = !node.limbs.empty() && std::ranges::all_of(node.limbs, is_as_long);
    // Any other ratio is the pose's own scale.
    return as_unit_ratio(node.size_ratio).value_or(measured ? node.size_ratio : node.parent.size);
}

struct Allowed {
    bool any_turn; ///< The rests are one pose, so a turn between them is a difference of axes.
    bool any_swap; ///< Formats name their axes differently.
    bool other_up; ///< Exporters from Z-up tools turn an object's own axes for glTF, and not for FBX.
};

/// Empty if no axes put the node's children where the file has them.
std::optional<glm::dmat3> fit_local_axes(const Evidence& node, const Allowed& allowed) {
    const glm::dmat3 same(1), z_up(1, 0, 0, 0, 0, 1, 0, -1, 0), turn = node.turn();
    const bool must_differ = !node.puts_children_right(same);
    std::vector<glm::dmat3> choices = {same, node.parent.axes};
    if (allowed.other_up)
        choices.insert(choices.end(), {z_up, glm::transpose(z_up)});
    if (const auto swap = as_axis_swap(turn); swap && (allowed.any_swap || must_differ))
        choices.push_back(*swap);
    else if (allowed.any_turn && (must_differ || !as_axis_swap(node.parent.axes)))
        choices.push_back(turn);
    std::erase_if(choices, [&](const glm::dmat3& axes) { return !node.puts_children_right(axes); });
    if (choices.empty())
        return std::nullopt;
    return std::ranges::min(choices, {}, [&](const glm::dmat3& axes) { return apart(axes, turn); });
}

} // namespace

SkeletonFit fit_skeleton(const Scene& own, const Scene& theirs, std::span<const int> namesakes, bool formats_differ) {
    const Pairing pairing{own, theirs, namesakes};
    Limbs limbs = list_limbs(pairing);
    SkeletonFit fit{.world = fit_world(pairing, limbs)};
    bool is_same_pose = true;
    for (std::vector<Limb>& some : limbs)
        for (Limb& limb : some) {
            limb.theirs = glm::dmat3(fit.world) * limb.theirs;
            is_same_pose = is_same_pose && glm::distance(limb.own, limb.theirs) < rounding * glm::length(limb.own);
        }
    std::vector<bool> is_object(namesakes.size());
    for (const Mesh& mesh : own.meshes)
        for (int node = static_cast<int>(mesh.node); node >= 0 && !is_object[node]; node = own.nodes[node].parent)
            is_object[node] = true;

    std::vector<LocalFit> locals(namesakes.size());
    int fitting = 0, misfitting = 0;
    for (std::size_t node = 0; node < namesakes.size(); ++node) {
        LocalFit& local = locals[node];
        if (const int parent = own.nodes[node].parent; parent >= 0)
            local = locals[parent];
        const glm::dmat4& rest = own.rest.nodes[node];
        const glm::dmat4 their_rest = namesakes[node] < 0 ? glm::dmat4(0) : fit.world * pairing.their_rest(node);
        if (size_of(rest) > 0 && size_of(their_rest) > 0) {
            const Evidence evidence{axes_of(rest), axes_of(their_rest), size_of(rest) / size_of(their_rest),
                                    limbs[node], local};
            const auto axes =
                fit_local_axes(evidence, {is_same_pose, formats_differ, formats_differ && is_object[node]});
            const glm::dmat3 turn = evidence.turn();
            // A child that the pose has moved hides the axes, and the likelier of the usual two is taken.
            const bool inherits = apart(local.axes, turn) < apart(glm::dmat3(1), turn);
            local = {axes.value_or(inherits ? local.axes : glm::dmat3(1)), fit_local_size(evidence)};
            (axes ? fitting : misfitting) += limbs[node].empty() ? 0 : 1;
        }
        fit.locals.emplace_back(local.axes * local.size);
    }
    // One misfit is usual: the hips, which every clip moves from the root.
    fit.is_same_skeleton = misfitting <= std::max(fitting, 1);
    return fit;
}

} // namespace wingbeat
