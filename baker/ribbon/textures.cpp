#include "baker/ribbon/textures.h"

#include "baker/ribbon/dice.h"
#include "base/error.h"
#include "base/image.h"
#include "formats/ribbons.h"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

enum Role : std::size_t { wave, pattern, fade, bloom }; ///< As in ribbon_texture_names.

constexpr int largest_side = 4096;

/// `paint` gives linear colour and alpha. A clamped axis has 0 and 1 at its outer texels, which clamping repeats.
template <typename Paint>
Image painted(int width, int height, bool tiles, Paint paint) {
    Image image{width, height};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const glm::dvec4 texel = paint(x / (tiles ? width : width - 1.0), y / (height - 1.0));
            const glm::dvec4 encoded = glm::convertLinearToSRGB(glm::clamp(texel, 0.0, 1.0));
            for (int channel = 0; channel < 4; ++channel)
                image.rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * encoded[channel])));
        }
    return image;
}

double bell(double distance, double width) {
    return std::exp(-distance * distance / (width * width));
}

double swing(double turns) {
    return std::sin(full_turn * turns);
}

/// 0 at both edges of a strip.
double inside(double v, double margin) {
    return glm::smoothstep(0.0, margin, std::min(v, 1 - v));
}

/// A bright thread, a veil of finer ones that fall ever farther behind it, and fringes that come and go.
Image paint_wave(Dice& dice) {
    struct Thread {
        double delay, height, width, strength, fray, fray_phase;
    };
    constexpr int veil = 12, fringes = 8;
    std::vector<Thread> threads = {{0, 0.15, 0.018, 1.6, 0.2, 0}, {0.01, 0.15, 0.07, 0.16, 0.2, 0}};
    for (int i = 1; i <= veil; ++i) {
        const double fraction = static_cast<double>(i) / veil;
        threads.push_back({0.2 * fraction + dice.between(-0.005, 0.005), 0.15 + 0.1 * fraction,
                           dice.between(0.007, 0.02), dice.between(0.1, 0.3) * (1 - 0.5 * fraction), 0.5,
                           dice.between(0, 1)});
    }
    for (int i = 0; i < fringes; ++i)
        threads.push_back({dice.between(-0.15, 0.4), dice.between(0.18, 0.32), dice.between(0.005, 0.009),
                           dice.between(0.25, 0.6), 1, dice.between(0, 1)});
    return painted(512, 256, true, [&](double u, double v) {
        double depth = 0;
        for (const Thread& thread : threads) {
            const double middle = 0.5 + thread.height * (swing(u - thread.delay) + 0.15 * swing(2 * u + thread.delay));
            const double presence = glm::smoothstep(-0.3, 1.0, swing(u + thread.fray_phase));
            depth += thread.strength * std::lerp(1.0, presence, thread.fray) * bell(v - middle, thread.width);
        }
        return glm::dvec4(1, 1, 1, (1 - std::exp(-depth)) * inside(v, 0.1));
    });
}

/// Long streaks, and pulses of light that pass along them.
Image paint_pattern(Dice& dice) {
    std::array<glm::dvec3, 12> streaks; // Waves along and across, and a phase.
    for (std::size_t i = 0; i < streaks.size(); ++i)
        streaks[i] = {1 + i % 3, dice.between(-9, 9), dice.between(0, 1)};
    return painted(256, 128, true, [&](double u, double v) {
        double grain = 0;
        for (const glm::dvec3& streak : streaks)
            grain += swing(streak.x * u + streak.y * v + streak.z);
        const double light = 0.62 + 0.38 * std::tanh(0.25 * grain + 0.8 * swing(u));
        return glm::dvec4(glm::dvec3(light), 1);
    });
}

/// It closes toward the tip like a feather, so that no end is cut square.
double fade_at(double u, double v) {
    const double side = 2 * v - 1;
    return glm::smoothstep(0.0, 0.1, u) * (1 - glm::smoothstep(0.6, 1.0, u + 0.2 * side * side)) * inside(v, 0.38);
}

Image generate(Role role, const RibbonOptions& options) {
    Dice dice({static_cast<std::uint32_t>(options.seed), static_cast<std::uint32_t>(role)});
    if (role == wave)
        return paint_wave(dice);
    if (role == pattern)
        return paint_pattern(dice);
    if (role == fade)
        return painted(256, 64, false, [](double u, double v) { return glm::dvec4(1, 1, 1, fade_at(u, v)); });
    return painted(256, 64, false, [&](double u, double v) {
        return glm::dvec4(glm::dvec3(options.bloom_colour) * (0.4 * bell(v - 0.5, 0.3) * (1 - 0.4 * u)), 1);
    });
}

Image read_replacement(const std::filesystem::path& file, std::string_view name) {
    if (std::error_code problem; !std::filesystem::is_regular_file(file, problem))
        fail(Fault::input, "{}-texture: there is no file '{}'. Correct the path, or remove it to generate one.", name,
             to_utf8(file));
    const std::optional<Image> image = decode_image(read_file(file));
    if (!image || std::max(image->width, image->height) > largest_side)
        fail(Fault::input, "{}-texture: cannot use '{}'. Save it as a PNG, JPEG or TGA of at most {} pixels a side.",
             name, to_utf8(file), largest_side);
    return *image;
}

/// How much light a texel lets through, from 0 to 1, much as the eye sees it.
double shade_at(const Image& image, int x, int y) {
    const std::uint8_t* texel = &image.rgba[std::size_t{4} * (static_cast<std::size_t>(y) * image.width + x)];
    return std::max({texel[0], texel[1], texel[2]}) * texel[3] / (255.0 * 255.0);
}

/// Whether its two ends differ by clearly more than any neighbouring columns do.
bool has_seam(const Image& image) {
    const auto step = [&](int from, int to) {
        double sum = 0;
        for (int y = 0; y < image.height; ++y)
            sum += std::abs(shade_at(image, from, y) - shade_at(image, to, y));
        return sum / image.height;
    };
    double largest = 0;
    for (int x = 1; x < image.width; ++x)
        largest = std::max(largest, step(x - 1, x));
    return step(image.width - 1, 0) > 2 * largest + 0.02;
}

bool has_cut_end(const Image& image) {
    for (int y = 0; y < image.height; ++y)
        if (shade_at(image, image.width - 1, y) > 0.05)
            return true;
    return false;
}

} // namespace

std::array<Picture, 4> make_textures(const RibbonOptions& options, std::vector<std::string>& warnings) {
    std::array<Picture, 4> pictures;
    for (const Role role : {wave, pattern, fade, bloom}) {
        const std::string_view name = ribbon_texture_names[role];
        const std::filesystem::path& file = options.textures[role];
        const Image image = file.empty() ? generate(role, options) : read_replacement(file, name);
        if (role < panning_ribbon_textures && has_seam(image))
            warnings.push_back(fmt::format("{}-texture: '{}' does not tile, so a seam will run along each strand. Make "
                                           "its left and right edges match.",
                                           name, to_utf8(file)));
        if (role == fade && has_cut_end(image))
            warnings.push_back(fmt::format("fade-texture: '{}' is not black or clear at its right edge, so each strip "
                                           "will end in a cut. Fade it out there.",
                                           to_utf8(file)));
        pictures[role] = {fmt::format("ribbon-{}.png", name), encode_png(image)};
    }
    return pictures;
}

} // namespace wingbeat
