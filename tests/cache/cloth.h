#pragma once

#include "baker/sample/sample.h"
#include "tests/cache/writers.h"
#include "tests/scene/fixtures.h"
#include "tests/support/fixture.h"

namespace wingbeat::test {

/// The fixtures' triangle, whose tip rises to each of these heights along Z.
inline PointFrames rising_tip(const std::vector<float>& heights) {
    PointFrames frames;
    for (const float height : heights)
        frames.push_back({origin, {1, 0, height}, {0, 1, 0}});
    return frames;
}

/// Where the kernel puts every vertex at some times of the first clip.
inline HostSamples sampled(const Scene& scene, const std::vector<double>& times) {
    gpu::Device device(validated());
    return sample_to_host(
        {device, scene}, all_vertices(scene), times.size(),
        [&](std::size_t i) { return scene.clips.at(0).pose_at(times[i]); }, Channels::with_tangent_frames);
}

/// The same for the vertex of the first mesh that rests at `rest`.
inline glm::dvec3 played(const Scene& scene, double time, glm::vec3 rest = tip) {
    const std::vector<glm::vec3>& positions = scene.meshes.at(0).geometry.positions;
    return sampled(scene, {time}).positions.at(std::ranges::find(positions, rest) - positions.begin());
}

} // namespace wingbeat::test
