#include "baker/bake/exports.h"

#include "baker/export/openvat.h"
#include "baker/preview/playback.h"

#include <cassert>

namespace wingbeat {
namespace {

Frame play_frame(Stage& stage, const BakedClip& clip, std::uint32_t index) {
    // At its very end, a loop would be back at its start.
    const float end = clip.loop ? std::nextafter(clip.duration, 0.0F) : clip.duration;
    const double time = std::min<double>(static_cast<double>(clip.duration) * index / clip.frames, end);
    const std::vector<PlayedVertex> vertices = play_vertices(stage, clip, time);
    Frame frame;
    frame.positions.reserve(vertices.size());
    frame.rotations.reserve(vertices.size());
    for (const PlayedVertex& vertex : vertices) {
        frame.positions.emplace_back(vertex.position);
        frame.rotations.push_back(frame_rotation(vertex.normal, vertex.tangent));
    }
    return frame;
}

} // namespace

std::vector<Attachment> export_bake(gpu::Device& device, const Bake& dense, Export layout, const std::string& name,
                                    std::span<const double> limits, std::vector<std::string>& warnings,
                                    HoudiniTarget target) {
    assert(layout != Export::png && limits.size() == dense.clips.size());
    Stage stage = set_stage(device, dense);
    const ExportSource source{dense, file_name_from(name), limits, [&](std::size_t clip, std::uint32_t frame) {
                                  return play_frame(stage, dense.clips[clip], frame);
                              }};
    return layout == Export::openvat ? write_openvat(source, warnings) : write_houdini(source, target, warnings);
}

} // namespace wingbeat
