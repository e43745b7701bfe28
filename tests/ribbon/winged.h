#pragma once

#include "baker/ribbon/ribbons.h"
#include "tests/support/fixture.h"

namespace wingbeat::test {

/// One strand with no twin and no fill, which neither flutters nor leans, from the origin to 1 m along X.
RibbonOptions plain_strand();

/// Ribbons baked, written, read back in glTF's axes and put on a validated device.
struct Winged {
    explicit Winged(const RibbonOptions& options, const Scene& body = {}, const BakeOptions& baking = {});

    /// The ribbons' vertices by the shipped shaders. Unlike playback, the clip's very end is not its start.
    std::vector<glm::vec3> play(double time, glm::vec3 velocity = glm::vec3(0));

    /// Those of the vertices that lie in the middle of a strip, at a fraction of its length.
    std::vector<std::size_t> middles_at(float along) const;

    const Geometry& geometry() const { return bake.meshes.back().geometry; }

    gpu::Device device{validated()};
    std::vector<std::string> warnings;
    Bake bake;
    Stage stage;
};

} // namespace wingbeat::test
