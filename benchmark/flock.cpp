#include "benchmark/flock.h"

#include "baker/bake/bake.h"
#include "baker/preview/draws.h"
#include "baker/preview/framing.h"
#include "baker/preview/part_colours.h"
#include "baker/scene/import.h"
#include "base/error.h"
#include "base/golden.h"

#define WB_CPP
#include "runtime_shaders/wingbeat_tiers.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <numeric>

namespace wingbeat::benchmark {
namespace {

constexpr int frame_size = 720;
constexpr int reference_steps = 257; ///< What `render` takes for one beat.
constexpr int timed_steps = 2;

struct Bird {
    Shot shot;
    glm::dmat4 to_clip;
};

/// Each bird has a cell of a square grid, and a phase and a side of its own. The shutter is open for one beat.
std::vector<Bird> arrange_flock(Stage& stage, int count) {
    constexpr int sides = 7;
    const BakedClip& clip = stage.bake.clips[0];
    Shot shot{.shutter = clip.blur.at(0).period, .size = frame_size, .samples = 1};
    std::vector<Camera> cameras;
    for (int side = 0; side < sides; ++side) {
        const float angle = 0.6F + glm::two_pi<float>() * static_cast<float>(side) / sides;
        cameras.push_back(frame_shot(stage, shot, {std::sin(angle), 0.4F, std::cos(angle)}));
    }

    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    std::vector<Bird> flock;
    for (int index = 0; index < count; ++index) {
        shot.time = clip.duration * (1 + golden_fraction(index));
        shot.camera = cameras[index % sides];
        const glm::dvec2 centre =
            (2.0 * glm::dvec2(glm::ivec2(index % columns, index / columns)) + 1.0) / double(columns) - 1.0;
        const glm::dmat4 to_cell =
            glm::scale(glm::translate(glm::dmat4(1), {centre, 0}), {1.0 / columns, 1.0 / columns, 1});
        flock.push_back({shot, to_cell * view_projection(shot.camera, clip.bounds, {0, 0})});
    }
    return flock;
}

struct Frame {
    Stage& stage;
    std::vector<Bird> flock;
    const BakedClip& clip = stage.bake.clips[0];
    gpu::Target scene = gpu::create_target(stage.device, frame_size, frame_size);
    gpu::Target layer = gpu::create_target(stage.device, frame_size, frame_size);

    using Draws = std::vector<gpu::Draw>;

    /// The meshes, `offset` shutters from each bird's time.
    void draw_meshes(std::span<const std::uint32_t> meshes, double offset) const {
        Draws draws;
        for (const auto& [shot, to_clip] : flock)
            draw_solids({stage, shot, to_clip}, {meshes, shot.time + offset * shot.shutter}, draws);
        gpu::render_pass(stage.device, scene, draws);
    }

    /// One layer of every part of every bird, hidden where the bodies are nearer.
    void draw_parts(const std::function<void(const View&, const BlurPart&, Draws&)>& add) const {
        Draws draws;
        for (const auto& [shot, to_clip] : flock)
            for (const BlurPart& part : clip.blur)
                add({.stage = stage, .shot = shot, .to_clip = to_clip, .scene_depth = &scene.depth}, part, draws);
        gpu::render_pass(stage.device, layer, draws);
    }

    void draw(Tier tier) const {
        std::vector<std::uint32_t> meshes(stage.bake.meshes.size());
        std::iota(meshes.begin(), meshes.end(), 0U);
        if (tier == Tier::sharp || tier == Tier::reference) {
            const int steps = tier == Tier::sharp ? 1 : timed_steps;
            for (int step = 0; step < steps; ++step)
                draw_meshes(meshes, (step + 0.5) / steps - 0.5);
            return;
        }
        std::erase_if(meshes, [&](std::uint32_t mesh) { return part_holding(clip, mesh).has_value(); });
        draw_meshes(meshes, 0);
        if (tier != Tier::smear) {
            draw_parts([&](const View& view, const BlurPart& part, Draws& draws) {
                draws.push_back(tier == Tier::volume ? draw_volume(view, part) : draw_cards(view, part));
            });
            return;
        }
        for (int copy = 0; copy < WB_MOST_COPIES; ++copy)
            draw_parts([&](const View& view, const BlurPart& part, Draws& draws) {
                const float offset = wb_smear_time(0, static_cast<float>(view.shot.shutter), part.period, copy,
                                                   WB_MOST_COPIES, view.jitter);
                draw_solids(view, {part.meshes, view.shot.time + offset, &part}, draws);
            });
    }
};

} // namespace

void compare_tiers(const std::string& device_choice) {
    double seconds = 0;
    gpu::Device device({.choice = device_choice, .on_shader_time = [&](const char*, double time) { seconds += time; }});
    const Bake bake = bake_scene(device, import_scene(from_utf8(WINGBEAT_FLOCK_MODEL)), {.flow = false}).bake;
    Stage stage = set_stage(device, bake);
    const gpu::Buffer fence = gpu::filled_buffer(device, 16);
    const auto time_frame = [&](const Frame& frame, Tier tier) {
        gpu::read_back(device, fence);
        seconds = 0;
        frame.draw(tier);
        gpu::read_back(device, fence);
        if (seconds <= 0)
            fail(Fault::device, "{} has no timestamps to time a frame with.", device.name);
        return tier == Tier::reference ? seconds * reference_steps / timed_steps : seconds;
    };

    fmt::print("  on {}, as multiples of the sharp mesh's time; the reference is scaled from {} of its {} sub-steps\n"
               "  birds       sharp      smear     volume      cards  reference\n",
               device.name, timed_steps, reference_steps);
    constexpr std::array tiers = {Tier::sharp, Tier::smear, Tier::volume, Tier::cards, Tier::reference};
    for (const auto& [birds, rounds] : {std::pair(1, 7), {100, 3}, {1000, 1}}) {
        const Frame frame{stage, arrange_flock(stage, birds)};
        // The least of several rounds leaves out compiling the shaders, and whatever else the machine was doing.
        std::vector<double> least(tiers.size(), HUGE_VAL);
        for (int round = 0; round < rounds; ++round)
            for (std::size_t tier = 0; tier < tiers.size(); ++tier)
                least[tier] = std::min(least[tier], time_frame(frame, tiers[tier]));
        fmt::print("  {:5} {:8.2f} ms", birds, 1000 * least[0]);
        for (std::size_t tier = 1; tier < tiers.size(); ++tier)
            fmt::print(" {:10.2f}", least[tier] / least[0]);
        fmt::print("\n");
        std::fflush(stdout);
    }
}

} // namespace wingbeat::benchmark
