#include "baker/gpu/context.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat::gpu {
namespace {

VkMemoryPropertyFlags wanted_flags(Memory memory) {
    constexpr VkMemoryPropertyFlags host = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    if (memory == Memory::device)
        return VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (memory == Memory::unified)
        return VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    // Reading uncached memory across a bus is about a hundred times slower.
    return memory == Memory::download ? host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : host;
}

std::uint32_t choose_type(const Context& context, std::uint32_t allowed, Memory memory) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(context.adapter.handle, &properties);
    const VkMemoryPropertyFlags wanted = wanted_flags(memory);
    for (const VkMemoryPropertyFlags flags : {wanted, wanted & ~VK_MEMORY_PROPERTY_HOST_CACHED_BIT})
        for (std::uint32_t type = 0; type < properties.memoryTypeCount; ++type)
            if ((allowed >> type & 1) && (properties.memoryTypes[type].propertyFlags & flags) == flags)
                return type;
    fail(Fault::device, "the device has no suitable kind of memory. Choose another --device.");
}

Block allocate_block(Context& context, Cleanup& cleanup, VkDeviceSize size, std::uint32_t type, bool mapped) {
    ++context.traffic.allocations;
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
    VkDeviceMemory memory = create<VkDeviceMemory>(context, cleanup, info, vkAllocateMemory, vkFreeMemory);
    void* start = nullptr;
    if (mapped)
        check(vkMapMemory(context.device, memory, 0, VK_WHOLE_SIZE, 0, &start), "map memory");
    return {memory, 0, static_cast<std::byte*>(start)};
}

} // namespace

bool has_unified_memory(const Context& context) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(context.adapter.handle, &properties);
    const VkMemoryPropertyFlags wanted = wanted_flags(Memory::unified);
    return std::ranges::any_of(std::span(properties.memoryTypes, properties.memoryTypeCount),
                               [&](const VkMemoryType& type) { return (type.propertyFlags & wanted) == wanted; });
}

Block allocate(Context& context, Cleanup& cleanup, const VkMemoryRequirements& needs, Memory memory, bool shared) {
    const std::uint32_t type = choose_type(context, needs.memoryTypeBits, memory);
    if (!shared)
        return allocate_block(context, cleanup, needs.size, type, memory != Memory::device);
    constexpr VkDeviceSize block_bytes = 2 << 20;
    Block& block = context.blocks[{type, memory}];
    block.offset = (block.offset + needs.alignment - 1) / needs.alignment * needs.alignment;
    if (block.memory == VK_NULL_HANDLE || block.offset + needs.size > block_bytes)
        block = allocate_block(context, context.cleanup, block_bytes, type, memory != Memory::device);
    const Block own = block;
    block.offset += needs.size;
    return own;
}

} // namespace wingbeat::gpu
