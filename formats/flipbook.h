#pragma once

#include "base/image.h"

#include <glm/vec3.hpp>

namespace wingbeat {

/// A clip as sprites; docs/format.md defines the fields.
struct Flipbook {
    int views = 8;
    int rings = 1;
    int frames = 8;
    bool loop = false;
    int columns = 1;
    int rows = 1;
    float duration = 0;
    float size = 0;
    glm::vec3 centre{0};
    Image atlas;
};

/// Writes the atlas as a PNG, and the rest beside it as JSON. Fails with Fault::output.
void write_flipbook(const std::filesystem::path& png, const Flipbook& book);

} // namespace wingbeat
