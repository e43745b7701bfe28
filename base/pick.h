#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wingbeat {

/// `from[i]` for each i of `indices`.
template <typename T>
std::vector<T> pick(const std::vector<T>& from, std::span<const std::uint32_t> indices) {
    std::vector<T> picked;
    picked.reserve(indices.size());
    for (const std::uint32_t index : indices)
        picked.push_back(from[index]);
    return picked;
}

} // namespace wingbeat
