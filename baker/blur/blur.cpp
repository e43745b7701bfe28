#include "baker/blur/blur.h"

#include "baker/blur/fit_cards.h"
#include "baker/blur/fit_volume.h"
#include "formats/halves.h"

namespace wingbeat {
namespace {

constexpr std::size_t tier_bytes_per_clip = (4 << 20) - (256 << 10); ///< The rest is for the anchors.
constexpr int steps_per_pixel = 32;

/// Rows of position, 1024 times what rounding left of the position, and rotation.
DataTexture encode_anchor(const std::vector<Rigid>& track) {
    const std::size_t width = track.size();
    DataTexture texture{{}, static_cast<int>(width), 3, std::vector<std::uint16_t>(12 * width)};
    for (std::size_t i = 0; i < width; ++i) {
        const glm::vec4 position(glm::clamp(track[i].position, -65000.0, 65000.0), 0);
        const glm::dquat& rotation = track[i].rotation;
        write_halves(texture, i, position);
        write_halves(texture, width + i, 1024.0F * (position - read_halves(texture, i)));
        write_halves(texture, 2 * width + i, {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    return texture;
}

Box box_around(Box box, const std::vector<CardShape>& shapes) {
    for (const CardShape& shape : shapes)
        for (const CardPoint& point : shape.points)
            box.add(point.position);
    return box;
}

} // namespace

std::vector<BlurPart> bake_blur(const Job& job, const Clip& clip, const std::vector<Beat>& beats, int card_columns) {
    // Larger parts get more of the budgets, but none gets too few steps to march.
    constexpr int least_steps = 6;
    float total_sweep = 0;
    for (const Beat& beat : beats)
        total_sweep += beat.sweep;
    const auto spare_steps = static_cast<float>(steps_per_pixel - least_steps * static_cast<int>(beats.size()));

    std::vector<BlurPart> parts;
    for (const Beat& beat : beats) {
        const int steps = least_steps + static_cast<int>(spare_steps * (beat.sweep / total_sweep));
        const Allowance allowance{tier_bytes_per_clip * steps / steps_per_pixel, steps};
        job.on_progress(0);
        const BeatSurface surface = prepare_surface(job, clip, beat);
        const Density density = accumulate_density(job, beat, surface, allowance);
        const std::vector<CardShape> shapes =
            beat.spins ? rotor_shapes(surface, beat.repeats, card_columns) : wing_shapes(surface, card_columns);
        const Views views = photograph(job, surface, box_around(density.volume.box, shapes));
        const Job fitting = job.at("Fitting the blur of " + clip.name);
        parts.push_back({.name = beat.name,
                         .spins = beat.spins,
                         .period = static_cast<float>(beat.period),
                         .repeats = beat.repeats,
                         .speed = beat.speed,
                         .sweep = beat.sweep,
                         .anchor = encode_anchor(surface.track),
                         .volume = fit_volume(fitting, density, views),
                         .cards = fit_cards(fitting, shapes, views, allowance.bytes)});
    }
    return parts;
}

} // namespace wingbeat
