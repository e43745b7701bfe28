#include "baker/flow/shrink.h"

#include "baker/vat/study/motion_frames.h"
#include "formats/halves.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// A map that repeats, as sums of values and of their weights.
struct Level {
    int size = 0;
    std::vector<glm::vec4> sums = std::vector(static_cast<std::size_t>(size) * size, glm::vec4(0));
    std::vector<float> weights = std::vector(sums.size(), 0.0F);
};

std::size_t wrapped(int x, int y, int size) {
    return static_cast<std::size_t>(y & (size - 1)) * size + (x & (size - 1));
}

Level halved(const Level& level) {
    Level half{level.size / 2};
    for (int y = 0; y < level.size; ++y)
        for (int x = 0; x < level.size; ++x) {
            half.sums[wrapped(x / 2, y / 2, half.size)] += level.sums[wrapped(x, y, level.size)];
            half.weights[wrapped(x / 2, y / 2, half.size)] += level.weights[wrapped(x, y, level.size)];
        }
    return half;
}

/// Each empty texel takes the mean of its neighbours.
Level padded_once(const Level& level) {
    Level padded = level;
    for (int y = 0; y < level.size; ++y)
        for (int x = 0; x < level.size; ++x) {
            const std::size_t texel = wrapped(x, y, level.size);
            for (int i = 0; i < 9 && level.weights[texel] == 0; ++i) {
                const std::size_t neighbour = wrapped(x + i % 3 - 1, y + i / 3 - 1, level.size);
                padded.sums[texel] += level.sums[neighbour];
                padded.weights[texel] += level.weights[neighbour];
            }
        }
    return padded;
}

DataTexture padded_texture(Level level) {
    for (int ring = 0; ring < flowmap_padding; ++ring)
        level = padded_once(level);
    DataTexture texture{{}, level.size, level.size, std::vector<std::uint16_t>(4 * level.sums.size())};
    for (std::size_t texel = 0; texel < level.sums.size(); ++texel)
        if (level.weights[texel] > 0)
            write_halves(texture, texel, level.sums[texel] / level.weights[texel]);
    return texture;
}

/// As wb_flow reads it.
glm::vec4 filtered(const DataTexture& map, glm::vec2 uv) {
    const glm::vec2 at = glm::fract(uv) * static_cast<float>(map.width) - 0.5F, fraction = glm::fract(at);
    const glm::ivec2 low(glm::floor(at));
    const auto row = [&](int y) {
        return glm::mix(read_halves(map, wrapped(low.x, y, map.width)),
                        read_halves(map, wrapped(low.x + 1, y, map.width)), fraction.x);
    };
    return glm::mix(row(low.y), row(low.y + 1), fraction.y);
}

/// In metres a second: that of the stroke and the speed along the normal together, or that of the whole speed.
float error_of(const FlowProbe& probe, glm::vec4 difference) {
    return std::max(glm::length(glm::vec4(probe.to_space * glm::vec2(difference), difference.z)),
                    std::abs(difference.w));
}

} // namespace

DataTexture shrink_flowmap(DataTexture full, std::span<const float> coverage, std::span<const FlowProbe> probes,
                           double clip_speed) {
    std::vector<glm::vec4> truth;
    double speeds = 0;
    for (const FlowProbe& probe : probes)
        speeds += truth.emplace_back(filtered(full, probe.uv)).w;
    speeds = std::max(speeds, clip_speed * static_cast<double>(probes.size()));

    std::vector<Level> levels = {{.size = full.width, .weights = {coverage.begin(), coverage.end()}}};
    for (std::size_t texel = 0; texel < coverage.size(); ++texel)
        if (coverage[texel] > 0)
            levels[0].sums[texel] = coverage[texel] * read_halves(full, texel);
    while (levels.back().size > 1)
        levels.push_back(halved(levels.back()));

    for (; levels.size() > 1; levels.pop_back()) {
        DataTexture map = padded_texture(levels.back());
        double errors = 0;
        for (std::size_t i = 0; i < probes.size(); ++i)
            errors += error_of(probes[i], filtered(map, probes[i].uv) - truth[i]);
        if (errors <= flow_error_limit(4 * levels.back().sums.size()) * speeds)
            return map;
    }
    return full;
}

} // namespace wingbeat
