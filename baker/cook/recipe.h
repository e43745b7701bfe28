#pragma once

#include "baker/cook/option_table.h"

namespace wingbeat {

bool names_recipe(const std::filesystem::path& path);

/// The assets of a TOML recipe, in its order. `output`, unless empty, replaces its top-level output, and `flags`
/// override all that it says. `kind` is that of assets that name none. Fails with Fault::usage, naming the line, or
/// with Fault::input if it cannot be read.
std::vector<Asset> read_recipe(const std::filesystem::path& recipe, const std::filesystem::path& output,
                               const Settings& flags, Kind kind = Kind::bake);

} // namespace wingbeat
