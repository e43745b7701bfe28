#include "baker/blur/blur.h"

#include "baker/blur/density.h"

#include <glm/gtc/packing.hpp>

namespace wingbeat {
namespace {

constexpr std::size_t tier_bytes_per_clip = (4 << 20) - (256 << 10); ///< The rest is for the anchors.
constexpr int steps_per_pixel = 32;

/// Rows of position, 1024 times what rounding left of the position, and rotation.
DataTexture encode_anchor(const std::vector<Rigid>& track) {
    const std::size_t width = track.size();
    DataTexture texture{{}, static_cast<int>(width), 3, std::vector<std::uint16_t>(12 * width)};
    const auto store = [&](std::size_t row, std::size_t column, glm::vec4 value) {
        for (int i = 0; i < 4; ++i) {
            const std::uint16_t half = std::abs(value[i]) < 6.2e-5F ? 0 : glm::packHalf1x16(value[i]);
            texture.halves[4 * (row * width + column) + i] = half;
            value[i] = glm::unpackHalf1x16(half);
        }
        return value;
    };
    for (std::size_t i = 0; i < width; ++i) {
        const glm::vec4 position(glm::clamp(track[i].position, -65000.0, 65000.0), 0);
        const glm::dquat& rotation = track[i].rotation;
        store(1, i, 1024.0F * (position - store(0, i, position)));
        store(2, i, {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    return texture;
}

} // namespace

std::vector<BlurPart> bake_blur(const Job& job, const Clip& clip, const std::vector<Beat>& beats) {
    std::vector<BlurPart> parts;
    for (const Beat& beat : beats) {
        const BeatSurface surface = prepare_surface(job, clip, beat);
        const Density density = accumulate_density(job, beat, surface, tier_bytes_per_clip / beats.size());
        BlurPart part{.name = beat.name,
                      .spins = beat.spins,
                      .period = static_cast<float>(beat.period),
                      .repeats = beat.repeats,
                      .speed = beat.speed,
                      .sweep = beat.sweep,
                      .handover = static_cast<float>(0.2 * beat.period),
                      .anchor = encode_anchor(surface.track),
                      .volume = density.volume};
        part.volume.steps = steps_per_pixel / static_cast<int>(beats.size());
        part.volume.texture.halves = gpu::download<std::uint16_t>(job.device, density.halves);
        parts.push_back(std::move(part));
    }
    return parts;
}

} // namespace wingbeat
