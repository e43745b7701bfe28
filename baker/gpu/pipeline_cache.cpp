#include "baker/gpu/context.h"
#include "baker/memo/cache_folder.h"

namespace wingbeat::gpu {
namespace {

/// Past this it mostly holds the shaders of earlier releases, and starts again.
constexpr std::size_t most_cached_bytes = std::size_t{32} << 20;

std::size_t cache_size(const Context& context) {
    std::size_t size = 0;
    return vkGetPipelineCacheData(context.device, context.pipeline_cache, &size, nullptr) == VK_SUCCESS ? size : 0;
}

/// A helper runs other shaders than its owner, and keeps its own.
Key cache_name(const Context& context) {
    return key_of(context.adapter.info.identity, context.helps);
}

} // namespace

void open_pipeline_cache(Context& context) {
    // A driver checks only the header of what it is given, and read_cached() checks the rest.
    Bytes kept = read_cached(context.options.cache_folder, cache_name(context), {});
    if (kept.size() > most_cached_bytes)
        kept.clear();
    const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                         .initialDataSize = kept.size(),
                                         .pInitialData = kept.data()};
    context.pipeline_cache =
        create<VkPipelineCache>(context, context.cleanup, info, vkCreatePipelineCache, vkDestroyPipelineCache);
    context.cached_bytes = cache_size(context);
}

void save_pipeline_cache(const Context& context) {
    // Lavapipe's never grows, as it has a cache of its own.
    std::size_t size = cache_size(context);
    if (size <= context.cached_bytes)
        return;
    try {
        Bytes data(size);
        if (vkGetPipelineCacheData(context.device, context.pipeline_cache, &size, data.data()) != VK_SUCCESS)
            return;
        data.resize(size);
        write_cached(context.options.cache_folder, cache_name(context), {}, std::move(data));
    } catch (const std::bad_alloc&) {
        return; // The device is being closed, and the cache only saves time.
    }
}

} // namespace wingbeat::gpu
