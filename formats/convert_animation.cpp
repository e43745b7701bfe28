#include "formats/codes.h"
#include "formats/convert_parts.h"
#include "formats/halves.h"
#include "formats/rest_texel.h"

#include <glm/mat3x4.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

namespace wingbeat {
namespace {

/// `count` runs of `Length` texels. A run's texels are `apart`, and each run starts `stride` after the last.
struct Runs {
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t stride = 1;
    std::size_t apart = 1;
};

template <std::size_t Length, typename Change>
void change_codes(DataTexture& texture, Runs runs, Change change) {
    for (std::size_t run = 0; run < runs.count; ++run) {
        const auto texel = [&](std::size_t i) {
            return &texture.halves.at(4 * (runs.first + run * runs.stride + i * runs.apart));
        };
        std::array<glm::vec4, Length> codes;
        for (std::size_t i = 0; i < Length; ++i)
            codes[i] = read_codes(texel(i));
        codes = std::apply(change, codes);
        for (std::size_t i = 0; i < Length; ++i)
            write_codes(texel(i), codes[i]);
    }
}

void mirror_vectors(DataTexture& texture, Runs runs, const Mirror& mirror) {
    change_codes<1>(texture, runs, [&](glm::vec4 codes) { return std::array{mirror.vector(codes)}; });
}

void mirror_rotations(DataTexture& texture, Runs runs, const Mirror& mirror) {
    change_codes<1>(texture, runs, [&](glm::vec4 codes) { return std::array{mirror.rotation(codes)}; });
}

/// Mirrors three texels that are the X, Y and Z of four things.
std::array<glm::vec4, 3> mirror_planes(glm::vec4 x, glm::vec4 y, glm::vec4 z, const Mirror& mirror) {
    const glm::mat3x4 planes = glm::mat3x4(x, y, z) * mirror.axes;
    return {planes[0], planes[1], planes[2]};
}

void mirror_dense(DataTexture& texture, const Storage& storage, std::size_t slots, std::size_t rows,
                  const Mirror& mirror) {
    for (std::size_t row = 0; row < rows; ++row) {
        mirror_vectors(texture, {storage.track + row * storage.track_width, slots}, mirror);
        mirror_rotations(texture, {storage.track + row * storage.track_width + slots, slots}, mirror);
    }
}

void mirror_basis(DataTexture& texture, const Storage& storage, std::size_t slots, std::size_t /*rows*/,
                  const Mirror& mirror) {
    for (std::size_t term = 0; term < storage.terms; ++term)
        change_codes<3>(texture, {storage.table + 3 * term * slots, slots, 1, slots},
                        [&](glm::vec4 x, glm::vec4 y, glm::vec4 z) { return mirror_planes(x, y, z, mirror); });
    for (std::size_t term = 0; term < storage.rotation_terms; ++term)
        change_codes<2>(texture, {storage.table + (std::size_t{3} * storage.terms + 2 * term) * slots, slots, 1, slots},
                        [&](glm::vec4 xy, glm::vec4 zw) {
                            const glm::vec4 x = glm::round(xy / pair_base), z = glm::round(zw / pair_base);
                            const auto turned = mirror_planes(-x, pair_base * x - xy, -z, mirror);
                            return std::array{pair_base * turned[0] + turned[1], pair_base * (turned[2] - z) + zw};
                        });
}

void mirror_bones(DataTexture& texture, const Storage& storage, std::size_t /*slots*/, std::size_t rows,
                  const Mirror& mirror) {
    const Runs bones{storage.track, rows * storage.track_width / storage.rotation_terms, storage.rotation_terms};
    if (storage.rotation_terms == 2)
        change_codes<2>(texture, bones, [&](glm::vec4 real, glm::vec4 dual) {
            return std::array{mirror.rotation(real), -mirror.rotation(dual)};
        });
    else
        change_codes<3>(texture, bones, [&](glm::vec4 x, glm::vec4 y, glm::vec4 z) {
            return mirror_planes(mirror.vector(x), mirror.vector(y), mirror.vector(z), mirror);
        });
}

/// In the order of Encoding's values.
constexpr std::array mirrors = {mirror_dense, mirror_basis, mirror_bones};
static_assert(mirrors.size() == encodings.size());

void mirror_storage(const Bake& bake, const BakedClip& clip, Storage& storage, Page& page, const Mirror& mirror) {
    DataTexture& texture = page.animation;
    if (!still_plant(bake))
        row_in(mirrors, bake.encoding)(texture, storage, page.slots, rows_of(clip.frames, clip.blend), mirror);
    if (storage.travel_frames > 0)
        mirror_vectors(texture, {storage.travel, std::size_t{2} * rows_of(storage.travel_frames, clip.blend)}, mirror);
    storage.origin = mirror.point(storage.origin);
    storage.step *= mirror.scale;
    storage.travel_step *= mirror.scale;
    storage.rest_step *= mirror.scale;
}

} // namespace

void mirror_page(Bake& bake, std::size_t number, const Mirror& mirror) {
    Page& page = bake.pages[number];
    for (BakedClip& clip : bake.clips)
        mirror_storage(bake, clip, clip.storage[number], page, mirror);
    if (const Storage& shared = bake.clips.front().storage[number]; shared.rest_step > 0)
        change_codes<1>(page.animation, {shared.table, page.slots}, [&](glm::vec4 codes) {
            const RestMove rest = rest_move_of(codes);
            return std::array{rest_codes({-(mirror.axes * rest.turn), mirror.axes * rest.move})};
        });
    if (has_pivots(bake))
        mirror_vectors(page.animation, {page.slots, 2 * bake.wind->element_count()}, mirror);
    for (std::size_t texel = 0; page.motion && texel < page.motion->halves.size() / 4; ++texel)
        write_halves(*page.motion, texel, mirror.scale * mirror.vector(read_halves(*page.motion, texel)));
}

void mirror_socket(Socket& socket, const Mirror& mirror) {
    const std::size_t rows = rows_of(socket.frames, socket.blend);
    mirror_vectors(socket.texture, {0, rows, 3}, mirror);
    mirror_vectors(socket.texture, {1, rows, 3}, mirror);
    mirror_rotations(socket.texture, {2, rows, 3}, mirror);
    socket.step *= mirror.scale;
}

} // namespace wingbeat
