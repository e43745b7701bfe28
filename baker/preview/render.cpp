#include "baker/preview/render.h"

#include "baker/gpu/compute.h"
#include "baker/preview/draws.h"
#include "baker/preview/top_speed.h"
#include "combine.comp.h"

#define WB_CPP
#include "runtime_shaders/wingbeat_tiers.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

enum class Operation : std::uint32_t {
    add_drawn,
    add_other,
    lay_other_over,
    lay_drawn_between
}; ///< As in combine.comp.

struct Renderer {
    Stage& stage;
    const Shot& shot;
    const BakedClip& clip = stage.bake.clips[shot.clip];
    float full_scale = top_speed(stage.bake, shot);
    gpu::Target scene = gpu::create_target(stage.device, shot.size, shot.size);
    gpu::Target layer = gpu::create_target(stage.device, shot.size, shot.size);
    gpu::Target nearest_surface = see_through_target();
    gpu::Target nearest_sharp = see_through_target(); ///< Kept while the parts are drawn.
    gpu::Buffer nothing = gpu::filled_buffer(stage.device, sizeof(glm::vec4));

    bool blends(std::span<const std::uint32_t> meshes) const {
        return std::ranges::any_of(meshes, [&](std::uint32_t mesh) { return is_blended(stage.bake, mesh); });
    }

    gpu::Target see_through_target() const {
        return blends(meshes_in_shot()) ? gpu::create_target(stage.device, shot.size, shot.size) : gpu::Target();
    }

    std::size_t pixel_count() const { return static_cast<std::size_t>(shot.size) * shot.size; }

    gpu::Buffer blank() const { return gpu::filled_buffer(stage.device, sizeof(glm::vec4) * pixel_count()); }

    void combine(Operation operation, const gpu::Texture& drawn, const gpu::Buffer& other, double weight,
                 const gpu::Buffer& sum) const {
        const struct {
            int size;
            float weight;
        } parameters{shot.size, static_cast<float>(weight)};
        gpu::dispatch(stage.device, {shaders::combine_comp, static_cast<std::uint32_t>(operation)}, {pixel_count()},
                      parameters, {drawn, gpu::Texels{other}, sum});
    }

    void add_pass(const gpu::Target& target, std::span<const gpu::Draw> draws, double weight,
                  const gpu::Buffer& sum) const {
        gpu::render_pass(stage.device, target, draws);
        combine(Operation::add_drawn, target.colour, nothing, weight, sum);
    }

    void add_meshes(const gpu::Target& target, const View& view, const Posed& posed, double weight,
                    const gpu::Buffer& sum) const {
        std::vector<gpu::Draw> draws;
        draw_solids(view, posed, draws);
        draw_see_through(view, posed, nearest_surface, draws);
        draw_ribbons(view, posed, draws);
        add_pass(target, draws, weight, sum);
    }

    /// Samples lie on a lattice that is centred in the pixel.
    View view_for(int sample) const {
        const double across = (sample + 0.5) / shot.samples - 0.5;
        const double down = std::remainder((sample - (shot.samples - 1) / 2.0) * 0.618034, 1.0);
        return {stage, shot, view_projection(shot.camera, clip.bounds, glm::dvec2(across, down) / double(shot.size)),
                full_scale, static_cast<float>(across + 0.5)};
    }

    std::vector<std::uint32_t> meshes_in_shot() const {
        if (shot.only_part)
            return clip.blur[*shot.only_part].meshes;
        if (shot.only_ribbons)
            return stage.bake.ribbons.value().meshes;
        std::vector<std::uint32_t> meshes(stage.bake.meshes.size());
        std::iota(meshes.begin(), meshes.end(), 0U);
        return meshes;
    }

    /// A part with only one of the volume and the cards draws that for either.
    bool uses_cards(const BlurPart& part) const {
        return is_baked(part.cards) &&
               (shot.tier == Tier::cards || shot.tier == Tier::automatic_with_cards || !is_baked(part.volume));
    }

    WbTiers tiers_of(const BlurPart& part) const {
        if (shot.show != Show::colour || shot.tier == Tier::sharp)
            return {1, 0};
        if (shot.tier == Tier::smear)
            return {WB_MOST_COPIES, 0};
        if (shot.tier == Tier::volume || shot.tier == Tier::cards)
            return {0, 1};
        const double overrun = clip.loop ? 0 : std::max(-shot.time, shot.time - clip.duration);
        const glm::vec3 nearest = glm::clamp(shot.camera.eye, clip.bounds.min, clip.bounds.max);
        const float range = shot.camera.ortho_height > 0 ? 1 : glm::distance(shot.camera.eye, nearest);
        return wb_tiers(wb_moving_shutter(static_cast<float>(shot.shutter), static_cast<float>(overrun)),
                        wb_pixels_per_metre(static_cast<float>(shot.size) * zoom_of(shot.camera), range), part.speed,
                        part.sweep, uses_cards(part) ? part.cards.handover : part.volume.handover);
    }

    /// A part's tiers are alternatives in time, so they add; the sum lies over the scene.
    gpu::Buffer render_part(const View& view, const BlurPart& part) const {
        const WbTiers tiers = tiers_of(part);
        gpu::Buffer sum = blank();
        for (int copy = 0; copy < tiers.copies; ++copy) {
            const float offset =
                wb_smear_time(0, static_cast<float>(shot.shutter), part.period / static_cast<float>(part.repeats), copy,
                              tiers.copies, view.jitter);
            add_meshes(layer, view, {part.meshes, shot.time + offset, &part},
                       shot.count_fragments ? 1 : (1.0 - tiers.blur) / tiers.copies, sum);
        }
        if (tiers.blur > 0) {
            const gpu::Draw draw = uses_cards(part) ? draw_cards(view, part) : draw_volume(view, part);
            add_pass(layer, {&draw, 1}, tiers.blur, sum);
        }
        return sum;
    }

    /// Lays what of the parts is nearer than `depth` over a picture.
    void lay_parts(View view, std::span<const BlurPart* const> parts, const gpu::Texture& depth,
                   const gpu::Buffer& picture) const {
        view.scene_depth = &depth;
        for (const BlurPart* part : parts)
            combine(Operation::lay_other_over, stage.black, render_part(view, *part), 1, picture);
    }

    /// A blur has no one depth, so it is drawn twice: up to the solids, and up to the nearest see-through surface.
    void add_parts_among_see_through(View view, const Posed& sharp, std::span<const BlurPart* const> parts,
                                     const gpu::Buffer& frame) const {
        std::vector<gpu::Draw> draws;
        draw_solids(view, sharp, draws);
        draw_ribbons(view, sharp, draws);
        add_pass(scene, draws, 1, frame);
        lay_parts(view, parts, scene.depth, frame);

        draws.clear();
        view.scene_depth = &scene.depth;
        draw_see_through(view, sharp, nearest_sharp, draws);
        const gpu::Buffer in_front = blank();
        lay_parts(view, parts, nearest_sharp.depth, in_front);
        gpu::render_pass(stage.device, layer, draws);
        combine(Operation::lay_drawn_between, layer.colour, in_front, 1, frame);
    }

    void add_sample(int sample, const gpu::Buffer& picture) const {
        std::vector<std::uint32_t> sharp = meshes_in_shot();
        std::vector<const BlurPart*> blurred;
        for (std::size_t index = 0; index < clip.blur.size(); ++index) {
            const BlurPart& part = clip.blur[index];
            const WbTiers tiers = tiers_of(part);
            if (shot.only_part.value_or(index) != index || (tiers.copies == 1 && tiers.blur == 0))
                continue;
            blurred.push_back(&part);
            for (const std::uint32_t mesh : part.meshes)
                std::erase(sharp, mesh);
        }

        const View view = view_for(sample);
        const gpu::Buffer frame = blank();
        if (!blurred.empty() && blends(sharp)) {
            add_parts_among_see_through(view, {sharp, shot.time}, blurred, frame);
        } else {
            add_meshes(scene, view, {sharp, shot.time}, 1, frame);
            lay_parts(view, blurred, scene.depth, frame);
        }
        combine(Operation::add_other, stage.black, frame, 1.0 / shot.samples, picture);
    }

    int reference_steps() const {
        if (shot.reference_steps > 0)
            return shot.reference_steps;
        double beats = 1;
        for (const BlurPart& part : clip.blur)
            beats = std::max(beats, shot.shutter / part.period);
        // Odd, so that whole beats do not share their phases.
        return shot.shutter > 0 ? static_cast<int>(std::min(256 * beats, 1020.0)) | 1 : shot.samples;
    }

    void add_reference_step(int step, const gpu::Buffer& picture) const {
        const int steps = reference_steps();
        const double time = shot.time + shot.shutter * ((step + 0.5) / steps - 0.5);
        add_meshes(scene, view_for(step % shot.samples),
                   {meshes_in_shot(), time, shot.only_part ? &clip.blur[*shot.only_part] : nullptr}, 1.0 / steps,
                   picture);
    }
};

} // namespace

Pixels render(Stage& stage, const Shot& shot, const std::function<void(double)>& on_progress) {
    const Renderer renderer{stage, shot};
    const gpu::Buffer picture = renderer.blank();
    const int passes = shot.tier == Tier::reference ? renderer.reference_steps() : shot.samples;
    for (int pass = 0; pass < passes; ++pass) {
        on_progress(static_cast<double>(pass) / passes);
        if (shot.tier == Tier::reference)
            renderer.add_reference_step(pass, picture);
        else
            renderer.add_sample(pass, picture);
    }
    return gpu::download<glm::vec4>(stage.device, picture);
}

} // namespace wingbeat
