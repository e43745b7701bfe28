#include "baker/bake/choose.h"

#include "baker/scene/deform/deform.h"
#include "baker/vat/study/vertices.h"
#include "base/error.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

namespace wingbeat {
namespace {

[[noreturn]] void fail_unanimated() {
    fail(Fault::input, "{}", no_animation);
}

std::vector<ClipOptions> choose_clips(Scene& scene, const BakeOptions& options) {
    require_clips(scene);
    const std::vector<std::string>& wanted = options.clips;
    std::vector<ClipOptions> own(scene.clips.size(), options.each_clip);
    for (const ClipOverride& entry : options.overrides)
        own[find_clip(scene.clips, entry.clip)] = entry.options;
    if (wanted.empty()) {
        const Pose still = scene.clips.front().pose_at(0);
        if (std::none_of(scene.clips.begin(), scene.clips.end(),
                         [&](const Clip& clip) { return departs_from(scene, clip, still); }))
            fail_unanimated();
    } else {
        std::vector<std::uint32_t> chosen;
        for (const std::string& name : wanted)
            if (const std::size_t index = find_clip(scene.clips, name); std::ranges::count(chosen, index) == 0)
                chosen.push_back(static_cast<std::uint32_t>(index));
        scene.clips = pick(scene.clips, chosen);
        own = pick(own, chosen);
    }
    for (const Clip& clip : scene.clips)
        if (clip.duration > longest_clip_seconds)
            fail(Fault::input,
                 "clip '{}' lasts {:.0f} s, and the limit is {:.0f} s. Trim it with --range NAME=FIRST-LAST, or export "
                 "fewer frames.",
                 clip.name, clip.duration, longest_clip_seconds);
    return own;
}

std::vector<std::uint32_t> exclude_meshes(Scene& scene, const std::vector<std::string>& excluded) {
    const auto named = [&](const Mesh& mesh, const std::string& name) {
        return mesh.name == name || scene.nodes[mesh.node].name == name;
    };
    for (const std::string& name : excluded)
        if (std::none_of(scene.meshes.begin(), scene.meshes.end(),
                         [&](const Mesh& mesh) { return named(mesh, name); })) {
            std::set<std::string> known;
            for (const Mesh& mesh : scene.meshes)
                known.insert(mesh.name);
            fail(Fault::usage, "--exclude: there is no mesh '{}'. The meshes are: {}", name, fmt::join(known, ", "));
        }
    const auto is_excluded = [&](const Mesh& mesh) {
        return std::ranges::any_of(excluded, [&](const std::string& name) { return named(mesh, name); });
    };
    std::vector<std::uint32_t> kept;
    for (std::uint32_t index = 0; index < scene.meshes.size(); ++index)
        if (!is_excluded(scene.meshes[index]))
            kept.push_back(index);
    std::erase_if(scene.meshes, is_excluded);
    if (scene.meshes.empty())
        fail(Fault::usage, "--exclude leaves nothing to bake. Keep at least one mesh.");
    return kept;
}

/// Gives `from[index]` its place in `kept` when it is first used.
template <typename T>
int renumber(int index, std::vector<T>& from, std::vector<T>& kept, std::vector<int>& places) {
    if (places[index] < 0) {
        places[index] = static_cast<int>(kept.size());
        kept.push_back(std::move(from[index]));
    }
    return places[index];
}

void drop_unused_materials(Scene& scene) {
    std::vector<Material> materials;
    std::vector<int> places(scene.materials.size(), -1);
    for (Mesh& mesh : scene.meshes)
        mesh.material = renumber(static_cast<int>(mesh.material), scene.materials, materials, places);
    std::vector<Picture> pictures;
    places.assign(scene.pictures.size(), -1);
    for (Material& material : materials)
        for (TextureUse* use : texture_uses(material))
            if (use->picture >= 0)
                use->picture = renumber(use->picture, scene.pictures, pictures, places);
    scene.materials = std::move(materials);
    scene.pictures = std::move(pictures);
}

Pose scaled(Pose pose, double scale) {
    for (glm::dmat4& node : pose.nodes)
        for (int column = 0; column < 4; ++column)
            node[column] *= glm::dvec4(scale, scale, scale, 1);
    return pose;
}

} // namespace

std::size_t find_clip(const std::vector<std::string>& names, const std::string& wanted) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (wanted == std::to_string(i))
            return i;
    if (const auto found = std::find(names.begin(), names.end(), wanted); found != names.end())
        return found - names.begin();
    // Blender calls a take ARMATURE|ACTION, and the artist knows it as ACTION.
    const auto is_action = [&](const std::string& name) { return name.ends_with("|" + wanted); };
    if (std::ranges::count_if(names, is_action) == 1)
        return std::ranges::find_if(names, is_action) - names.begin();
    std::string known;
    for (std::size_t i = 0; i < names.size(); ++i)
        known += fmt::format("\n  {}: {}", i, names[i]);
    fail(Fault::usage, "there is no clip '{}'. Give --clip one of these indices or names:{}", wanted, known);
}

void require_clips(const Scene& scene) {
    if (scene.clips.empty())
        fail_unanimated();
}

void scale_scene(Scene& scene, double scale) {
    if (scale == 1)
        return;
    scene.rest = scaled(scene.rest, scale);
    for (Material& material : scene.materials)
        scale_volume(material, static_cast<float>(scale), static_cast<float>(scale));
    for (Clip& clip : scene.clips)
        clip.pose_at = [unscaled = clip.pose_at, scale](double time) { return scaled(unscaled(time), scale); };
}

void stand_upright(Scene& scene, Up up) {
    // In the order of Up's values: where the X and Y axes go.
    constexpr std::array<std::array<glm::dvec3, 2>, 6> axes = {{{{{1, 0, 0}, {0, 1, 0}}},
                                                                {{{1, 0, 0}, {0, 0, -1}}},
                                                                {{{0, 1, 0}, {-1, 0, 0}}},
                                                                {{{1, 0, 0}, {0, -1, 0}}},
                                                                {{{1, 0, 0}, {0, 0, 1}}},
                                                                {{{0, -1, 0}, {1, 0, 0}}}}};
    if (up == Up::y)
        return;
    const auto [x, y] = axes[static_cast<std::size_t>(up)];
    const auto turned = [turn = glm::dmat4(glm::dmat3(x, y, glm::cross(x, y)))](Pose pose) {
        for (glm::dmat4& node : pose.nodes)
            node = turn * node;
        return pose;
    };
    scene.rest = turned(scene.rest);
    for (Clip& clip : scene.clips)
        clip.pose_at = [lying = clip.pose_at, turned](double time) { return turned(lying(time)); };
}

std::vector<std::uint32_t> narrow_meshes(Scene& scene, const BakeOptions& options) {
    std::vector<std::uint32_t> kept = exclude_meshes(scene, options.excluded);
    drop_unused_materials(scene);
    if (scene.doubtful_units && options.scale == 1)
        scene.warnings.emplace_back(
            "The file has no units, and is taken as metres. For centimetres, give --scale 0.01.");
    scale_scene(scene, options.scale);
    return kept;
}

Narrowed narrow_scene(Scene& scene, const BakeOptions& options) {
    return {choose_clips(scene, options), narrow_meshes(scene, options)};
}

} // namespace wingbeat
