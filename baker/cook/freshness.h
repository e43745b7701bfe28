#pragma once

// Whether a folder already holds the bake that an asset would give.

#include "baker/cook/option_table.h"
#include "formats/stamp.h"

#include <set>

namespace wingbeat {

/// What an asset is made from, as it is on disk now.
struct Inputs {
    Stamp stamp;                              ///< Without its outputs.
    std::vector<std::filesystem::path> files; ///< Those that exist, the model first.
    std::set<std::filesystem::path> folders;  ///< Where those that do not may turn up.
};

Inputs hash_inputs(const Asset& asset, const Sources& sources);

/// Writes the stamp into a folder that holds all the other `files` of a bake.
void write_stamp(const std::filesystem::path& folder, Stamp stamp, std::vector<std::string> files);

/// The asset's inputs, if neither they, its options, the program, the device nor any file of its bake has changed.
/// `device_now` is asked last. If it gives nothing, the bake's own device will do.
std::optional<Inputs> inputs_if_up_to_date(const Asset& asset, const std::function<std::string()>& device_now);

} // namespace wingbeat
