#pragma once

// Gives a recipe's mistakes their file and line.

#include "base/error.h"
#include "base/files.h"

#include <toml++/toml.h>

namespace wingbeat {

/// An error that already names its line.
struct PlacedError : Error {
    using Error::Error;
};

inline std::string place_name(const std::filesystem::path& recipe, const toml::source_region& place) {
    return fmt::format("{}:{}", to_utf8(recipe), place.begin.line);
}

/// Runs `read`, and puts the place before any message from it.
template <typename Read>
void at(const std::filesystem::path& recipe, const toml::source_region& place, Read read) {
    try {
        read();
    } catch (const PlacedError&) {
        throw;
    } catch (const Error& error) {
        throw PlacedError(error.fault, fmt::format("{}: {}", place_name(recipe, place), error.what()));
    }
}

} // namespace wingbeat
