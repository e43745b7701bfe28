#include "baker/export/pivot_painter.h"

#include "baker/export/fbx_mesh.h"
#include "baker/export/proxy.h"
#include "base/error.h"
#include "base/image.h"
#include "formats/codes.h"
#include "formats/exr.h"

#include <glm/gtc/packing.hpp>

namespace wingbeat {
namespace {

constexpr std::size_t most_packed_elements = 30720; ///< Past it, a packed index is no finite half.
constexpr float largest_half = 65504;
constexpr float longest_extent = 2048; ///< Centimetres.

void check_plant(const Bake& bake, const Plant& plant, std::vector<std::string>& warnings) {
    if (plant.elements.size() > most_packed_elements)
        fail(Fault::limit,
             "Pivot Painter holds {} elements, and the plant has {}. Leave meshes out with --exclude, put several "
             "leaves on each card, or leave out --export pivot-painter.",
             most_packed_elements, plant.elements.size());
    if (std::ranges::any_of(plant.elements,
                            [](const Element& element) { return 100 * glm::length(element.pivot) > largest_half; }))
        fail(Fault::limit,
             "Pivot Painter holds pivots up to 655 m from the origin. Move the plant there, or check --scale.");
    if (const int levels = std::ranges::max(plant.elements, {}, &Element::depth).depth + 1; levels > 4)
        warnings.push_back(fmt::format("the plant has {} levels, and Unreal's Pivot Painter foliage function plays 4. "
                                       "The export holds them all, for a function of your own.",
                                       levels));
    warn_of_moved_uv_sets(bake, "Pivot Painter", warnings);
}

/// The layout has no masks, so what is still becomes a root of no length, whose index a material can test for.
Plant with_still_element(Plant plant, std::vector<std::string>& warnings) {
    if (std::count(plant.still.begin(), plant.still.end(), true) == 0)
        return plant;
    for (std::size_t vertex = 0; vertex < plant.still.size(); ++vertex)
        if (plant.still[vertex])
            plant.element_of[vertex] = static_cast<std::uint32_t>(plant.elements.size());
    warnings.push_back(
        fmt::format("Pivot Painter cannot hold anything still. What should be is element {}: mask it out "
                    "in the material, or leave it out with --exclude.",
                    plant.elements.size()));
    plant.elements.push_back({.pivot = plant.elements[0].pivot});
    return plant;
}

Frame still_frame(const Bake& bake) {
    Frame frame;
    for (const BakedMesh& mesh : bake.meshes)
        for (std::size_t vertex = 0; vertex < mesh.geometry.positions.size(); ++vertex) {
            frame.positions.push_back(mesh.geometry.positions[vertex]);
            frame.rotations.push_back(frame_rotation(mesh.geometry.normals[vertex], mesh.geometry.tangents[vertex]));
        }
    return frame;
}

} // namespace

std::vector<Attachment> write_pivot_painter(const Bake& bake, const Plant& found, const std::string& name,
                                            std::vector<std::string>& warnings) {
    const Plant plant = with_still_element(found, warnings);
    check_plant(bake, plant, warnings);
    // Sides that are powers of two keep every texel's centre exact in half-precision UVs.
    const int width = width_for(plant.elements.size());
    const auto height = static_cast<int>(std::bit_ceil((plant.elements.size() + width - 1) / width));
    std::vector<glm::vec4> pivots(static_cast<std::size_t>(width) * height, glm::vec4(0));
    Image axes{width, height, Bytes(4 * pivots.size())};
    const Conventions unreal = conventions_of(Engine::unreal);
    for (std::size_t index = 0; index < plant.elements.size(); ++index) {
        const Element& element = plant.elements[index];
        const std::size_t parent = element.parent < 0 ? index : element.parent;
        pivots[index] = {unreal.units * (unreal.axes * element.pivot),
                         glm::unpackHalf1x16(static_cast<std::uint16_t>(parent + 1024))};
        const glm::vec4 axis(0.5F + 0.5F * (unreal.axes * element.axis),
                             std::clamp(unreal.units * element.length, 8.0F, longest_extent) / longest_extent);
        for (int channel = 0; channel < 4; ++channel)
            axes.rgba[4 * index + channel] = glm::packUnorm1x8(axis[channel]);
    }
    const MeshFile mesh = make_proxy(bake, still_frame(bake), [&](std::size_t vertex) {
        const int element = static_cast<int>(plant.element_of[vertex]);
        return (glm::vec2(glm::ivec2(element % width, element / width)) + 0.5F) / glm::vec2(width, height);
    });
    const std::string stem = "pivot-painter/" + name;
    return {{stem + "_PivotPos_ParentIndex.exr", encode_exr(pivots, width, ExrPrecision::half)},
            {stem + "_XVector_XExtent.png", encode_png(axes)},
            {stem + ".fbx", encode_fbx(mesh, name, FbxSpace::centimetres)}};
}

} // namespace wingbeat
