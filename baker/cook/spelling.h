#pragma once

#include <string>
#include <vector>

namespace wingbeat {

/// The word that was most likely meant. One that holds the typed word, or that it holds, beats any that is merely
/// spelled alike. `known` is not empty.
std::string nearest_word(const std::string& typed, const std::vector<std::string>& known);

} // namespace wingbeat
