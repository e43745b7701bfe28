#include "baker/bake/measure_blur.h"

#include "baker/blur/anchor.h"
#include "baker/blur/surface/stand_in.h"
#include "baker/preview/measure.h"
#include "baker/sample/aside.h"
#include "baker/sample/sample.h"
#include "baker/vat/study/vertices.h"

namespace wingbeat {
namespace {

/// A bake of one part and no animation, on the meshes of its stand-in.
Bake bake_of(const Scene& stand_in, const BakedClip& clip, BlurPart part) {
    Bake bake{.materials = stand_in.materials, .pictures = stand_in.pictures};
    for (const Mesh& mesh : stand_in.meshes) {
        bake.meshes.push_back({.material = mesh.material,
                               .geometry = mesh.geometry,
                               .source = static_cast<std::uint32_t>(bake.meshes.size())});
        bake.meshes.back().geometry.uv_sets.emplace_back(mesh.geometry.positions.size(), glm::vec2(0));
    }
    part.meshes = spread(bake.meshes.size(), bake.meshes.size());
    bake.pages = {{.animation = {.width = 1, .height = 1}}};
    bake.clips = {{.duration = clip.duration,
                   .loop = clip.loop,
                   .period = clip.duration,
                   .bounds = clip.bounds,
                   .storage = {Storage()},
                   .blur = {std::move(part)}}};
    return bake;
}

PartReport measure_stand_in(const Job& job, const Clip& source, const Beat& beat, const BakedClip& clip,
                            const BlurPart& part, std::size_t vertices) {
    const Scene scene = stand_in_for(job.scene, beat);
    const Job posing{job.device, scene};
    const Rig rig = upload_rig(posing, all_vertices(scene));
    const std::vector<Rigid> track = decode_anchor(part.anchor);
    const auto within_clip = [&](double time) {
        return clip.loop ? glm::mod(time, source.duration) : std::clamp(time, 0.0, source.duration);
    };
    const auto pose = [&](std::span<const double> times, double now) {
        const Rigid from_now = inverse(along_track(track, within_clip(now) / source.duration));
        const Poses poses = upload_poses(posing, times.size(), [&](std::size_t i) {
            const double time = within_clip(times[i]);
            return joint_pose(scene,
                              seen_from(along_track(track, time / source.duration) * from_now, source.pose_at(time)));
        });
        const Samples samples = sample(posing, rig, poses, Channels::with_tangent_frames);
        return PosedVertices{samples.positions, samples.tangent_frames};
    };
    const Bake bake = bake_of(scene, clip, part);
    Stage stage = set_stage(job.device, bake);
    const std::vector<Shot> shots = choose_measuring_shots(stage);
    Aside baked(job, helper_for(job), [&](const Job& aside) {
        const Bake bare = bake_of(Scene(), clip, part);
        Stage own = set_stage(aside.device, bare);
        return draw_baked_tiers(own, shots);
    });
    TierPictures pictures = draw_posed_tiers(stage, shots, {pose, poses_per_batch(posing, rig.count)},
                                             [&](double fraction) { job.on_progress(fraction); });
    pictures.merge(baked.wait());
    return report_tiers(part, pictures, vertices);
}

} // namespace

void measure_blur(const Job& job, const std::vector<std::vector<Beat>>& beats, std::span<const BakedMesh> meshes,
                  std::span<BakedClip> clips) {
    for (std::size_t index = 0; index < beats.size(); ++index)
        for (std::size_t number = 0; number < beats[index].size(); ++number) {
            BakedClip& clip = clips[index];
            BlurPart& part = clip.blur[number];
            const Beat& beat = beats[index][number];
            const std::size_t vertices = vertices_of(meshes, part);
            // The names of its files, and its meshes, change with the other clips.
            const Key blur = key_of(part.anchor.halves, part.volume.texture.halves, part.cards.texture.halves);
            const PartReport report = job.recall(
                "measure", index, std::tuple(job.paint(), key_of(beat), blur, clip.loop, clip.bounds, vertices), [&] {
                    return measure_stand_in(job.at("Measuring the blur of " + clip.name), job.scene.clips[index], beat,
                                            clip, part, vertices);
                });
            part.measured = report.tiers;
            part.volume.handover = report.volume_handover;
            part.cards.handover = report.cards_handover;
        }
}

} // namespace wingbeat
