#pragma once

#include <glm/common.hpp>
#include <glm/ext/vector_int3_sized.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace wingbeat {

/// Points sorted into cubes, for finding those that are near a place.
class PointGrid {
public:
    const float cell;

    PointGrid(std::span<const glm::vec3> points, float cell_size) : cell(cell_size) {
        for (std::uint32_t point = 0; point < points.size(); ++point)
            sorted.emplace_back(key_of(points[point], cell), point);
        std::ranges::sort(sorted);
    }

    /// Cubes that are 2^20 apart share a key.
    static std::int64_t key_of(glm::vec3 place, float cell_size) {
        const glm::i64vec3 at(glm::mod(glm::floor(glm::dvec3(place) / double{cell_size}) + side / 2.0, double{side}));
        return (at.x * side + at.y) * side + at.z;
    }

    /// Visits the points within a cell of `place`, and some beyond. Of a crowd, it takes only an even sample.
    template <typename Visit>
    void visit_near(glm::vec3 place, Visit visit) const {
        constexpr std::ptrdiff_t crowd = 32;
        const std::int64_t middle = key_of(place, cell);
        for (int row = 0; row < 9; ++row) {
            const std::int64_t key = middle + ((row / 3 - 1) * side + row % 3 - 1) * side;
            const auto first = std::ranges::lower_bound(sorted, key - 1, {}, &Entry::first);
            const auto count = std::ranges::upper_bound(first, sorted.end(), key + 1, {}, &Entry::first) - first;
            for (std::ptrdiff_t i = 0; i < count; i += 1 + count / crowd)
                visit(first[i].second);
        }
    }

private:
    using Entry = std::pair<std::int64_t, std::uint32_t>;
    static constexpr std::int64_t side = 1 << 20;
    std::vector<Entry> sorted;
};

} // namespace wingbeat
