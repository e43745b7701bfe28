// A libFuzzer target for our own FBX reader: everything that meets the artist's bytes. scripts/fuzz runs it.
#include "baker/scene/fbx/deformers.h"
#include "baker/scene/fbx/omissions.h"
#include "baker/scene/fbx/read_takes.h"
#include "baker/scene/fbx/surface_copy.h"
#include "formats/error.h"

#include <algorithm>
#include <cstdlib>

namespace wingbeat::fbx {
namespace {

void play(const Clip& clip) {
    const std::vector<double>& times = clip.key_times;
    if (times.empty() || times.front() != 0 || times.back() != clip.duration ||
        !std::is_sorted(times.begin(), times.end()))
        std::abort();
    for (const double time : {0.0, clip.duration / 3, times[times.size() / 2], clip.duration})
        clip.pose_at(time);
}

/// As import_fbx does, short of handing the checked copy of the surfaces to Assimp.
void read_everything(std::span<const std::uint8_t> file) {
    is_fbx(file);
    const Container container = read_container(file);
    const Document document(container);
    const RigSource source = read_rig(document);

    Scene scene{.rest = pose_layers(source.rig, {}, 0)};
    for (std::size_t node = 0; node < source.models.size(); ++node)
        scene.nodes.push_back({source.models[node]->name, source.rig.nodes[node].parent});
    const auto rig = std::make_shared<const Rig>(source.rig);
    for (Take& take : read_takes(document, source)) {
        add_clip(scene, rig, std::move(take));
        play(scene.clips.back());
    }

    std::vector<Surface> surfaces;
    for (const Object* model : source.models)
        for (const Object* geometry : linked(model->parts, "Geometry", "Mesh"))
            surfaces.push_back({model, geometry});
    warn_of_omissions(scene, document);
    write_surface_copy(scene, document, surfaces);
    for (const Surface& surface : surfaces)
        read_deformers(scene, source, *surface.model, *surface.geometry);
}

} // namespace
} // namespace wingbeat::fbx

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try {
        wingbeat::fbx::read_everything({bytes, size});
    } catch (const wingbeat::Error&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
