#pragma once

#include "baker/bake/bake.h"
#include "baker/preview/render.h"

namespace wingbeat::test {

/// Options under which any message from the validation layer fails the test.
gpu::DeviceOptions validated();

BakeOptions without_blur();

/// A scene baked, written, read back and put on a validated device.
struct Baked {
    explicit Baked(const Scene& scene, const BakeOptions& options = {});

    gpu::Device device{validated()};
    std::vector<std::string> warnings;
    Bake bake;
    Stage stage;
};

/// An orthographic view of the origin, 2.4 m high, that takes pixel centres.
Shot plain_shot(glm::vec3 toward_eye, Tier tier, double time, double shutter, int size = 96);

/// The pixel of a plain shot that lies `right` and `up` metres from the centre.
glm::vec4 pixel_at(const Pixels& pixels, float right, float up);

/// sum |alpha - truth| / sum truth.
double alpha_error(const Pixels& pixels, const Pixels& truth);

} // namespace wingbeat::test
