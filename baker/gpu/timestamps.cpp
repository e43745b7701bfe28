#include "baker/gpu/context.h"

namespace wingbeat::gpu {

void prepare_timestamps(Context& context) {
    const std::uint32_t queue_family = context.adapter.queue_family;
    std::uint32_t count = queue_family + 1;
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(context.adapter.handle, &count, families.data());
    const std::uint32_t bits = families[queue_family].timestampValidBits;
    if (!context.options.on_shader_time || bits == 0)
        return;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(context.adapter.handle, &properties);
    const VkQueryPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = 2 * most_sets_in_flight};
    context.timestamps = {create<VkQueryPool>(context, context.cleanup, pool, vkCreateQueryPool, vkDestroyQueryPool),
                          UINT64_MAX >> (64 - bits), 1e-9 * properties.limits.timestampPeriod};
}

void start_timing(Context& context, const Shader& shader) {
    Timestamps& stamps = context.timestamps;
    if (stamps.pool == VK_NULL_HANDLE)
        return;
    const auto first = static_cast<std::uint32_t>(2 * stamps.shaders.size());
    stamps.shaders.push_back(shader.name);
    vkCmdResetQueryPool(context.commands, stamps.pool, first, 2);
    vkCmdWriteTimestamp(context.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps.pool, first);
}

void stop_timing(Context& context) {
    if (const Timestamps& stamps = context.timestamps; stamps.pool != VK_NULL_HANDLE)
        vkCmdWriteTimestamp(context.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps.pool,
                            static_cast<std::uint32_t>(2 * stamps.shaders.size() - 1));
}

void report_timing(Context& context) {
    Timestamps& stamps = context.timestamps;
    if (stamps.shaders.empty())
        return;
    std::vector<std::uint64_t> ticks(2 * stamps.shaders.size());
    check(vkGetQueryPoolResults(context.device, stamps.pool, 0, static_cast<std::uint32_t>(ticks.size()),
                                8 * ticks.size(), ticks.data(), 8, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read timestamps");
    for (std::size_t i = 0; i < stamps.shaders.size(); ++i)
        context.options.on_shader_time(
            stamps.shaders[i], stamps.tick * static_cast<double>((ticks[2 * i + 1] - ticks[2 * i]) & stamps.mask));
    stamps.shaders.clear();
}

} // namespace wingbeat::gpu
