#include "baker/blur/cards/card_fragments.h"

#include "base/parallel.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::uint32_t view_pixels = view_side * view_side;

/// A ray meets no more of one side than this, however the cards are folded, and a kernel's loops stay bounded.
constexpr std::uint32_t most_fragments = 1024;

struct Met {
    std::uint32_t list = 0; ///< Twice the pixel, and 1 more from behind.
    glm::vec4 fragment;
};

/// Calls `visit(pixel, weights)` for each pixel centre in a triangle.
template <typename Visit>
void scan_triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, Visit visit) {
    constexpr float side = view_side;
    const glm::ivec2 first(glm::clamp(glm::min(a, glm::min(b, c)) + 0.4999F, 0.0F, side));
    const glm::ivec2 end(glm::clamp(glm::max(a, glm::max(b, c)) + 0.5F, 0.0F, side));
    if (first.x >= end.x || first.y >= end.y)
        return;
    const float area = (a.x - c.x) * (b.y - c.y) - (a.y - c.y) * (b.x - c.x);
    if (!(std::abs(area) > 1e-9F))
        return;
    const glm::vec2 u = (a - c) / area, v = (b - c) / area;
    for (int y = first.y; y < end.y; ++y)
        for (int x = first.x; x < end.x; ++x) {
            const glm::vec2 to = glm::vec2(x, y) + 0.5F - c;
            const float of_a = to.x * v.y - to.y * v.x, of_b = u.x * to.y - u.y * to.x;
            if (std::min({of_a, of_b, 1 - of_a - of_b}) >= 0)
                visit(y * view_side + x, glm::vec3(of_a, of_b, 1 - of_a - of_b));
        }
}

std::vector<Met> draw_view(const CardSheet& sheet, const std::vector<glm::vec2>& places,
                           const std::vector<glm::vec3>& areas, const FitView& view) {
    const Geometry& mesh = sheet.mesh;
    std::vector<glm::vec2> projected(mesh.positions.size());
    std::ranges::transform(mesh.positions, projected.begin(), [&](glm::vec3 point) {
        return glm::vec2(glm::dot(view.across, glm::vec4(point, 1)), glm::dot(view.down, glm::vec4(point, 1)));
    });
    const glm::vec3 direction(view.direction);
    std::vector<Met> met;
    met.reserve(8 * view_pixels);
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        const std::uint32_t* corners = &mesh.indices[3 * triangle];
        const std::uint32_t a = corners[0], b = corners[1], c = corners[2];
        const std::uint32_t behind = glm::dot(areas[triangle], direction) > 0;
        const int layer = (triangle >= sheet.layer_ends[0]) + (triangle >= sheet.layer_ends[1]);
        scan_triangle(projected[a], projected[b], projected[c], [&](std::uint32_t pixel, glm::vec3 weights) {
            const glm::vec3 normal = glm::mat3(mesh.normals[a], mesh.normals[b], mesh.normals[c]) * weights + 1e-9F;
            met.push_back({2 * pixel + behind,
                           {glm::mat3x2(places[a], places[b], places[c]) * weights,
                            glm::dot(glm::normalize(normal), direction), layer}});
        });
    }
    return met;
}

/// Of one view, with its covered pixels first, and `starts` holding only their count.
CardFragments sort_by_pixel(const std::vector<Met>& met) {
    std::vector<std::uint32_t> counts(std::size_t{2} * view_pixels), next(counts.size());
    for (const Met& one : met)
        counts[one.list] = std::min(counts[one.list] + 1, most_fragments);
    std::exclusive_scan(counts.begin(), counts.end(), next.begin(), 0U);
    CardFragments view{.fragments = std::vector<glm::vec4>(next.back() + counts.back())};
    std::vector<glm::vec4> uncovered;
    for (std::size_t pixel = 0; pixel < view_pixels; ++pixel)
        (counts[2 * pixel] + counts[2 * pixel + 1] > 0 ? view.pixels : uncovered)
            .emplace_back(pixel, next[2 * pixel], counts[2 * pixel], counts[2 * pixel + 1]);
    for (const Met& one : met)
        if (counts[one.list] > 0) {
            --counts[one.list];
            view.fragments[next[one.list]++] = one.fragment;
        }
    std::ranges::stable_sort(view.pixels, {}, [](glm::vec4 pixel) { return pixel.z * most_fragments + pixel.w; });
    view.starts = {static_cast<std::uint32_t>(view.pixels.size())};
    view.pixels.insert(view.pixels.end(), uncovered.begin(), uncovered.end());
    return view;
}

} // namespace

CardFragments find_card_fragments(const CardSheet& sheet, std::span<const FitView> cameras) {
    const Geometry& mesh = sheet.mesh;
    const auto width = static_cast<float>(sheet.width);
    std::vector<glm::vec2> places(mesh.positions.size());
    std::ranges::transform(mesh.uv_sets[0], mesh.uv_sets[1], places.begin(), [&](glm::vec2 uv, glm::vec2 rows) {
        return glm::vec2((0.5F + uv.x * (width - 1)) / width, rows.x + rows.y * uv.y);
    });
    std::vector<glm::vec3> areas(mesh.indices.size() / 3);
    for (std::size_t triangle = 0; triangle < areas.size(); ++triangle) {
        const auto at = [&](std::size_t corner) { return mesh.positions[mesh.indices[3 * triangle + corner]]; };
        areas[triangle] = glm::cross(at(1) - at(0), at(2) - at(0));
    }
    std::vector<CardFragments> views(cameras.size());
    parallel_for(views.size(), 4, [&](std::size_t view) {
        views[view] = sort_by_pixel(draw_view(sheet, places, areas, cameras[view]));
    });

    CardFragments all;
    all.fragments.reserve(std::transform_reduce(views.begin(), views.end(), std::size_t{0}, std::plus(),
                                                [](const CardFragments& view) { return view.fragments.size(); }));
    all.pixels.reserve(views.size() * view_pixels);
    std::vector<glm::vec4> uncovered;
    for (std::size_t index = 0; index < views.size(); ++index) {
        const CardFragments view = std::move(views[index]);
        all.starts.push_back(static_cast<std::uint32_t>(all.pixels.size()));
        const glm::vec4 firsts(index * view_pixels, all.fragments.size(), 0, 0);
        for (std::size_t i = 0; i < view_pixels; ++i)
            (i < view.starts[0] ? all.pixels : uncovered).push_back(view.pixels[i] + firsts);
        all.fragments.insert(all.fragments.end(), view.fragments.begin(), view.fragments.end());
    }
    all.starts.push_back(static_cast<std::uint32_t>(all.pixels.size()));
    all.pixels.insert(all.pixels.end(), uncovered.begin(), uncovered.end());
    return all;
}

} // namespace wingbeat
