#include "baker/preview/draws.h"

#include "baker/preview/part_colours.h"
#include "base/shown_material.h"
#include "cards.frag.h"
#include "cards.vert.h"
#include "instants.vert.h"
#include "mesh.frag.h"
#include "mesh.vert.h"
#include "ribbon.frag.h"
#include "ribbon.vert.h"
#include "volume.frag.h"
#include "volume.vert.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

/// Which of a mesh's fragments a draw keeps, as in draw.glsl. All but the first are see-through.
enum class Layer { solid, nearest_depth, farther, nearest };

/// The block of draw.glsl, in std140.
struct DrawParameters {
    glm::mat4 to_clip, from_clip;
    glm::vec4 to_sun;
    float picture_size, least_alpha, solid_alpha, normal_scale;
    glm::ivec4 instants;
    glm::vec4 part_colour;
    ClipParameters clip;
    std::array<glm::vec4, 2> ribbons;
    glm::vec4 instance_velocity;
    VolumeParameters volume;
    CardsParameters cards;
    FoliageParameters foliage;
    Weather weather;
    glm::vec2 wind_clock;
    float time, mesh_time, shutter, period;
    std::int32_t repeats;
    std::uint32_t carried, behind_scene;
    Show show;
    Layer layer;
    float top_speed, jitter, waves, clock;
    std::uint32_t count_fragments;
};

constexpr std::uint32_t in_wind = 8, at_instants = 16; ///< As in mesh.vert and mesh.frag.

/// The clear margin of a wing's picture must not pass for the nearest surface.
constexpr float faintest_alpha = 0.002F;

/// From this alpha on a blended material counts as solid. Show::parts paints even a faint wing in full.
float solid_alpha(const Shot& shot) {
    return shot.show == Show::parts ? 0.02F : 0.98F;
}

const BakedClip& clip_of(const View& view) {
    return view.stage.bake.clips[view.shot.clip];
}

/// Wrapped in doubles, so that a late time is as precise as an early one.
float clip_time(const BakedClip& clip, double time) {
    return static_cast<float>(clip.loop && clip.duration > 0 ? std::fmod(time, clip.duration) : time);
}

DrawParameters common_parameters(const View& view, std::size_t page, const BlurPart* part) {
    const Shot& shot = view.shot;
    return {.to_clip = view.to_clip,
            .from_clip = glm::inverse(view.to_clip),
            .to_sun = {glm::normalize(shot.to_sun), 0},
            .picture_size = static_cast<float>(shot.size),
            .clip = clip_parameters(view.stage.bake, clip_of(view), page),
            .time = clip_time(clip_of(view), shot.time),
            .shutter = static_cast<float>(shot.shutter),
            .period = part ? part->period : 1,
            .repeats = part ? part->repeats : 1,
            .carried = part != nullptr,
            .behind_scene = view.scene_depth != nullptr,
            .show = shot.show,
            .top_speed = view.top_speed,
            .jitter = view.jitter,
            .waves = shot.waves,
            .clock = static_cast<float>(std::fmod(shot.clock, 10)),
            .count_fragments = shot.count_fragments};
}

std::vector<gpu::Binding> common_bindings(const View& view, const BlurPart* part) {
    Stage& stage = view.stage;
    return {view.scene_depth ? *view.scene_depth : stage.black, part ? texture_of(stage, part->anchor) : stage.black};
}

/// As in draw.glsl.
glm::ivec4 instants_of(const Bake& bake, std::uint32_t mesh, const PosedVertices& posed) {
    std::size_t vertices = 0, first = 0;
    for (std::uint32_t index = 0; index < bake.meshes.size(); ++index) {
        first = index == mesh ? vertices : first;
        vertices += bake.meshes[index].geometry.positions.size();
    }
    return {posed.positions.bytes / sizeof(glm::vec4) / vertices, vertices, first, 0};
}

gpu::Draw draw_mesh(const View& view, std::uint32_t index, const Posed& posed, Layer layer,
                    const gpu::Texture& nearest_depth) {
    Stage& stage = view.stage;
    const BakedMesh& mesh = stage.bake.meshes[index];
    const Material& material = stage.bake.materials[mesh.material];
    const Page& page = stage.bake.pages[mesh.page];

    DrawParameters parameters = common_parameters(view, mesh.page, posed.part);
    parameters.mesh_time = clip_time(clip_of(view), posed.time);
    parameters.foliage = foliage_parameters(stage.bake);
    parameters.weather = view.shot.weather;
    parameters.wind_clock = split_clock(posed.time);
    parameters.layer = layer;
    parameters.normal_scale = material.normal_texture.picture < 0 ? 0 : material.normal_scale;
    if (shown_alpha_mode(material) == AlphaMode::mask)
        parameters.least_alpha = material.alpha_cutoff;
    if (shown_alpha_mode(material) == AlphaMode::blend) {
        parameters.least_alpha = faintest_alpha;
        parameters.solid_alpha = solid_alpha(view.shot);
    }
    const std::optional<std::size_t> holder = part_holding(clip_of(view), index);
    parameters.part_colour = {(holder ? part_colour(*holder) : body_colour).srgb, 1};

    const gpu::Texture* flowmap = &stage.black;
    for (const Flowmap& map : clip_of(view).flowmaps)
        if (view.shot.show == Show::flow && map.material == mesh.material)
            flowmap = &texture_of(stage, map.texture, gpu::Edge::repeat);
    const StagedMesh& staged = stage.meshes[index];
    std::vector<gpu::Binding> bindings = common_bindings(view, posed.part);
    if (posed.instants) {
        parameters.instants = instants_of(stage.bake, index, *posed.instants);
        bindings.insert(bindings.end(),
                        {gpu::Texels{posed.instants->positions}, gpu::Texels{posed.instants->tangent_frames}});
    } else {
        bindings.insert(bindings.end(),
                        {texture_of(stage, page.animation),
                         texture_of(stage, view.shot.show == Show::velocity ? page.motion.value() : page.animation)});
    }
    bindings.insert(bindings.end(), {staged.base_colour, staged.normal_map, *flowmap, stage.dots, nearest_depth});
    const bool writes_depth = layer == Layer::nearest_depth || (layer == Layer::solid && !view.shot.count_fragments);
    return {posed.instants ? shaders::instants_vert : shaders::mesh_vert,
            shaders::mesh_frag,
            writes_depth ? gpu::Blend::opaque : gpu::Blend::over,
            staged.faces,
            staged.triangles,
            parameters,
            bindings,
            posed.instants ? at_instants : playback_number(stage.bake) + (stage.bake.wind ? in_wind : 0),
            static_cast<std::uint32_t>(std::max(parameters.instants.x, 1)),
            posed.instants ? 0b110U : ~0U};
}

gpu::Draw draw_ribbon(const View& view, std::uint32_t index, double time) {
    Stage& stage = view.stage;
    const std::uint32_t page = stage.bake.meshes[index].page;
    DrawParameters parameters = common_parameters(view, page, nullptr);
    parameters.mesh_time = clip_time(clip_of(view), time);
    parameters.ribbons = ribbon_parameters(stage.bake.ribbons.value().look);
    parameters.instance_velocity = {view.shot.velocity, 0};
    std::vector<gpu::Binding> bindings = common_bindings(view, nullptr);
    bindings.emplace_back(texture_of(stage, stage.bake.pages[page].animation));
    bindings.insert(bindings.end(), stage.ribbon_textures.begin(), stage.ribbon_textures.end());
    return {shaders::ribbon_vert,
            shaders::ribbon_frag,
            view.shot.show == Show::normal ? gpu::Blend::opaque : gpu::Blend::over,
            gpu::Faces::both,
            stage.meshes[index].triangles,
            parameters,
            bindings,
            playback_number(stage.bake)};
}

} // namespace

bool is_blended(const Bake& bake, std::uint32_t mesh) {
    return !is_ribbon(bake, mesh) && shown_alpha_mode(bake.materials[bake.meshes[mesh].material]) == AlphaMode::blend;
}

void draw_solids(const View& view, const Posed& posed, std::vector<gpu::Draw>& draws) {
    for (const std::uint32_t index : posed.meshes)
        if (!is_ribbon(view.stage.bake, index))
            draws.push_back(draw_mesh(view, index, posed, Layer::solid, view.stage.black));
}

void draw_ribbons(const View& view, const Posed& posed, std::vector<gpu::Draw>& draws) {
    for (const std::uint32_t index : posed.meshes)
        if (is_ribbon(view.stage.bake, index))
            draws.push_back(draw_ribbon(view, index, posed.time));
}

void draw_see_through(const View& view, const Posed& posed, const gpu::Target& nearest, std::vector<gpu::Draw>& draws) {
    std::vector<gpu::Draw> depth_draws;
    for (const std::uint32_t index : posed.meshes)
        if (is_blended(view.stage.bake, index))
            depth_draws.push_back(draw_mesh(view, index, posed, Layer::nearest_depth, view.stage.black));
    if (depth_draws.empty())
        return;
    gpu::render_pass(view.stage.device, nearest, depth_draws);
    for (const Layer layer : {Layer::farther, Layer::nearest})
        for (const std::uint32_t index : posed.meshes)
            if (is_blended(view.stage.bake, index))
                draws.push_back(draw_mesh(view, index, posed, layer, nearest.depth));
}

gpu::Draw draw_volume(const View& view, const BlurPart& part) {
    DrawParameters parameters = common_parameters(view, 0, &part);
    parameters.volume = volume_parameters(part.volume);
    std::vector<gpu::Binding> bindings = common_bindings(view, &part);
    bindings.emplace_back(texture_of(view.stage, first_with_blur(view.stage.bake, part).volume.texture));
    return {shaders::volume_vert, shaders::volume_frag, gpu::Blend::over, gpu::Faces::back,
            view.stage.box,       parameters,           bindings,         !part.volume.texture.is_eight_bit()};
}

gpu::Draw draw_cards(const View& view, const BlurPart& part) {
    DrawParameters parameters = common_parameters(view, 0, &part);
    parameters.cards = cards_parameters(part.cards);
    std::vector<gpu::Binding> bindings = common_bindings(view, &part);
    const BlurCards& cards = first_with_blur(view.stage.bake, part).cards;
    bindings.emplace_back(texture_of(view.stage, cards.texture));
    return {shaders::cards_vert,
            shaders::cards_frag,
            gpu::Blend::over,
            gpu::Faces::front,
            triangles_of(view.stage, cards),
            parameters,
            bindings,
            !cards.texture.is_eight_bit()};
}

} // namespace wingbeat
