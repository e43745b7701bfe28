#include "baker/preview/flipbook.h"

#include "baker/preview/develop.h"
#include "baker/preview/playback.h"
#include "baker/preview/sheet.h"
#include "base/error.h"

#include <algorithm>
#include <numbers>

namespace wingbeat {
namespace {

constexpr int largest_atlas = 4096;

/// The model's place over a clip, with its travel taken as a straight line.
struct Orbit {
    glm::vec3 centre{0};
    glm::vec3 travel{0};
    float radius = 0;
};

Orbit find_orbit(Stage& stage, BakedClip clip) {
    constexpr int instants = 61;
    clip.loop = false;
    const auto each_point = [&](int instant, glm::vec3 travel, auto visit) {
        const float progress = static_cast<float>(instant) / instants;
        for (const PlayedVertex& vertex : play_vertices(stage, clip, progress * clip.duration))
            visit(glm::vec3(vertex.position) - progress * travel);
    };
    Box first, last, all;
    each_point(0, {}, [&](glm::vec3 point) { first.add(point); });
    each_point(instants, {}, [&](glm::vec3 point) { last.add(point); });
    Orbit orbit{.travel = last.centre() - first.centre()};
    for (int instant = 0; instant <= instants; ++instant)
        each_point(instant, orbit.travel, [&](glm::vec3 point) { all.add(point); });
    orbit.centre = all.centre();
    for (int instant = 0; instant <= instants; ++instant)
        each_point(instant, orbit.travel,
                   [&](glm::vec3 point) { orbit.radius = std::max(orbit.radius, glm::distance(point, orbit.centre)); });
    return orbit;
}

/// Gives clear pixels a neighbour's colour, or filtering would darken every edge.
Image bleed(const Image& sprite) {
    Image bled = sprite;
    const auto at = [&](int x, int y) {
        return std::size_t{4} *
               (std::clamp(y, 0, sprite.height - 1) * sprite.width + std::clamp(x, 0, sprite.width - 1));
    };
    for (int y = 0; y < sprite.height; ++y)
        for (int x = 0; x < sprite.width; ++x)
            for (int neighbour = 0; neighbour < 9 && sprite.rgba[at(x, y) + 3] == 0; ++neighbour)
                if (const std::size_t other = at(x + neighbour % 3 - 1, y + neighbour / 3 - 1);
                    sprite.rgba[other + 3] > 0)
                    std::copy_n(&sprite.rgba[other], 3, &bled.rgba[at(x, y)]);
    return bled;
}

} // namespace

Flipbook render_flipbook(Stage& stage, Shot shot, Flipbook book, const std::function<void(double)>& on_progress) {
    constexpr float pi = std::numbers::pi_v<float>;
    const BakedClip& clip = stage.bake.clips[shot.clip];
    const int count = book.rings * book.views * book.frames;
    book.columns = static_cast<int>(std::ceil(std::sqrt(count)));
    book.rows = (count + book.columns - 1) / book.columns;
    if (book.columns * shot.size > largest_atlas)
        fail(Fault::usage,
             "{} sprites of {} pixels need an atlas {} wide, and the limit is {}. Lower --size, --views or --frames.",
             count, shot.size, book.columns * shot.size, largest_atlas);

    const Orbit orbit = find_orbit(stage, clip);
    book.loop = clip.loop;
    book.duration = clip.duration;
    book.centre = orbit.centre;
    // A clear border keeps one sprite out of the next.
    book.size = 2 * std::max(orbit.radius, 1e-6F) * (1.02F + 3 / static_cast<float>(shot.size));

    std::vector<Image> sprites;
    for (int sprite = 0; sprite < count; ++sprite) {
        on_progress(static_cast<double>(sprite) / count);
        const int frame = sprite % book.frames, view = sprite / book.frames % book.views,
                  ring = sprite / book.frames / book.views;
        const float progress =
            static_cast<float>(frame) / static_cast<float>(book.loop ? book.frames : std::max(book.frames - 1, 1));
        const float around = 2 * pi * static_cast<float>(view) / static_cast<float>(book.views);
        const float up = pi * ((static_cast<float>(ring) + 0.5F) / static_cast<float>(book.rings) - 0.5F);
        const glm::vec3 to_eye(std::cos(up) * std::sin(around), std::sin(up), std::cos(up) * std::cos(around));
        const glm::vec3 target = orbit.centre + progress * orbit.travel;
        shot.time = progress * clip.duration;
        shot.camera = {target + book.size * to_eye, target, book.size};
        const Pixels pixels = render(stage, shot);
        sprites.push_back(bleed(develop(stage.bake.ribbons ? with_glow_as_alpha(pixels) : pixels, shot, std::nullopt)));
    }
    book.atlas = tile(sprites, book.columns);
    return book;
}

} // namespace wingbeat
