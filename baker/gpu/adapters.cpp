#include "baker/gpu/context.h"
#include "base/error.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <tuple>

namespace wingbeat::gpu {
namespace {

[[noreturn]] void fail_without_driver() {
    fail(Fault::device, "no Vulkan driver was found. Install your GPU's driver, or Mesa's lavapipe to run on the CPU "
                        "(on Debian: apt install mesa-vulkan-drivers).");
}

VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* options) {
    static_cast<DeviceOptions*>(options)->on_validation_message(data->pMessage);
    return VK_FALSE;
}

// Best first.
constexpr std::array<std::string_view, 5> kinds = {"discrete", "integrated", "virtual", "cpu", "other"};

std::string_view kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return kinds[0];
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return kinds[1];
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return kinds[2];
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return kinds[3];
    default:
        return kinds[4];
    }
}

Adapter describe(VkPhysicalDevice handle) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(handle, &properties);
    Adapter adapter{.handle = handle,
                    .info = {.name = properties.deviceName, .kind = std::string(kind_of(properties.deviceType))}};

    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount))
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            adapter.info.memory_bytes = std::max<std::uint64_t>(adapter.info.memory_bytes, heap.size);

    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (adapter.queue_family < count && (families[adapter.queue_family].queueFlags & needed) != needed)
        ++adapter.queue_family;
    adapter.info.usable = adapter.queue_family < count && properties.apiVersion >= VK_API_VERSION_1_1;
    return adapter;
}

/// Drivers are unloaded with the last instance, and NVIDIA's stops loading after about thirty times. So a program that
/// opens a second instance keeps one for good.
void keep_drivers_loaded(const VkInstanceCreateInfo& info) {
    static std::atomic<int> opened = 0;
    static VkInstance kept = VK_NULL_HANDLE;
    if (++opened == 2 && without_unwinding(vkCreateInstance, &info, nullptr, &kept) != VK_SUCCESS)
        fail_without_driver();
}

} // namespace

VkInstance create_instance(DeviceOptions& options, Cleanup& cleanup) {
    if (volkInitialize() != VK_SUCCESS)
        fail_without_driver();

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Wingbeat", .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    keep_drivers_loaded(info);

    const char* layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    if (options.on_validation_message) {
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        info.enabledExtensionCount = extensions.size();
        info.ppEnabledExtensionNames = extensions.data();
    }

    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = without_unwinding(vkCreateInstance, &info, nullptr, &instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail(Fault::device, "the Vulkan validation layer is missing (on Debian: apt install vulkan-validationlayers).");
    if (result != VK_SUCCESS)
        fail_without_driver();
    // Device functions go through the loader too, so that several devices can be open at once.
    volkLoadInstance(instance);
    cleanup.add([instance] { vkDestroyInstance(instance, nullptr); });

    if (options.on_validation_message) {
        const VkDebugUtilsMessengerCreateInfoEXT messages{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity =
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType =
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = forward_message,
            .pUserData = &options};
        VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
        check(vkCreateDebugUtilsMessengerEXT(instance, &messages, nullptr, &messenger), "start validation");
        cleanup.add([instance, messenger] { vkDestroyDebugUtilsMessengerEXT(instance, messenger, nullptr); });
    }
    return instance;
}

std::vector<Adapter> rank_adapters(VkInstance instance) {
    std::uint32_t count = 0;
    if (without_unwinding(vkEnumeratePhysicalDevices, instance, &count, nullptr) != VK_SUCCESS || count == 0)
        fail_without_driver();
    std::vector<VkPhysicalDevice> handles(count);
    check(vkEnumeratePhysicalDevices(instance, &count, handles.data()), "list the devices");

    std::vector<Adapter> adapters(handles.size());
    std::transform(handles.begin(), handles.end(), adapters.begin(), describe);
    const auto rank = [](const AdapterInfo& info) {
        return std::tuple(!info.usable, std::find(kinds.begin(), kinds.end(), info.kind), ~info.memory_bytes);
    };
    std::stable_sort(adapters.begin(), adapters.end(),
                     [&](const Adapter& a, const Adapter& b) { return rank(a.info) < rank(b.info); });
    return adapters;
}

std::vector<AdapterInfo> list_adapters() {
    DeviceOptions options;
    Cleanup cleanup;
    std::vector<AdapterInfo> infos;
    for (const Adapter& adapter : rank_adapters(create_instance(options, cleanup)))
        infos.push_back(adapter.info);
    return infos;
}

} // namespace wingbeat::gpu
