#include "baker/foliage/spine_index.h"

#include <algorithm>

namespace wingbeat {

SpineIndex index_spines(std::vector<SpineSegment> segments) {
    constexpr std::uint32_t leaf_segments = 6;
    SpineIndex index{std::move(segments)};
    index.nodes.push_back({.count = static_cast<std::uint32_t>(index.segments.size())});
    for (std::size_t next = 0; next < index.nodes.size(); ++next) {
        SpineIndex::Node node = index.nodes[next];
        const std::span own = std::span(index.segments).subspan(node.first, node.count);
        for (const SpineSegment& segment : own) {
            for (const Knot& knot : {segment.from, segment.to})
                node.box.add({knot.centre - knot.radius, knot.centre + knot.radius});
            node.top_rank = std::max(node.top_rank, segment.rank);
        }
        if (node.count > leaf_segments) {
            const glm::vec3 size = node.box.size();
            const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
            const std::uint32_t half = node.count / 2;
            std::ranges::nth_element(own, own.begin() + half, {},
                                     [&](const SpineSegment& segment) { return segment.from.centre[axis]; });
            node.children = static_cast<std::uint32_t>(index.nodes.size());
            index.nodes.push_back({.first = node.first, .count = half});
            index.nodes.push_back({.first = node.first + half, .count = node.count - half});
        }
        index.nodes[next] = node;
    }
    return index;
}

void search_spines(const SpineIndex& index, glm::vec3 point, double rank, float range,
                   const std::function<float(const SpineSegment&)>& visit) {
    const auto gap = [&](std::uint32_t node) {
        return glm::distance(point, glm::min(glm::max(point, index.nodes[node].box.min), index.nodes[node].box.max));
    };
    for (std::vector<std::uint32_t> waiting = {0}; !waiting.empty();) {
        const SpineIndex::Node& node = index.nodes[waiting.back()];
        const bool skipped = node.top_rank <= rank || gap(waiting.back()) >= range;
        waiting.pop_back();
        if (skipped)
            continue;
        if (node.children > 0) {
            const std::uint32_t nearer = gap(node.children) < gap(node.children + 1) ? 0 : 1;
            waiting.insert(waiting.end(), {node.children + 1 - nearer, node.children + nearer});
            continue;
        }
        for (const SpineSegment& segment : std::span(index.segments).subspan(node.first, node.count))
            if (segment.rank > rank)
                range = visit(segment);
    }
}

} // namespace wingbeat
