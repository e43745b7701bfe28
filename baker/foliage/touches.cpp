#include "baker/foliage/touches.h"

#include "baker/foliage/point_grid.h"
#include "base/parallel.h"

#include <glm/mat3x3.hpp>

#include <cmath>

namespace wingbeat {
namespace {

constexpr float most_sites = 400'000;
constexpr std::size_t most_neighbours = 3;
constexpr float widest_gap = 1.3F;

/// One in each cube that the patch passes through.
std::vector<Site> sites_on(const Patch& patch, std::uint32_t index, float cell) {
    std::vector<std::pair<std::int64_t, Site>> found;
    for (glm::uvec3 corners : patch.triangles) {
        const auto span = [&](int a, int b) {
            return glm::distance(patch.points[corners[a]], patch.points[corners[b]]);
        };
        // Rows run from the shortest edge to the opposite corner, so that a sliver takes few.
        while (span(1, 2) > std::min(span(0, 1), span(0, 2)))
            corners = {corners.y, corners.z, corners.x};
        const auto steps = [&](float length) { return static_cast<int>(std::min(1.5F * length / cell, 2000.0F)) + 1; };
        const glm::mat3 points(patch.points[corners.x], patch.points[corners.y], patch.points[corners.z]);
        for (int row = 0, rows = steps(std::max(span(0, 1), span(0, 2))); row < rows; ++row) {
            const float out = (static_cast<float>(row) + 0.5F) / static_cast<float>(rows);
            for (int column = 0, columns = steps(out * span(1, 2)); column < columns; ++column) {
                const float across = (static_cast<float>(column) + 0.5F) / static_cast<float>(columns);
                const glm::vec3 weights(1 - out, out * across, out * (1 - across)), place = points * weights;
                if (const std::int64_t key = PointGrid::key_of(place, cell); found.empty() || found.back().first != key)
                    found.push_back({key, {place, index, corners, weights}});
            }
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& entry) { return entry.first; });
    std::vector<Site> sites;
    for (std::size_t i = 0; i < found.size(); ++i)
        if (i == 0 || found[i].first != found[i - 1].first)
            sites.push_back(found[i].second);
    return sites;
}

} // namespace

Touches find_touches(std::span<const Patch> patches, float height) {
    float area = 0;
    for (const Patch& patch : patches)
        area += patch.area;
    const float unit = std::max(0.01F * height, std::sqrt(area / most_sites));
    std::vector<std::vector<Site>> of_patch(patches.size());
    parallel_for(patches.size(), 1,
                 [&](std::size_t i) { of_patch[i] = sites_on(patches[i], static_cast<std::uint32_t>(i), unit); });
    Touches touches;
    std::vector<glm::vec3> places;
    for (const std::vector<Site>& sites : of_patch)
        for (const Site& site : sites)
            places.push_back(touches.sites.emplace_back(site).place);

    const PointGrid grid(places, widest_gap * unit);
    std::vector<Touch> slots(most_neighbours * places.size(), {.gap = widest_gap});
    parallel_for(places.size(), 1024, [&](std::size_t site) {
        const std::span own = std::span(slots).subspan(most_neighbours * site, most_neighbours);
        grid.visit_near(places[site], [&](std::uint32_t other) {
            const std::uint32_t patch = touches.sites[other].patch;
            if (patch == touches.sites[site].patch)
                return;
            const auto same = std::ranges::find_if(own, [&](const Touch& touch) {
                return touch.gap < widest_gap && touches.sites[touch.b].patch == patch;
            });
            Touch& worst = same == own.end() ? *std::ranges::max_element(own, {}, &Touch::gap) : *same;
            if (const float gap = glm::distance(places[site], places[other]) / unit; gap < worst.gap)
                worst = {static_cast<std::uint32_t>(site), other, gap};
        });
        std::ranges::sort(own, {}, &Touch::gap);
    });
    std::ranges::copy_if(slots, std::back_inserter(touches.list), [](const Touch& t) { return t.gap < widest_gap; });
    return touches;
}

} // namespace wingbeat
