#include "baker/bake/measure_blur.h"

#include "baker/blur/surface/stand_in.h"
#include "baker/preview/measure.h"
#include "baker/vat/vat.h"

namespace wingbeat {
namespace {

/// The part on a light mesh with an animation of its own, which leaves the bake's pages out of memory.
Bake bake_stand_in(const Job& job, const Clip& source, const Beat& beat, const BakedClip& clip, BlurPart part) {
    Scene scene = stand_in_for(job.scene, source, beat);
    // Fixed frames cannot miss a limit. A cubic's are too few to blend in straight lines.
    const double rate = (clip.blend == FrameBlend::cubic ? 3.0 : 1.0) * clip.frames / clip.period;
    const double fps = std::min(rate, 8192.0 / clip.duration);
    Vat vat = bake_vat({job.device, scene, [&](std::string_view, double) { job.on_progress(0); }},
                       {.clips = {{.fps = fps, .substeps = 1}}, .motion = false});
    part.meshes = spread(vat.layout.meshes.size(), vat.layout.meshes.size());
    vat.clips[0].loop = clip.loop;
    vat.clips[0].blur = {std::move(part)};
    return {.encoding = vat.encoding,
            .meshes = std::move(vat.layout.meshes),
            .materials = std::move(scene.materials),
            .pictures = std::move(scene.pictures),
            .pages = std::move(vat.pages),
            .clips = std::move(vat.clips)};
}

} // namespace

void measure_blur(const Job& job, const std::vector<std::vector<Beat>>& beats, Bake& bake) {
    std::size_t all_vertices = 0;
    for (const BakedMesh& mesh : bake.meshes)
        all_vertices += mesh.geometry.positions.size();
    std::optional<Stage> whole;
    for (std::size_t clip = 0; clip < beats.size(); ++clip)
        for (std::size_t index = 0; index < beats[clip].size(); ++index) {
            const Job measuring = job.at("Measuring the blur of " + bake.clips[clip].name);
            const auto on_progress = [&](double fraction) { measuring.on_progress(fraction); };
            BlurPart& part = bake.clips[clip].blur[index];
            PartReport report;
            if (all_vertices <= most_measured_vertices) {
                report = measure_part(whole ? *whole : whole.emplace(set_stage(job.device, bake)), clip, index,
                                      vertices_of(bake, part), on_progress);
            } else {
                const Bake stand_in =
                    bake_stand_in(measuring, job.scene.clips[clip], beats[clip][index], bake.clips[clip], part);
                Stage stage = set_stage(job.device, stand_in);
                report = measure_part(stage, 0, 0, vertices_of(bake, part), on_progress);
            }
            part.measured = report.tiers;
            part.volume.handover = report.volume_handover;
            part.cards.handover = report.cards_handover;
        }
}

} // namespace wingbeat
