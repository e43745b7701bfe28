#include "baker/scene/mesh/add_mesh.h"

#include "baker/scene/mesh/tangents.h"
#include "baker/scene/mesh/weld.h"
#include "baker/scene/problems.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <numeric>
#include <optional>

namespace wingbeat {
namespace {

template <typename Vector>
bool is_finite(const Vector& vector) {
    return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

template <typename Vector>
void replace_non_finite(std::vector<Vector>& vectors, float replacement) {
    std::replace_if(
        vectors.begin(), vectors.end(), [](const Vector& vector) { return !is_finite(vector); }, Vector(replacement));
}

/// A position that is not a number is fatal. Exporters leave such UVs and normals on degenerate faces, harmlessly.
void check_numbers(Mesh& mesh) {
    Geometry& geometry = mesh.geometry;
    for (const std::uint32_t index : geometry.indices)
        checked_index(index, geometry.positions.size(), "vertex");
    const auto check_positions = [&](const std::vector<glm::vec3>& positions) {
        if (!std::all_of(positions.begin(), positions.end(), is_finite<glm::vec3>))
            fail_on_bad_position(mesh.name);
    };
    check_positions(geometry.positions);
    for (MorphTarget& morph : mesh.morphs) {
        check_positions(morph.positions);
        replace_non_finite(morph.normals, 0);
        replace_non_finite(morph.tangents, 0);
    }
    for (auto& uvs : geometry.uv_sets)
        replace_non_finite(uvs, 0);
    for (auto& colours : geometry.colour_sets)
        replace_non_finite(colours, 1);
}

void attach_unweighted_vertices(Scene& scene, Mesh& mesh, const glm::dmat4& bind) {
    const std::size_t count = mesh.geometry.positions.size();
    mesh.influence_starts.resize(count + 1, 0);
    std::optional<std::uint32_t> own_joint;
    std::vector<std::uint32_t> starts{0};
    std::vector<Influence> influences;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        influences.insert(influences.end(), mesh.influences.begin() + mesh.influence_starts[vertex],
                          mesh.influences.begin() + mesh.influence_starts[vertex + 1]);
        if (influences.size() == starts.back()) {
            if (!own_joint)
                own_joint = add_joint(scene, mesh.node, bind);
            influences.push_back({*own_joint, 1});
        }
        starts.push_back(static_cast<std::uint32_t>(influences.size()));
    }
    mesh.influence_starts = std::move(starts);
    mesh.influences = std::move(influences);
}

void add_sampled_uv_sets(Geometry& geometry, Material& material) {
    for (const TextureUse* use : texture_uses(material))
        while (use->picture >= 0 && geometry.uv_sets.size() <= static_cast<std::size_t>(use->uv_set))
            geometry.uv_sets.push_back(geometry.uv_sets.empty() ? std::vector(geometry.positions.size(), glm::vec2(0))
                                                                : geometry.uv_sets[0]);
}

} // namespace

std::uint32_t add_joint(Scene& scene, std::uint32_t node, const glm::dmat4& bind) {
    scene.joints.push_back({node, bind});
    return static_cast<std::uint32_t>(scene.joints.size() - 1);
}

void add_influences(Mesh& mesh, std::span<const Influence> influences) {
    if (mesh.influence_starts.empty())
        mesh.influence_starts.push_back(0);
    std::vector<Influence>& all = mesh.influences;
    const std::uint32_t start = mesh.influence_starts.back();
    double sum = 0;
    for (const Influence& influence : influences) {
        if (!(influence.weight > 0) || !std::isfinite(influence.weight))
            continue;
        sum += influence.weight;
        const auto same = std::find_if(all.begin() + start, all.end(),
                                       [&](const Influence& other) { return other.joint == influence.joint; });
        if (same == all.end())
            all.push_back(influence);
        else
            same->weight += influence.weight;
    }
    for (Influence& influence : std::span(all).subspan(start))
        influence.weight = static_cast<float>(std::min(influence.weight / sum, 1.0));
    std::sort(all.begin() + start, all.end(), [](const Influence& a, const Influence& b) {
        return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    mesh.influence_starts.push_back(static_cast<std::uint32_t>(all.size()));
}

void number_points(Mesh& mesh, std::size_t count, std::uint32_t first) {
    mesh.points.resize(count);
    std::iota(mesh.points.begin(), mesh.points.end(), first);
    mesh.point_count = static_cast<std::uint32_t>(first + count);
}

void add_mesh(Scene& scene, Mesh mesh, const MeshDefaults& defaults) {
    if (mesh.geometry.indices.empty())
        return;
    check_numbers(mesh);
    attach_unweighted_vertices(scene, mesh, defaults.rigid_bind);
    complete_normals(mesh, defaults.shading);
    weld(mesh);
    std::erase_if(mesh.morphs, [](const MorphTarget& morph) { return morph.vertices.empty(); });
    if (defaults.derive_morph_normals)
        derive_morph_normals(mesh);
    Material& material = scene.materials[mesh.material];
    add_sampled_uv_sets(mesh.geometry, material);
    complete_tangents(mesh, material.normal_texture.picture < 0 ? 0 : material.normal_texture.uv_set);
    scene.meshes.push_back(std::move(mesh));
}

MorphTarget sparse_morph(std::uint32_t weight, std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
                         std::span<const glm::vec3> tangents) {
    MorphTarget morph{.weight = weight};
    const glm::vec3 zero(0);
    const std::size_t count = std::max({positions.size(), normals.size(), tangents.size()});
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const auto offset = [&](std::span<const glm::vec3> offsets) {
            return offsets.empty() ? zero : offsets[vertex];
        };
        if (offset(positions) == zero && offset(normals) == zero && offset(tangents) == zero)
            continue;
        morph.vertices.push_back(vertex);
        morph.positions.push_back(offset(positions));
        if (!normals.empty())
            morph.normals.push_back(normals[vertex]);
        if (!tangents.empty())
            morph.tangents.push_back(tangents[vertex]);
    }
    return morph;
}

} // namespace wingbeat
