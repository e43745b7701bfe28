#include "baker/foliage/prune.h"

#include <algorithm>

namespace wingbeat {

void prune_plant(Plant& plant, const std::vector<bool>& rigid) {
    constexpr int deepest_wood = 2;
    /// What has become of an element. One that is gone is a fixed mask on another.
    struct Fate {
        int element = -1;
        std::optional<float> mask;
    };
    std::vector<Element> kept;
    std::vector<Fate> fates;
    for (Element element : plant.elements) {
        if (element.parent >= 0) {
            const Fate& fate = fates[element.parent];
            element.parent = fate.element;
            element.parent_mask = fate.mask.value_or(element.parent_mask);
        }
        const bool asked = !rigid.empty() && rigid[fates.size()] && element.parent >= 0;
        if (element.parent >= 0 && !asked)
            if (const Element& above = kept[element.parent]; above.level == PlantLevel::leaf && above.parent >= 0) {
                element.parent_mask = above.parent_mask;
                element.parent = above.parent;
                element.doubtful = true;
            }
        element.depth = element.parent < 0 ? 0 : kept[element.parent].depth + 1;
        const bool leaf = element.level == PlantLevel::leaf;
        if (asked || (!leaf && element.depth > deepest_wood)) {
            fates.push_back({element.parent, element.parent_mask});
            continue;
        }
        element.level = leaf ? PlantLevel::leaf : static_cast<PlantLevel>(element.depth);
        fates.push_back({static_cast<int>(kept.size())});
        kept.push_back(element);
    }
    plant.elements = std::move(kept);
    for (std::size_t vertex = 0; vertex < plant.masks.size(); ++vertex) {
        const Fate& fate = fates[plant.element_of[vertex]];
        plant.element_of[vertex] = fate.element;
        plant.masks[vertex] = fate.mask.value_or(plant.masks[vertex]);
    }
}

} // namespace wingbeat
