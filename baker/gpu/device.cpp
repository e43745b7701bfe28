#include "baker/gpu/context.h"
#include "base/error.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace wingbeat::gpu {
namespace {

bool mentions(std::string_view text, std::string_view word) {
    const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return std::search(text.begin(), text.end(), word.begin(), word.end(), same) != text.end();
}

Adapter choose_adapter(const std::vector<Adapter>& adapters, const std::string& choice) {
    const bool by_index = !choice.empty() && choice.find_first_not_of("0123456789") == std::string::npos;
    std::string known;
    for (std::size_t i = 0; i < adapters.size(); ++i) {
        const AdapterInfo& info = adapters[i].info;
        known += fmt::format("\n  {}: {}", i, info.name);
        if (by_index ? choice != std::to_string(i) : !mentions(info.name, choice))
            continue;
        if (!info.usable)
            fail(Fault::device, "{} lacks Vulkan 1.1 with graphics and compute. Update its driver.", info.name);
        return adapters[i];
    }
    fail(Fault::device, "no Vulkan device matches '{}'. Give --device one of these indices or names:{}", choice, known);
}

void open_device(Context& context) {
    const Adapter& adapter = context.adapter;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = adapter.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = adapter.is_subset ? 1U : 0U,
                                  .ppEnabledExtensionNames = &subset_extension};
    check(without_unwinding(vkCreateDevice, adapter.handle, &info, nullptr, &context.device), "open the device");
    context.cleanup.add([device = context.device] { vkDestroyDevice(device, nullptr); });
    vkGetDeviceQueue(context.device, adapter.queue_family, 0, &context.queue);
}

void prepare_commands(Context& context) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = context.adapter.queue_family};
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = create<VkCommandPool>(context, context.cleanup, pool, vkCreateCommandPool, vkDestroyCommandPool),
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(context.device, &commands, &context.commands), "allocate a command buffer");

    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    context.fence = create<VkFence>(context, context.cleanup, fence, vkCreateFence, vkDestroyFence);

    constexpr std::uint32_t each = most_sets_in_flight * (most_bindings + 1);
    const std::array<VkDescriptorPoolSize, 4> sizes = {{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, most_sets_in_flight},
                                                        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, each},
                                                        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, each},
                                                        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, each}}};
    const VkDescriptorPoolCreateInfo descriptors{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = most_sets_in_flight,
                                                 .poolSizeCount = sizes.size(),
                                                 .pPoolSizes = sizes.data()};
    context.descriptors = create<VkDescriptorPool>(context, context.cleanup, descriptors, vkCreateDescriptorPool,
                                                   vkDestroyDescriptorPool);
    context.parameters = take_buffer(context, most_sets_in_flight * parameter_slot_bytes, Memory::upload);
}

Limits query_limits(VkPhysicalDevice adapter) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter, &properties);
    const VkPhysicalDeviceLimits& limits = properties.limits;
    constexpr std::size_t always_allocatable = std::size_t{1} << 30; // The least maxMemoryAllocationSize.
    return {.buffer_bytes = std::min({std::size_t{limits.maxStorageBufferRange},
                                      std::size_t{limits.maxTexelBufferElements} * 16, always_allocatable}),
            .texture_size = static_cast<int>(
                std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight}))};
}

/// Lavapipe's kernels run at any vector width, but its fragment stage is written for 4 or 8 lanes and crashes at 16.
bool can_draw(VkPhysicalDevice adapter) {
    VkPhysicalDeviceSubgroupProperties subgroups{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
    vkGetPhysicalDeviceProperties2(adapter, &all);
    return !mentions(all.properties.deviceName, "llvmpipe") || subgroups.subgroupSize <= 8;
}

void start(Device& device, const Adapter& adapter) {
    Context& context = *device.context;
    context.adapter = adapter;
    device.name = adapter.info.name;
    device.identity = adapter.info.identity;
    device.limits = query_limits(adapter.handle);
    context.can_draw = can_draw(adapter.handle);
    open_device(context);
    prepare_commands(context);
    prepare_timestamps(context);
    open_pipeline_cache(context);
}

} // namespace

void check(VkResult result, const char* action) {
    if (result >= VK_SUCCESS)
        return;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        fail(Fault::device, "Vulkan ran out of memory trying to {}. Close other programs, or choose another --device.",
             action);
    fail(Fault::device, "Vulkan could not {} ({}). Update the driver, or choose another --device.", action,
         result == VK_ERROR_DEVICE_LOST ? "the device was lost" : fmt::format("error {}", static_cast<int>(result)));
}

AdapterInfo chosen_adapter(const std::string& choice) {
    DeviceOptions options;
    Cleanup cleanup;
    return choose_adapter(rank_adapters(create_instance(options, cleanup)), choice).info;
}

Device::Device(DeviceOptions options) : context(std::make_unique<Context>()) {
    context->options = std::move(options);
    VkInstance instance = create_instance(context->options, context->cleanup);
    start(*this, choose_adapter(rank_adapters(instance), context->options.choice));
}

Device::Device(const Device* owner) : context(std::make_unique<Context>()) {
    context->options = owner->context->options;
    context->helps = owner->context->helps + 1;
    start(*this, owner->context->adapter);
}

Device::~Device() {
    save_pipeline_cache(*context);
}

Device& helper_of(Device& device) {
    if (device.context->options.on_shader_time)
        return device;
    if (!device.helper)
        device.helper = std::make_unique<Device>(&device);
    device.helper->limits = device.limits;
    return *device.helper;
}

Traffic traffic_of(const Device& device) {
    const Traffic own = device.context->traffic, helped = device.helper ? traffic_of(*device.helper) : Traffic();
    return {own.commands + helped.commands, own.waits + helped.waits, own.allocations + helped.allocations};
}

} // namespace wingbeat::gpu
