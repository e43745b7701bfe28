#include "baker/scene/fbx/caches.h"

#include "baker/scene/cache/cache_files.h"
#include "baker/scene/cache/stored.h"
#include "baker/scene/named_files.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

namespace wingbeat::fbx {
namespace {

std::string text_property(const Object& object, std::string_view name) {
    const std::span<const Value> values = property(object, name);
    return values.empty() ? "" : std::string(values[0].text);
}

std::filesystem::path find_cache_file(Scene& scene, const Object& deformer, const std::filesystem::path& model,
                                      std::string_view mesh) {
    std::vector<std::string> written;
    for (const Object* cache : linked(deformer.parts, "Cache"))
        written = {text_property(*cache, "CacheFileName"), text_property(*cache, "CacheAbsoluteFileName")};
    std::erase(written, "");
    if (written.empty())
        fail_damaged(fmt::format("the cache of '{}' has no file name", mesh));
    const std::optional<std::filesystem::path> file =
        find_named_file(model, scene.sources.textures.emplace_back(written));
    if (!file)
        fail(Fault::input,
             "the cache of '{}' is missing: '{}'. Copy its folder along with the model, or name it with --cache.", mesh,
             valid_utf8(written[0]));
    return *file;
}

} // namespace

const Object* cache_deformer(const Object& geometry) {
    for (const Object* deformer : linked(geometry.parts, "Deformer", "VertexCacheDeformer"))
        if (number_property(*deformer, "Active", 1) != 0 && number_property(*deformer, "ChannelType", 0) == 0)
            return deformer;
    return nullptr;
}

PointCache open_fbx_cache(Scene& scene, const Object& deformer, const std::filesystem::path& model,
                          std::string_view mesh, std::size_t points) {
    constexpr double fbx_default_rate = 30;
    try {
        const std::string channel = text_property(deformer, "ChannelName");
        PointCache cache =
            open_cache(find_cache_file(scene, deformer, model, mesh),
                       scene.frame_rate > 0 ? scene.frame_rate : fbx_default_rate, {&channel, 1}, scene.sources);
        require_points(cache, points, mesh);
        return cache;
    } catch (const Error& error) {
        const auto refuse = [error](std::size_t, std::span<const std::uint32_t>) -> std::vector<glm::vec3> {
            throw Error(error);
        };
        return {std::string(mesh), points, {0}, refuse};
    }
}

} // namespace wingbeat::fbx
