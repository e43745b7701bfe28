#include "baker/gpu/context.h"
#include "base/error.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <tuple>

namespace wingbeat::gpu {
namespace {

[[noreturn]] void fail_without_driver() {
#if defined(_WIN32)
    constexpr const char* advice =
        "Install the latest graphics driver from NVIDIA, AMD or Intel, which includes Vulkan. "
        "With no GPU, install Mesa's lavapipe for Windows and the Vulkan Runtime.";
#elif defined(__APPLE__)
    constexpr const char* advice = "Install MoltenVK, with the Vulkan SDK or by: brew install molten-vk vulkan-loader";
#else
    constexpr const char* advice = "Install your GPU's driver, or Mesa's lavapipe to run on the CPU:\n"
                                   "  Debian, Ubuntu: apt install libvulkan1 mesa-vulkan-drivers\n"
                                   "  Fedora, RHEL:   dnf install vulkan-loader mesa-vulkan-drivers\n"
                                   "  Arch:           pacman -S vulkan-icd-loader vulkan-swrast";
#endif
    fail(Fault::device, "no Vulkan driver was found. {}", advice);
}

/// `list` is one of Vulkan's functions that give extensions, with all but its last two arguments.
template <typename List>
bool offers(List list, std::string_view extension) {
    std::uint32_t count = 0;
    without_unwinding(list, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    without_unwinding(list, &count, extensions.data());
    return std::ranges::any_of(extensions,
                               [&](const VkExtensionProperties& one) { return one.extensionName == extension; });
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

    const auto extensions = std::bind_front(vkEnumerateDeviceExtensionProperties, handle, nullptr);
    adapter.is_subset = offers(extensions, subset_extension);
    // Lavapipe's version number was long a constant, so the driver's own words count too.
    VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    if (properties.apiVersion >= VK_API_VERSION_1_1 && offers(extensions, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME))
        vkGetPhysicalDeviceProperties2(handle, &all);
    adapter.info.identity = fmt::format("{}; driver {:#x} {} {}", adapter.info.name, properties.driverVersion,
                                        +driver.driverName, +driver.driverInfo);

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
    // Without this the loader hides drivers that are only a subset of Vulkan.
    std::vector<const char*> extensions;
    if (offers(std::bind_front(vkEnumerateInstanceExtensionProperties, nullptr),
               VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    keep_drivers_loaded(info);

    const char* layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    if (options.on_validation_message) {
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        extensions.insert(extensions.end(),
                          {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
        info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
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
        // A later instance without validation has volk forget the function.
        cleanup.add([=, destroy = vkDestroyDebugUtilsMessengerEXT] { destroy(instance, messenger, nullptr); });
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
