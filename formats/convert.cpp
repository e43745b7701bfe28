#include "formats/convert.h"

#include "formats/convert_parts.h"
#include "formats/halves.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace wingbeat {
namespace {

void flip_v(std::vector<glm::vec2>& uvs) {
    for (glm::vec2& uv : uvs)
        uv.y = 1 - uv.y;
}

/// Calls `visit` on every mesh, with the number of its first UV set that holds data rather than the artist's UVs.
template <typename Visit>
void for_each_geometry(Bake& bake, Visit visit) {
    for (BakedMesh& mesh : bake.meshes)
        visit(mesh.geometry, bake.lookup_uv_set);
    for (Lod& lod : bake.lods)
        for (Geometry& geometry : lod.meshes)
            visit(geometry, bake.lookup_uv_set);
    for (BakedClip& clip : bake.clips)
        for (BlurPart& part : clip.blur)
            visit(part.cards.mesh, 0);
}

template <typename Change>
void change_flowmaps(Bake& bake, Change change) {
    for (BakedClip& clip : bake.clips)
        for (Flowmap& map : clip.flowmaps)
            change(map.texture);
}

/// Undoes beforehand what the importer will do to data, but for the pages. A flowmap lies in the artist's UVs, which
/// turn over with it.
void turn_over(Bake& bake) {
    for_each_geometry(bake, [](Geometry& geometry, std::size_t first) {
        std::for_each(geometry.uv_sets.begin() + static_cast<std::ptrdiff_t>(first), geometry.uv_sets.end(), flip_v);
    });
    for_each_clip_texture(bake, flip_rows);
    change_flowmaps(bake, flip_rows);
}

/// All but the pages.
void mirror_bake(Bake& bake, const Conventions& conventions, bool undoes) {
    const float scale = undoes ? 1 / conventions.units : conventions.units;
    const Mirror mirror{conventions.axes, scale, undoes};
    if (mirror.axes == glm::mat3(1))
        return;
    if (bake.wind) {
        bake.wind->origin = mirror.point(bake.wind->origin);
        bake.wind->step *= scale;
        bake.wind->reach *= scale;
    }
    if (bake.ribbons)
        bake.ribbons->look.reach *= scale;
    for (BakedClip& clip : bake.clips) {
        clip.bounds = mirror.box(clip.bounds);
        for (Socket& socket : clip.sockets)
            mirror_socket(socket, mirror);
        for (BlurPart& part : clip.blur)
            mirror_part(part, mirror);
    }
    change_flowmaps(bake, [&](DataTexture& texture) {
        for (std::size_t texel = 0; texel < texture.halves.size() / 4; ++texel)
            write_halves(texture, texel,
                         read_halves(texture, texel) * glm::vec4(1, conventions.v_up ? -1 : 1, scale, scale));
    });
}

void convert_page(Bake& bake, std::size_t number, const Conventions& from, const Conventions& to) {
    const auto reload = [](DataTexture& texture) {
        if (texture.reload)
            texture = texture.reload();
    };
    for_each_page_texture(bake.pages[number], reload);
    if (from.v_up)
        for_each_page_texture(bake.pages[number], flip_rows);
    for (const Mirror& mirror : {Mirror{from.axes, 1 / from.units}, Mirror{to.axes, to.units}})
        if (mirror.axes != glm::mat3(1))
            mirror_page(bake, number, mirror);
    if (to.v_up)
        for_each_page_texture(bake.pages[number], flip_rows);
}

} // namespace

void flip_rows(DataTexture& texture) {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * texture.width;
    for (int y = 0; y < texture.height / 2; ++y) {
        const auto top = texture.halves.begin() + y * row;
        std::swap_ranges(top, top + row, texture.halves.end() - (y + 1) * row);
    }
}

Bake convert_bake(Bake bake, Engine engine, const Spool& spool) {
    const Conventions from = conventions_of(std::exchange(bake.engine, engine)), to = conventions_of(engine);
    if (from == to)
        return bake;
    for (std::size_t number = 0; number < bake.pages.size(); ++number) {
        convert_page(bake, number, from, to);
        for_each_page_texture(bake.pages[number], spool);
    }
    if (from.v_up)
        turn_over(bake);
    mirror_bake(bake, from, true);
    mirror_bake(bake, to, false);
    if (to.v_up)
        turn_over(bake);
    return bake;
}

Bake as_imported(Bake bake) {
    const Conventions conventions = conventions_of(bake.engine);
    const Mirror mirror{conventions.axes, conventions.units};
    const float handedness = glm::determinant(mirror.axes);
    for_each_geometry(bake, [&](Geometry& geometry, std::size_t) {
        for (glm::vec3& position : geometry.positions)
            position = mirror.point(position);
        for (glm::vec3& normal : geometry.normals)
            normal = mirror.axes * normal;
        for (glm::vec4& tangent : geometry.tangents)
            tangent = mirror.vector(tangent) * glm::vec4(1, 1, 1, handedness);
        for (std::size_t corner = 0; handedness < 0 && corner < geometry.indices.size(); corner += 3)
            std::swap(geometry.indices[corner + 1], geometry.indices[corner + 2]);
        if (conventions.v_up)
            std::ranges::for_each(geometry.uv_sets, flip_v);
    });
    if (conventions.v_up)
        for_each_texture(bake, flip_rows);
    return bake;
}

} // namespace wingbeat
