// A libFuzzer target for our own readers of Alembic and of point caches. scripts/fuzz runs it.
#include "baker/scene/alembic/import_alembic.h"
#include "baker/scene/cache/cache_files.h"
#include "baker/scene/cache/settle.h"
#include "baker/scene/cache/stored.h"
#include "baker/scene/text.h"
#include "baker/scene/visibility.h"
#include "base/error.h"
#include "base/files.h"
#include "tests/cache/writers.h"

namespace wingbeat {
namespace {

/// Some file systems wait for the disk when a file is overwritten.
void write_anew(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
    std::filesystem::remove(path);
    write_file(path, bytes);
}

void play_alembic(std::span<const std::uint8_t> file) {
    write_anew("input.abc", file);
    Scene scene = import_alembic("input.abc", Points::welded);
    if (scene.meshes.empty())
        return;
    settle_caches(scene, "clip");
    apply_visibility(scene);
    for (const Clip& clip : scene.clips)
        for (const double time : {0.0, clip.duration / 3, clip.duration})
            clip.pose_at(time);
}

/// A .pc2 is known by its first bytes, whatever its name.
void play_cache(std::span<const std::uint8_t> file) {
    const bool is_maya = as_text(file).starts_with("FOR");
    write_anew("input.xml", as_bytes(test::MayaCache().description(1, 2)));
    write_anew(is_maya ? "input.mc" : "input.mdd", file);
    Sources sources;
    const PointCache cache = open_cache(is_maya ? "input.xml" : "input.mdd", 24, {}, sources);
    read_sample(cache, cache.times.size() - 1);
}

} // namespace
} // namespace wingbeat

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace wingbeat;
    try {
        (as_text({bytes, size}).starts_with("Ogawa") ? play_alembic : play_cache)({bytes, size});
    } catch (const Error&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
