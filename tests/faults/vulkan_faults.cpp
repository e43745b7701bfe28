// Stands between a process and the Vulkan loader, to run the device out of memory or to lose it. See injection.h.

#include "tests/faults/injection.h"

#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <vulkan/vulkan.h>

using namespace wingbeat::test;

namespace {

Chances chances;
VkDevice newest_device = VK_NULL_HANDLE;
PFN_vkDeviceWaitIdle wait_until_idle = nullptr;
std::atomic<bool> lost = false;

enum class Risk { memory, loss };

/// Stands in for one function. `Line` tells apart those of one type.
template <typename Function, Risk risk, int Line>
struct Wrapper {
    static inline Function real = nullptr;

    template <typename... Arguments>
    static VkResult VKAPI_CALL call(Arguments... arguments) {
        if (risk == Risk::memory && fault_is("device-memory") && chances.strikes())
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        if (risk == Risk::loss && fault_is("lost-device") && (lost || chances.strikes())) {
            lost = true;
            wait_until_idle(newest_device); // A lost device no longer touches its memory.
            return VK_ERROR_DEVICE_LOST;
        }
        return real(arguments...);
    }

    static PFN_vkVoidFunction around(PFN_vkVoidFunction function) {
        real = reinterpret_cast<Function>(function);
        return reinterpret_cast<PFN_vkVoidFunction>(static_cast<Function>(call));
    }
};

PFN_vkCreateDevice create_real_device = nullptr;
constexpr std::string_view subset = "VK_KHR_portability_subset";

/// As a device that is only a subset of Vulkan would answer.
VkResult VKAPI_CALL list_subset(VkPhysicalDevice /*adapter*/, const char* /*layer*/, std::uint32_t* count,
                                VkExtensionProperties* extensions) {
    *count = 1;
    if (extensions)
        subset.copy(extensions->extensionName, subset.size());
    return VK_SUCCESS;
}

VkResult VKAPI_CALL create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info,
                                  const VkAllocationCallbacks* allocator, VkDevice* device) {
    VkDeviceCreateInfo real = *info;
    if (fault_is("subset")) {
        if (info->enabledExtensionCount != 1 || info->ppEnabledExtensionNames[0] != subset)
            return VK_ERROR_INITIALIZATION_FAILED;
        real.enabledExtensionCount = 0;
    }
    const VkResult result = create_real_device(adapter, &real, allocator, device);
    newest_device = *device;
    lost = false;
    return result;
}

} // namespace

extern "C" PFN_vkVoidFunction VKAPI_CALL vkGetInstanceProcAddr(VkInstance instance, const char* name) {
    static const auto look_up = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
        dlsym(dlopen(VULKAN_LOADER, RTLD_NOW | RTLD_LOCAL), "vkGetInstanceProcAddr"));
    PFN_vkVoidFunction function = look_up(instance, name);
    const std::string_view wanted = name;
    if (wanted == "vkEnumerateDeviceExtensionProperties" && fault_is("subset"))
        return reinterpret_cast<PFN_vkVoidFunction>(list_subset);
    if (wanted == "vkDeviceWaitIdle")
        wait_until_idle = reinterpret_cast<PFN_vkDeviceWaitIdle>(function);
    if (wanted == "vkCreateDevice") {
        create_real_device = reinterpret_cast<PFN_vkCreateDevice>(function);
        function = reinterpret_cast<PFN_vkVoidFunction>(create_device);
    }
#define WRAP(target, risk)                                                                                             \
    if (wanted == #target)                                                                                             \
    return Wrapper<PFN_##target, risk, __LINE__>::around(function)
    WRAP(vkCreateDevice, Risk::memory);
    WRAP(vkAllocateMemory, Risk::memory);
    WRAP(vkMapMemory, Risk::memory);
    WRAP(vkCreateBuffer, Risk::memory);
    WRAP(vkCreateImage, Risk::memory);
    WRAP(vkCreateShaderModule, Risk::memory);
    WRAP(vkCreateComputePipelines, Risk::memory);
    WRAP(vkAllocateDescriptorSets, Risk::memory);
    WRAP(vkBeginCommandBuffer, Risk::memory);
    WRAP(vkQueueSubmit, Risk::loss);
    WRAP(vkWaitForFences, Risk::loss);
#undef WRAP
    return function;
}
