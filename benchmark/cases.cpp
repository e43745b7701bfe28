#include "benchmark/cases.h"

#include "tests/foliage/plants.h"

namespace wingbeat::benchmark {

std::vector<Case> all_cases() {
    const auto tree = [](bool welded) {
        return [=] { return test::tree({.children = {40, 25, 29}, .welded = welded, .sides = 6, .rings = 44}).scene; };
    };
    return {{"tree", "wind: 502,000 vertices and 30,041 elements", tree(false), kind_setting(Kind::wind)},
            {"welded-tree", "the same, with all the wood in one piece", tree(true), kind_setting(Kind::wind)}};
}

} // namespace wingbeat::benchmark
