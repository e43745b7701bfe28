#include "baker/blur/find/selection.h"

#include "baker/scene/deform/deform.h"
#include "base/error.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

/// The vertex-colour channel that a name stands for, or -1.
int mask_channel(std::string_view name) {
    if (name.empty() || (name.substr(0, name.size() - 1) != "colour:" && name.substr(0, name.size() - 1) != "color:"))
        return -1;
    const std::size_t channel = std::string_view("rgbaRGBA").find(name.back());
    return channel == std::string_view::npos ? -1 : static_cast<int>(channel % 4);
}

/// "Wing" also finds "bird:Wing".
bool goes_by(std::string_view full_name, const std::string& name) {
    return full_name == name || full_name.ends_with(":" + name);
}

std::vector<bool> nodes_under(const Scene& scene, const std::string& name) {
    std::vector<bool> under(scene.nodes.size());
    for (std::size_t i = 0; i < under.size(); ++i)
        under[i] = goes_by(scene.nodes[i].name, name) || (scene.nodes[i].parent >= 0 && under[scene.nodes[i].parent]);
    return under;
}

[[noreturn]] void fail_to_select(const Scene& scene, const std::string& name) {
    if (mask_channel(name) >= 0)
        fail(Fault::usage,
             "--blur {} selects nothing. Paint that channel of the first vertex-colour set over half on "
             "the wings, and export vertex colours.",
             name);
    std::set<std::string> meshes, materials, bones;
    for (const Mesh& mesh : scene.meshes) {
        meshes.insert(mesh.name);
        materials.insert(scene.materials[mesh.material].name);
    }
    for (const std::uint32_t node : bone_nodes(scene))
        bones.insert(scene.nodes[node].name);
    fail(Fault::usage,
         "--blur '{}' selects nothing. Give auto, off, a mask such as colour:r, or some of these.\n"
         "  meshes: {}\n  materials: {}\n  bones: {}",
         name, fmt::join(meshes, ", "), fmt::join(materials, ", "), fmt::join(bones, ", "));
}

/// Sets the flags of the triangles that a name selects, and says whether there were any.
bool mark(const Scene& scene, const std::string& name, std::vector<bool>& selected) {
    const std::vector<bool> under = nodes_under(scene, name);
    const int channel = mask_channel(name);
    bool any = false;
    std::size_t triangle = 0;
    for (const Mesh& mesh : scene.meshes) {
        const Geometry& geometry = mesh.geometry;
        const bool whole = goes_by(mesh.name, name) || goes_by(scene.nodes[mesh.node].name, name) ||
                           goes_by(scene.materials[mesh.material].name, name);
        const auto chosen = [&](std::uint32_t vertex) {
            if (channel >= 0)
                return !geometry.colour_sets.empty() && geometry.colour_sets[0][vertex][channel] > 0.5F;
            return weight_on(scene, mesh, vertex, under) >= 0.5F;
        };
        for (auto corners = geometry.indices.begin(); corners != geometry.indices.end(); corners += 3, ++triangle)
            if (whole || std::any_of(corners, corners + 3, chosen))
                selected[triangle] = any = true;
    }
    return any;
}

} // namespace

Selection select_triangles(const Scene& scene, const std::vector<std::string>& names) {
    std::size_t count = 0;
    for (const Mesh& mesh : scene.meshes)
        count += mesh.geometry.indices.size() / 3;
    Selection selection{.added = std::vector<bool>(count), .removed = std::vector<bool>(count)};
    bool adds = false, says_auto = false;
    // Each is tried as a name first, since a bone may be called "-Wing" or "auto".
    for (const std::string& name : names) {
        if (mark(scene, name, selection.added))
            adds = true;
        else if (name == "auto")
            says_auto = true;
        else if (!name.starts_with('-') || name.size() == 1)
            fail_to_select(scene, name);
        else if (!mark(scene, name.substr(1), selection.removed))
            fail_to_select(scene, name.substr(1));
    }
    selection.automatic = says_auto || !adds;
    return selection;
}

} // namespace wingbeat
