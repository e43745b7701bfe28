#include "baker/ribbon/ribbon_scene.h"

#include "baker/bake/choose.h"
#include "baker/ribbon/simulate.h"
#include "baker/ribbon/textures.h"
#include "base/error.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

/// The most that the run-time lag moves a tip, as a fraction of its strip's length. The bounds grow by as much.
constexpr float reach_fraction = 0.3F;

Clip idle_clip(const Pose& rest) {
    constexpr int seconds = 4, keys = 8 * seconds;
    Clip clip{.name = "idle", .duration = seconds, .pose_at = [rest](double) { return rest; }};
    for (int key = 0; key <= keys; ++key)
        clip.key_times.push_back(clip.duration * key / keys);
    return clip;
}

std::uint32_t add_node(Scene& scene, int parent) {
    scene.nodes.push_back({.parent = parent});
    scene.rest.nodes.emplace_back(1);
    return static_cast<std::uint32_t>(scene.nodes.size() - 1);
}

/// A node that stays at the origin, in every clip.
std::uint32_t add_still_node(Scene& scene) {
    for (Clip& clip : scene.clips)
        clip.pose_at = [body_at = clip.pose_at](double time) {
            Pose pose = body_at(time);
            pose.nodes.emplace_back(1);
            return pose;
        };
    return add_node(scene, -1);
}

void check_count(const std::vector<Guide>& guides) {
    if (guides.empty())
        fail(Fault::usage, "there is no guide. Add [[guide]], and then points = [[0, 0, 0], [1, 0.5, 0]].");
    int strips = 0;
    for (const Guide& guide : guides) {
        strips += (guide.strands + (guide.fill > 0 ? 1 : 0)) * (guide.mirror ? 2 : 1);
        if (strips > most_strips)
            fail(Fault::usage, "{}: this guide brings the strips to {}, and the limit is {}. Use fewer strands.",
                 guide.place, strips, most_strips);
    }
}

template <typename T>
void append(std::vector<T>& to, const std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

/// The root's joint is the carrier's own node, so the root cannot leave it.
void add_strip(Scene& scene, Mesh& mesh, const Strip& strip) {
    const auto root = static_cast<std::uint32_t>(scene.joints.size());
    std::uint32_t node = strip.beads[0].carrier;
    scene.joints.push_back({node, glm::inverse(scene.rest.nodes[node])});
    for (std::size_t link = 0; link < strip_links; ++link) {
        node = add_node(scene, static_cast<int>(node));
        scene.joints.push_back({node});
    }
    for (const glm::vec2& uv : strip.geometry.uv_sets[1]) {
        const float at = uv.x * strip_links;
        const auto bead = static_cast<std::uint32_t>(std::lround(at));
        const float away = at - static_cast<float>(bead), other = glm::smoothstep(0.0F, 1.0F, std::abs(away));
        // Easing the weights in and out leaves no kink at a bead.
        mesh.influences.push_back({root + bead, other > 1e-6F ? 1 - other : 1});
        if (other > 1e-6F)
            mesh.influences.push_back({away > 0 ? root + bead + 1 : root + bead - 1, other});
        mesh.influence_starts.push_back(static_cast<std::uint32_t>(mesh.influences.size()));
    }
    Geometry& all = mesh.geometry;
    for (const std::uint32_t index : strip.geometry.indices)
        all.indices.push_back(index + static_cast<std::uint32_t>(all.positions.size()));
    append(all.positions, strip.geometry.positions);
    append(all.normals, strip.geometry.normals);
    append(all.tangents, strip.geometry.tangents);
    append(all.colour_sets[0], strip.geometry.colour_sets[0]);
    for (std::size_t set = 0; set < all.uv_sets.size(); ++set)
        append(all.uv_sets[set], strip.geometry.uv_sets[set]);
}

/// For whatever knows only glTF: glowing strands that blend, and do not pan.
std::uint32_t add_plain_material(Scene& scene, const Picture& wave, glm::vec3 colour) {
    scene.pictures.push_back(wave);
    const TextureUse use{.picture = static_cast<int>(scene.pictures.size() - 1), .wrap_v = Wrap::clamp};
    scene.materials.push_back({.name = "ribbons",
                               .emissive = colour,
                               .alpha_mode = AlphaMode::blend,
                               .double_sided = true,
                               .base_colour_texture = use});
    return static_cast<std::uint32_t>(scene.materials.size() - 1);
}

void trail_clips(Scene& scene, const std::vector<Strip>& strips, const Dynamics& dynamics, const BakeOptions& baking) {
    std::vector wanted(scene.clips.size(), baking.clips.empty());
    for (const std::string& name : baking.clips)
        wanted[find_clip(scene.clips, name)] = true;
    std::vector loops(scene.clips.size(), baking.each_clip.loop);
    for (const ClipOverride& entry : baking.overrides)
        loops[find_clip(scene.clips, entry.clip)] = entry.options.loop;
    for (std::size_t clip = 0; clip < scene.clips.size(); ++clip)
        if (wanted[clip])
            scene.clips[clip] = trail_clip(scene.clips[clip], scene.rest, strips, dynamics, loops[clip]);
}

} // namespace

RibbonScene add_ribbons(Scene body, const RibbonOptions& options, const BakeOptions& baking) {
    check_count(options.guides);
    RibbonScene result{.scene = std::move(body)};
    Scene& scene = result.scene;
    result.roots_move = !scene.clips.empty();
    if (scene.clips.empty())
        scene.clips.push_back(idle_clip(scene.rest));
    const std::optional<std::uint32_t> trunk = find_trunk(scene);
    const std::uint32_t still = add_still_node(scene);

    std::vector<Strip> strips;
    for (std::uint32_t number = 0; number < options.guides.size(); ++number) {
        const Guide& guide = options.guides[number];
        if (result.roots_move && !trunk && guide.bones.empty() && guide.attach.empty())
            fail(Fault::usage,
                 "{}: no bone carries most of the model. Say which carries this guide: attach = \"BONE\".",
                 guide.place);
        for (const Course& course : find_courses(scene, guide, trunk.value_or(still)))
            append(strips, make_strips(course, guide, options, number));
    }
    Ribbons& ribbons = result.ribbons;
    ribbons.strips = static_cast<std::uint32_t>(strips.size());
    ribbons.textures = make_textures(options, scene.warnings);
    trail_clips(scene, strips, options.dynamics, baking);

    Mesh mesh{.name = "ribbons",
              .node = still,
              .material = add_plain_material(scene, ribbons.textures[0], options.colour),
              .influence_starts = {0}};
    mesh.geometry.uv_sets.resize(3);
    mesh.geometry.colour_sets.resize(1);
    for (const Strip& strip : strips)
        add_strip(scene, mesh, strip);
    std::vector<glm::vec2>& freedoms = mesh.geometry.uv_sets[2];
    const float longest = std::ranges::max(freedoms, {}, [](glm::vec2 uv) { return uv.x; }).x;
    for (glm::vec2& freedom : freedoms)
        freedom.x /= longest;
    scene.meshes.push_back(std::move(mesh));

    ribbons.look = {.lag = static_cast<float>(options.lag),
                    .reach = options.lag > 0 ? reach_fraction * longest : 0,
                    .wave_speed = static_cast<float>(options.pan),
                    // The pattern overtakes the wave, so that the two never look like one picture sliding by.
                    .pattern_speed = static_cast<float>(1.5 * options.pan),
                    .pattern_scale = 0.7F,
                    .brightness = static_cast<float>(options.brightness),
                    .bloom = static_cast<float>(options.bloom)};
    return result;
}

} // namespace wingbeat
