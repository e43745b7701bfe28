#include "baker/blur/find/limbs.h"
#include "base/box.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

/// Above this fraction of a limb's peak, every bump is more of the same limb, such as the next feather. Below it, a
/// rise is another limb. A morphed parrot's tail meets its wings at 0.1, and its feathers meet each other at 0.6.
constexpr float ridge_level = 0.3F;
constexpr std::uint32_t no_limb = UINT32_MAX;

/// For each vertex, the first that starts and sweeps just as it does: seams and hard edges do not cut a limb.
std::vector<std::uint32_t> weld(const Figure& figure, const std::vector<float>& sweeps) {
    std::vector<glm::vec4> keys(sweeps.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        keys[i] = glm::vec4(figure.positions[i], sweeps[i]) + 0.0F; // Adding 0 turns -0 into 0.
    std::vector<std::uint32_t> welded(keys.size());
    std::vector<std::uint32_t> firsts(
        meshopt_generateVertexRemap(welded.data(), nullptr, keys.size(), keys.data(), keys.size(), sizeof keys[0]));
    for (auto i = static_cast<std::uint32_t>(keys.size()); i-- > 0;)
        firsts[welded[i]] = i;
    for (std::uint32_t& vertex : welded)
        vertex = firsts[vertex];
    return welded;
}

/// Numbers each vertex by the peak from which a flood reaches it first, highest peak first.
std::vector<std::uint32_t> flood(const std::vector<std::vector<std::uint32_t>>& neighbours,
                                 const std::vector<float>& sweeps) {
    std::vector<std::uint32_t> peaks(sweeps.size()), limb_of(sweeps.size(), no_limb);
    std::iota(peaks.begin(), peaks.end(), 0U);
    std::ranges::stable_sort(peaks, std::greater(), [&](std::uint32_t vertex) { return sweeps[vertex]; });
    std::uint32_t count = 0;
    for (const std::uint32_t peak : peaks) {
        if (limb_of[peak] != no_limb || neighbours[peak].empty())
            continue;
        const float ridge = ridge_level * sweeps[peak];
        limb_of[peak] = count++;
        for (std::vector<std::uint32_t> wet = {peak}; !wet.empty();) {
            const std::uint32_t from = wet.back();
            wet.pop_back();
            for (const std::uint32_t to : neighbours[from])
                if (limb_of[to] == no_limb && (sweeps[from] >= ridge || sweeps[to] <= sweeps[from])) {
                    limb_of[to] = limb_of[peak];
                    wet.push_back(to);
                }
        }
    }
    return limb_of;
}

} // namespace

Limbs cut_at_valleys(const Figure& figure, const std::vector<float>& sweeps, const std::vector<bool>& allowed) {
    const std::vector<std::uint32_t> welded = weld(figure, sweeps);
    Limbs limbs;
    std::vector<std::vector<std::uint32_t>> neighbours(sweeps.size());
    for (std::uint32_t triangle = 0; triangle < figure.triangles.size(); ++triangle) {
        if (!allowed[triangle])
            continue;
        limbs.order.push_back(triangle);
        const glm::uvec3 corners = figure.triangles[triangle];
        for (int corner = 0; corner < 3; ++corner)
            for (const int other : {1, 2})
                neighbours[welded[corners[corner]]].push_back(welded[corners[(corner + other) % 3]]);
    }
    const std::vector<std::uint32_t> limb_of_vertex = flood(neighbours, sweeps);
    std::vector<std::uint32_t> limb_of(figure.triangles.size());
    for (const std::uint32_t triangle : limbs.order) {
        const glm::uvec3 corners = figure.triangles[triangle];
        const auto lower = [&](std::uint32_t a, std::uint32_t b) { return sweeps[a] < sweeps[b]; };
        limb_of[triangle] = limb_of_vertex[welded[std::max({corners.x, corners.y, corners.z}, lower)]];
    }
    std::ranges::stable_sort(limbs.order, {}, [&](std::uint32_t triangle) { return limb_of[triangle]; });

    Box all;
    for (const glm::vec3& position : figure.positions)
        all.add(position);
    const auto area = static_cast<float>(std::accumulate(figure.areas.begin(), figure.areas.end(), 0.0));
    for (std::size_t i = 0; i < limbs.order.size(); ++i) {
        if (i == 0 || limb_of[limbs.order[i]] != limb_of[limbs.order[i - 1]])
            limbs.list.push_back({.first = i, .creature_size = all.diagonal(), .creature_area = area});
        limbs.list.back().last = i + 1;
        limbs.list.back().area += figure.areas[limbs.order[i]];
    }
    std::erase_if(limbs.list, [](const Limb& limb) { return limb.area <= 0; });
    return limbs;
}

} // namespace wingbeat
