#pragma once

#include "baker/cook/option_table.h"

namespace wingbeat::benchmark {

struct Case {
    std::string name;
    std::string description;
    std::function<Scene()> model;
    Settings settings;
};

std::vector<Case> all_cases();

} // namespace wingbeat::benchmark
