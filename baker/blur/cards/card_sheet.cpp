#include "baker/blur/cards/card_sheet.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

std::vector<std::uint32_t> grid_triangles(const CardShape& shape) {
    const auto rows = static_cast<std::uint32_t>(shape.rows);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t at = 0; at + rows < shape.points.size(); ++at)
        if (at % rows != rows - 1)
            indices.insert(indices.end(), {at, at + rows, at + rows + 1, at, at + rows + 1, at + 1});
    return indices;
}

void reverse_winding(std::vector<std::uint32_t>& indices) {
    std::reverse(indices.begin(), indices.end());
}

/// Winds a closed shape's triangles to face out, and returns its points' normals. Where its triangles crumple, their
/// edges would show as shards, so it fades.
std::vector<glm::vec3> face_outward(CardShape& shape, std::vector<std::uint32_t>& indices) {
    std::vector<glm::dvec3> sums(shape.points.size(), glm::dvec3(0));
    std::vector<double> areas(shape.points.size(), 1e-30);
    double volume = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](int k) {
            return glm::dvec3(shape.points[indices[i + k]].position - shape.points[0].position);
        };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
        const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (int k = 0; k < 3; ++k) {
            sums[indices[i + k]] += normal;
            areas[indices[i + k]] += glm::length(normal);
        }
    }
    for (std::size_t i = 0; i < sums.size() && shape.soft; ++i)
        shape.points[i].fade *= static_cast<float>(glm::smoothstep(0.4, 0.9, glm::length(sums[i]) / areas[i]));
    if (volume < 0)
        reverse_winding(indices);
    std::vector<glm::vec3> normals;
    normals.reserve(sums.size());
    for (const glm::dvec3& sum : sums)
        normals.emplace_back(glm::length(sum) > 1e-30 ? glm::normalize(volume < 0 ? -sum : sum) : glm::dvec3(0, 0, 1));
    return normals;
}

/// A wing's second tube shows its far wall. With the first's near wall and the card between, a ray then meets the cards
/// at three depths, and the fit can put each part of the blur near where it is.
bool is_inside_out(const CardShape& shape, float u) {
    return shape.closed && shape.soft && u > 0.5F;
}

/// Where a shape's columns lie along U, and its rows along V.
struct Spacing {
    std::vector<float> u, v;
};

/// From 0 to 1, in steps that follow the gaps. Each step has some room, as a thin edge may fill a view from the side.
std::vector<float> spaced_by(std::span<const float> gaps) {
    const float least = 0.3F * std::accumulate(gaps.begin(), gaps.end(), 1e-20F) / static_cast<float>(gaps.size());
    std::vector<float> places = {0};
    for (const float gap : gaps)
        places.push_back(places.back() + gap + least);
    for (float& place : places)
        place /= places.back();
    return places;
}

/// Texels of about equal size. The second stroke starts at a U of one half.
Spacing space_evenly(const CardShape& shape, int width) {
    std::vector<float> along(shape.columns() - 1), across(shape.rows - 1);
    for (int at = 0; at < static_cast<int>(shape.points.size()); ++at) {
        const auto gap = [&](int step) {
            return glm::distance(shape.points[at].position, shape.points[at + step].position);
        };
        if (at / shape.rows + 1 < shape.columns())
            along[at / shape.rows] += gap(shape.rows);
        if (at % shape.rows + 1 < shape.rows)
            across[at % shape.rows] += gap(1);
    }
    if (!shape.soft)
        return {spaced_by(along), spaced_by(across)};
    // A tube's two sides get the same rows, so that they can be matched where they meet.
    for (std::size_t row = 0; shape.closed && row < across.size() / 2; ++row)
        across[row] = across[across.size() - 1 - row] += across[row];
    Spacing spacing{spaced_by(std::span(along).first(along.size() / 2)), spaced_by(across)};
    const std::vector<float> second = spaced_by(std::span(along).last(along.size() / 2));
    // The card runs on, but the two tubes must not be filtered with each other, so each ends on its own texel.
    const float stroke = shape.closed ? 0.5F - 0.5F / static_cast<float>(width - 1) : 0.5F;
    if (!shape.closed)
        spacing.u.pop_back();
    for (float& u : spacing.u)
        u *= stroke;
    for (const float u : second)
        spacing.u.push_back(1 - stroke + stroke * u);
    return spacing;
}

/// The inverse of a spacing: a number of gaps, and a fraction of the next.
float gaps_to(const std::vector<float>& places, float place) {
    const auto next = std::upper_bound(places.begin() + 1, places.end() - 1, place);
    return static_cast<float>(next - places.begin() - 1) + (place - next[-1]) / (next[0] - next[-1]);
}

/// Fills in what is measured along a row.
void trace_row(std::span<CardTexel> row) {
    const auto count = static_cast<float>(row.size());
    float longitude = 0, mean_longitude = 0, first_phase = 0;
    for (CardTexel& texel : row) {
        texel.wing_normal = glm::normalize(texel.wing_normal + 1e-9F);
        const float own = std::atan2(-texel.wing_normal.x, texel.wing_normal.y) / glm::two_pi<float>();
        texel.longitude = longitude = own - std::round(own - longitude);
        mean_longitude += longitude / count;
        first_phase += (texel.phase - static_cast<float>(&texel - row.data()) / (count - 1)) / count;
    }
    for (CardTexel& texel : row) {
        texel.longitude -= std::round(mean_longitude);
        texel.first_phase = glm::fract(first_phase);
    }
}

void add_texels(CardSheet& sheet, const CardShape& shape, const std::vector<glm::vec3>& normals, const Spacing& spacing,
                int height) {
    const auto first_row = static_cast<int>(sheet.texels.size()) / sheet.width;
    const glm::ivec2 last(shape.columns() - 1, shape.rows - 1);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < sheet.width; ++x) {
            const glm::vec2 uv = glm::vec2(x, y) / glm::vec2(sheet.width - 1, height - 1);
            const glm::vec2 on_grid(gaps_to(spacing.u, uv.x), gaps_to(spacing.v, uv.y));
            const glm::ivec2 cell = glm::min(glm::ivec2(on_grid), last - 1);
            const glm::vec2 fraction = on_grid - glm::vec2(cell);
            // On the same two triangles as the mesh, so that a texel is where it is drawn.
            const auto blend = [&](auto value) {
                const int at = cell.x * shape.rows + cell.y;
                const int between = fraction.x >= fraction.y ? at + shape.rows : at + 1;
                const float high = std::max(fraction.x, fraction.y), low = std::min(fraction.x, fraction.y);
                return (1 - high) * value(at) + (high - low) * value(between) + low * value(at + shape.rows + 1);
            };
            sheet.texels.push_back({blend([&](int i) { return shape.points[i].position; }),
                                    blend([&](int i) { return shape.points[i].fade; }),
                                    glm::normalize(blend([&](int i) { return normals[i]; }) + 1e-9F) *
                                        (is_inside_out(shape, uv.x) ? -1.0F : 1.0F),
                                    shape.closed ? 0.0F : 1.0F,
                                    blend([&](int i) { return shape.points[i].wing_normal; }),
                                    blend([&](int i) { return shape.points[i].phase; }), shape.soft ? 1.0F : 0.0F});
            sheet.texels.back().twin_row =
                static_cast<float>(first_row + (shape.closed && shape.soft ? height - 1 - y : y));
        }
    for (int y = 1; y <= height; ++y)
        trace_row(std::span(sheet.texels).last(static_cast<std::size_t>(y) * sheet.width).first(sheet.width));
}

/// The indices of the far walls, of the cards and of the near walls.
using Layers = std::array<std::vector<std::uint32_t>, 3>;

void add_to_mesh(Geometry& mesh, Layers& layers, const CardShape& shape, const std::vector<glm::vec3>& normals,
                 const std::vector<std::uint32_t>& indices, const Spacing& spacing, glm::vec2 rows) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int i = 0; i < static_cast<int>(shape.points.size()); ++i) {
        mesh.positions.push_back(shape.points[i].position);
        mesh.normals.push_back(normals[i]);
        mesh.uv_sets[0].emplace_back(spacing.u[i / shape.rows], spacing.v[i % shape.rows]);
        mesh.uv_sets[1].push_back(rows);
    }
    for (auto corners = indices.begin(); corners != indices.end(); corners += 3) {
        const std::uint32_t a = first + corners[0], b = first + corners[1], c = first + corners[2];
        std::vector<std::uint32_t>& layer =
            layers[!shape.closed ? 1 : (is_inside_out(shape, mesh.uv_sets[0][std::max({a, b, c})].x) ? 0 : 2)];
        if (&layer != &layers[0])
            layer.insert(layer.end(), {a, b, c});
        if (&layer != &layers[2])
            layer.insert(layer.end(), {c, b, a});
    }
}

} // namespace

CardSheet lay_out_cards(const std::vector<CardShape>& shapes, std::size_t most_texels, glm::ivec2 largest) {
    // A tube goes out and back, so it gets twice a card's rows.
    const double bands = std::accumulate(shapes.begin(), shapes.end(), 0,
                                         [](int sum, const CardShape& shape) { return sum + (shape.closed ? 2 : 1); });
    constexpr double aspect = 3; // Columns to a row: a stroke there and back is longer than the wing.
    int card_rows = std::max(
        static_cast<int>(std::min(std::sqrt(static_cast<double>(most_texels) / bands / aspect), largest.y / bands)), 4);
    // The width is a multiple of four, and the rows take up what that leaves.
    const int width = std::max(
        std::min(static_cast<int>(most_texels) / (card_rows * static_cast<int>(bands)) + 2, largest.x) / 4 * 4, 8);
    card_rows = std::max(std::min(static_cast<int>(most_texels) / width, largest.y) / static_cast<int>(bands), 4);
    CardSheet sheet{.width = width, .height = card_rows * static_cast<int>(bands)};
    sheet.mesh.uv_sets.resize(2);
    Layers layers;
    for (CardShape shape : shapes) {
        std::vector<std::uint32_t> indices = grid_triangles(shape);
        const std::vector<glm::vec3> normals = face_outward(shape, indices);
        const Spacing spacing = space_evenly(shape, sheet.width);
        const int height = shape.closed ? 2 * card_rows : card_rows;
        const auto first_row = static_cast<int>(sheet.texels.size()) / sheet.width;
        add_to_mesh(sheet.mesh, layers, shape, normals, indices, spacing,
                    glm::vec2(first_row + 0.5, height - 1) / static_cast<float>(sheet.height));
        add_texels(sheet, shape, normals, spacing, height);
    }
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        sheet.mesh.indices.insert(sheet.mesh.indices.end(), layers[layer].begin(), layers[layer].end());
        sheet.layer_ends[layer] = static_cast<std::uint32_t>(sheet.mesh.indices.size() / 3);
    }
    return sheet;
}

} // namespace wingbeat
