#include "baker/blur/volume/resolve.h"

#include "formats/blur_layout.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

using Sums = std::array<glm::vec4, 5>;
constexpr std::size_t facings = 0, phasors = 2, colours = 3;

/// Lets each cell take a little from its neighbours. Empty cells beside the wing's path are filtered with it, so they
/// must hold much the same.
void bleed(std::vector<Sums>& cells, glm::ivec3 size) {
    constexpr float leak = 0.005F;
    const glm::ivec3 strides(1, size.x, size.x * size.y);
    for (int pass = 0; pass < 24; ++pass) {
        const int axis = pass % 3;
        const std::vector<Sums> before = cells;
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const int at = cell_at(size, index)[axis];
            const Sums& low = before[at > 0 ? index - strides[axis] : index];
            const Sums& high = before[at + 1 < size[axis] ? index + strides[axis] : index];
            for (std::size_t i = 0; i < low.size(); ++i)
                cells[index][i] += leak * (low[i] + high[i] - 2.0F * before[index][i]);
        }
    }
}

float phase_of(glm::vec2 phasor) {
    return std::atan2(phasor.y, phasor.x) / glm::two_pi<float>();
}

CoarseCell means_of(const Sums& sums, float first_phase) {
    CoarseCell cell{};
    for (int stroke = 0; stroke < 2; ++stroke) {
        const glm::vec4 facing = sums[facings + stroke], colour = sums[colours + stroke];
        // A ball's normals, all turned to one side, still average to a half.
        const glm::vec3 mean = glm::vec3(facing) / (facing.w + 1e-30F);
        const float phase = phase_of({sums[phasors][2 * stroke], sums[phasors][2 * stroke + 1]});
        cell.strokes[stroke] = {mean * glm::length(mean), glm::fract(phase - first_phase + (stroke == 0 ? 0.5F : 0))};
        cell.colours[stroke] = {glm::vec3(colour) / (colour.w + 1e-30F), facing.w};
        if (facing.w < 1e-25F)
            cell.strokes[stroke].w = 0.5F;
    }
    return cell;
}

/// wb_volume_cover() on average over all directions. For any surface that must come to a half of its area.
float mean_cover(glm::vec3 upper) {
    return std::hypot(glm::length(upper) / 2, 0.6F * (1 - glm::length(upper)));
}

} // namespace

Density resolve_sums(const BlurVolume& volume, std::span<const glm::ivec2> areas, std::span<const CoarseSums> sums) {
    const glm::ivec3 coarse = volume.voxels / 2;
    std::vector<Sums> cells;
    glm::dvec2 first_stroke(0);
    for (const CoarseSums& cell : sums) {
        // A sheet shows from behind too, unless the wing has another skin there.
        constexpr float behind = 0.15F;
        const glm::vec4 upper(cell.colours[0]), lower(cell.colours[1]);
        cells.push_back(
            {cell.facings[0], cell.facings[1], cell.phasors, upper + behind * lower, lower + behind * upper});
        first_stroke += glm::dvec2(cell.phasors.x, cell.phasors.y) - glm::dvec2(cell.phasors.z, cell.phasors.w);
    }
    bleed(cells, coarse);
    // Both constants are rounded now, as all else is stored against them.
    const float first_phase = std::round(255 * glm::fract(phase_of(first_stroke))) / 255;
    Density density{volume};
    for (const Sums& cell : cells)
        density.coarse.push_back(means_of(cell, first_phase));

    // Area per volume, times the box's diagonal.
    const float per_diagonal = volume.box.diagonal() / volume.box.size().z * static_cast<float>(volume.voxels.z);
    std::vector<float> filled = {1e-9F};
    for (std::size_t index = 0; index < areas.size(); ++index) {
        const glm::ivec3 at = cell_at(volume.voxels, index) / 2;
        const CoarseCell& cell = density.coarse[(static_cast<std::size_t>(at.z) * coarse.y + at.y) * coarse.x + at.x];
        const glm::vec2 amount = glm::vec2(areas[index]) * (0.5F * per_diagonal / fixed_point_one) /
                                 glm::vec2(mean_cover(cell.strokes[0]), mean_cover(cell.strokes[1]));
        density.amounts.push_back(amount);
        if (amount != glm::vec2(0))
            filled.push_back(amount.x + amount.y);
    }
    // The densest few voxels are at the roots, where a ray is always covered anyway. The rest get room to grow.
    const auto dense = filled.end() - 1 - static_cast<std::ptrdiff_t>(filled.size() / 500);
    std::nth_element(filled.begin(), dense, filled.end());
    const float scale = std::clamp(std::ceil(255 * (std::log2(2 * *dense) + 4) / 16), 1.0F, 255.0F) / 255;
    for (glm::vec2& amount : density.amounts)
        amount /= std::max(std::exp2(16 * scale - 4), amount.x + amount.y);
    density.constants = {scale, first_phase};
    return density;
}

} // namespace wingbeat
