#pragma once

// Tables with one row for each value of an enum, in order.

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace wingbeat {

template <typename Row, std::size_t Count, typename Enum>
constexpr const Row& row_in(const std::array<Row, Count>& rows, Enum value) {
    return rows.at(static_cast<std::size_t>(value));
}

template <typename Row, std::size_t Count>
std::vector<std::string> names_in(const std::array<Row, Count>& rows) {
    std::vector<std::string> names;
    names.reserve(Count);
    for (const Row& row : rows)
        names.emplace_back(row.name);
    return names;
}

} // namespace wingbeat
