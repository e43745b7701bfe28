#include "baker/foliage/pivots.h"

#include "formats/codes.h"

namespace wingbeat {

glm::ivec4 slot_codes(const Plant& plant, std::size_t vertex) {
    const std::uint32_t index = plant.element_of[vertex];
    const Element& element = plant.elements[index];
    // A phase of 0 marks wood.
    const long phase =
        element.level == PlantLevel::leaf ? std::max(std::lround(plant.phases[vertex] * largest_code), 1L) : 0;
    return {static_cast<int>(index) - largest_code, std::lround(plant.masks[vertex] * largest_code), phase,
            element.depth};
}

std::vector<std::uint16_t> encode_elements(const std::vector<Element>& elements, Wind& wind) {
    Box box;
    for (const Element& element : elements)
        box.add(element.pivot);
    wind.origin = box.centre();
    wind.step = step_for(std::max({box.size().x, box.size().y, box.size().z}) / 2);
    std::vector<std::uint16_t> halves;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const Element& element = elements[index];
        const int parent = element.parent < 0 ? static_cast<int>(index) : element.parent;
        append_codes(halves, {(element.pivot - wind.origin) / wind.step, parent - largest_code});
        append_codes(halves, glm::dvec4(element.axis, element.parent_mask) * double{largest_code});
    }
    return halves;
}

} // namespace wingbeat
