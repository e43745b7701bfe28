#pragma once

#include "baker/cook/recipe_place.h"
#include "baker/ribbon/options.h"

namespace wingbeat {

/// A recipe's [[guide]] tables. Fails with Fault::usage, naming the line.
std::vector<Guide> read_guides(const std::filesystem::path& recipe, const toml::node& tables);

/// Whether a guide takes this key.
bool is_guide_key(std::string_view key);

} // namespace wingbeat
