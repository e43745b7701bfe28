#include "baker/blur/cards/card_sheet.h"

#include <algorithm>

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
        shape.points[i].fade *= static_cast<float>(glm::smoothstep(0.2, 0.7, glm::length(sums[i]) / areas[i]));
    if (volume < 0)
        reverse_winding(indices);
    std::vector<glm::vec3> normals;
    normals.reserve(sums.size());
    for (const glm::dvec3& sum : sums)
        normals.emplace_back(glm::length(sum) > 1e-30 ? glm::normalize(volume < 0 ? -sum : sum) : glm::dvec3(0, 0, 1));
    return normals;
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

void add_texels(CardSheet& sheet, const CardShape& shape, const std::vector<glm::vec3>& normals, int height) {
    const glm::ivec2 last(shape.columns() - 1, shape.rows - 1);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < sheet.width; ++x) {
            const glm::vec2 uv = glm::vec2(x, y) / glm::vec2(sheet.width - 1, height - 1);
            const glm::ivec2 cell = glm::min(glm::ivec2(uv * glm::vec2(last)), last - 1);
            const glm::vec2 fraction = uv * glm::vec2(last) - glm::vec2(cell);
            // On the same two triangles as the mesh, so that a texel is where it is drawn.
            const auto blend = [&](auto value) {
                const int at = cell.x * shape.rows + cell.y;
                const int between = fraction.x >= fraction.y ? at + shape.rows : at + 1;
                const float high = std::max(fraction.x, fraction.y), low = std::min(fraction.x, fraction.y);
                return (1 - high) * value(at) + (high - low) * value(between) + low * value(at + shape.rows + 1);
            };
            sheet.texels.push_back({blend([&](int i) { return shape.points[i].position; }),
                                    blend([&](int i) { return shape.points[i].fade; }),
                                    glm::normalize(blend([&](int i) { return normals[i]; }) + 1e-9F),
                                    shape.closed ? 0.0F : 1.0F,
                                    blend([&](int i) { return shape.points[i].wing_normal; }),
                                    blend([&](int i) { return shape.points[i].phase; }), shape.soft ? 1.0F : 0.0F});
        }
    for (int y = 1; y <= height; ++y)
        trace_row(std::span(sheet.texels).last(static_cast<std::size_t>(y) * sheet.width).first(sheet.width));
}

void add_to_mesh(Geometry& mesh, const CardShape& shape, const std::vector<glm::vec3>& normals,
                 const std::vector<std::uint32_t>& indices, glm::vec2 rows) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int i = 0; i < static_cast<int>(shape.points.size()); ++i) {
        mesh.positions.push_back(shape.points[i].position);
        mesh.normals.push_back(normals[i]);
        mesh.uv_sets[0].push_back(glm::vec2(i / shape.rows, i % shape.rows) /
                                  glm::vec2(shape.columns() - 1, shape.rows - 1));
        mesh.uv_sets[1].push_back(rows);
    }
    std::vector<std::uint32_t> both = indices;
    if (!shape.closed) {
        reverse_winding(both);
        both.insert(both.end(), indices.begin(), indices.end());
    }
    for (const std::uint32_t index : both)
        mesh.indices.push_back(first + index);
}

} // namespace

CardSheet lay_out_cards(const std::vector<CardShape>& shapes, std::size_t most_texels, glm::ivec2 largest) {
    // A tube goes out and back, so it gets twice a card's rows.
    const double fractions = 1.5 * static_cast<double>(shapes.size());
    constexpr double aspect = 3;
    const int card_rows =
        std::max(static_cast<int>(
                     std::min(std::sqrt(static_cast<double>(most_texels) / fractions / aspect), largest.y / fractions)),
                 4);
    CardSheet sheet{.height = card_rows * static_cast<int>(fractions)};
    sheet.width = std::max(std::min(static_cast<int>(most_texels) / sheet.height, largest.x) / 2 * 2, 4);
    sheet.mesh.uv_sets.resize(2);
    for (CardShape shape : shapes) {
        std::vector<std::uint32_t> indices = grid_triangles(shape);
        const std::vector<glm::vec3> normals = face_outward(shape, indices);
        const int height = shape.closed ? 2 * card_rows : card_rows;
        const auto first_row = static_cast<int>(sheet.texels.size()) / sheet.width;
        add_to_mesh(sheet.mesh, shape, normals, indices,
                    glm::vec2(first_row + 0.5, height - 1) / static_cast<float>(sheet.height));
        add_texels(sheet, shape, normals, height);
    }
    return sheet;
}

} // namespace wingbeat
