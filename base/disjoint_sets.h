#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace wingbeat {

/// Union-find. Each set goes by the name of one of its members.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents(count) { std::iota(parents.begin(), parents.end(), 0U); }

    std::uint32_t find(std::uint32_t member) {
        while (parents[member] != member)
            member = parents[member] = parents[parents[member]];
        return member;
    }

    /// The joined set keeps the name of `keeper`'s.
    void join(std::uint32_t keeper, std::uint32_t other) { parents[find(other)] = find(keeper); }

private:
    std::vector<std::uint32_t> parents;
};

} // namespace wingbeat
