#include "baker/cook/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wingbeat {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i)
            diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != to[i - 1])}));
    }
    return row.back();
}

} // namespace

std::string nearest_word(const std::string& typed, const std::vector<std::string>& known) {
    return std::ranges::min(known, {}, [&](const std::string& word) {
        const std::size_t edits = edit_distance(typed, word);
        const bool related = word.find(typed) != std::string::npos || typed.find(word) != std::string::npos;
        return std::pair(edits > 2 && !related, edits);
    });
}

} // namespace wingbeat
