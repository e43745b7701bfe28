// A libFuzzer target for our own FBX reader: everything that meets the artist's bytes. scripts/fuzz runs it.
#include "baker/scene/fbx/deformers.h"
#include "baker/scene/fbx/omissions.h"
#include "baker/scene/fbx/read_scene.h"
#include "baker/scene/fbx/surface_copy.h"
#include "base/error.h"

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

    Scene scene = read_motion(document, source);
    for (const Clip& clip : scene.clips)
        play(clip);

    const std::vector<Surface> surfaces = list_surfaces(source);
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
