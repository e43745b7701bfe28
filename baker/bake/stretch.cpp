#include "baker/bake/stretch.h"

#include "baker/foliage/bounds.h"
#include "baker/preview/playback.h"
#include "base/golden.h"

#include <numbers>

namespace wingbeat {
namespace {

/// The storms are a sample, so this leaves room under the 5% that the manual gives.
constexpr float most_stretch = 0.038F;
constexpr int storms = 40;
constexpr std::size_t stations = 3;

/// The middles of each element's foot, waist and tip. W is the number of vertices.
std::vector<glm::vec4> find_stations(const Plant& plant, std::span<const glm::vec4> positions) {
    std::vector<glm::vec4> sums(stations * plant.elements.size(), glm::vec4(0));
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
        if (!plant.still[vertex])
            sums[stations * plant.element_of[vertex] + std::lround(plant.masks[vertex] * (stations - 1))] +=
                positions[vertex];
    for (glm::vec4& sum : sums)
        sum /= glm::vec4(glm::vec3(std::max(sum.w, 1.0F)), 1);
    return sums;
}

/// Beyond what the colours' 8 bits account for, which no reach would cure.
float worst_stretch(gpu::Device& device, const Plant& plant, const Bake& bake) {
    Stage stage = set_stage(device, bake);
    const std::vector<glm::vec4> calm = find_stations(plant, play_wind(stage, bake.clips[0], {.strength = 0}, 0));
    const float rounding = bake.wind->reach.x / 255;
    float worst = 0;
    for (int storm = 0; storm < storms; ++storm) {
        const double angle = 2 * std::numbers::pi * golden_fraction(storm);
        const Weather weather{
            .direction = {std::cos(angle), 0, std::sin(angle)}, .strength = 1, .gustiness = storm % 4 == 0 ? 0.6F : 0};
        const std::vector<glm::vec4> blown =
            find_stations(plant, play_wind(stage, bake.clips[0], weather, 3.7 * storm));
        for (std::size_t to = 0; to < calm.size(); ++to) {
            if (plant.elements[to / stations].level == PlantLevel::leaf || calm[to].w == 0)
                continue;
            for (std::size_t from = to - to % stations; from < to; ++from)
                if (const float length = glm::length(glm::vec3(calm[to] - calm[from]));
                    calm[from].w > 0 && length > 25 * rounding && length > 0.2F * plant.elements[to / stations].length)
                    worst = std::max(worst, std::abs(glm::length(glm::vec3(blown[to] - blown[from])) / length - 1));
        }
    }
    return worst;
}

} // namespace

void limit_stretch(gpu::Device& device, const Plant& plant, Bake& bake) {
    constexpr int rounds = 6;
    Wind& wind = *bake.wind;
    for (int round = 0; round < rounds && wind.elements.x + wind.elements.y > 0; ++round) {
        const float stretch = worst_stretch(device, plant, bake);
        if (stretch <= most_stretch)
            break;
        // The branches' bobbing is most of it, and is missed less than the lean.
        const float cut = 0.95F * most_stretch / stretch, lean_cut = round < 2 ? 1 : cut;
        wind.reach *= glm::vec3(lean_cut, cut, 1);
        wind.bend *= glm::vec4(lean_cut, cut, cut, 1);
    }
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colours;
    Box still;
    for (const BakedMesh& mesh : bake.meshes)
        for (std::size_t vertex = 0; vertex < mesh.geometry.positions.size(); ++vertex) {
            still.add(positions.emplace_back(mesh.geometry.positions[vertex]));
            colours.push_back(mesh.geometry.colour_sets[0][vertex]);
        }
    bake.clips[0].bounds = colour_bounds(colours, positions, wind);
    wind.bounds_scale = bounds_scale(still, bake.clips[0].bounds);
}

} // namespace wingbeat
