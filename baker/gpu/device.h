#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace wingbeat::gpu {

struct AdapterInfo {
    std::string name;
    std::string identity; ///< With its driver: what the bytes of a bake depend on.
    std::string kind;     ///< "discrete", "integrated", "virtual", "cpu" or "other".
    std::uint64_t memory_bytes = 0;
    bool usable = false; ///< It has Vulkan 1.1 and a queue that both draws and computes.
};

/// Every Vulkan device, best first. Fails with Fault::device if there is none.
std::vector<AdapterInfo> list_adapters();

/// The one that a Device with this DeviceOptions::choice would open. Fails with Fault::device.
AdapterInfo chosen_adapter(const std::string& choice);

struct DeviceOptions {
    std::string choice; ///< An index from list_adapters() or part of a name. Empty takes the best.

    /// If set, the validation layer runs, with synchronisation checks, and reports here.
    std::function<void(const char* message)> on_validation_message;

    /// If set, it gets the time of every dispatch and pass, by the device's own timestamps.
    std::function<void(const char* shader, double seconds)> on_shader_time;

    std::filesystem::path cache_folder; ///< Where compiled shaders are kept from run to run. Empty keeps none.
};

struct Limits {
    std::size_t buffer_bytes = 0; ///< The most that a kernel can bind, as storage or as texels.
    int texture_size = 0;
};

/// What a device has been asked for so far. On a card each costs tens of microseconds, however small it is.
struct Traffic {
    std::size_t commands = 0; ///< Dispatches and draws.
    std::size_t waits = 0;
    std::size_t allocations = 0;
};

struct Context;

/// One device with one queue. Commands run in the order given, each seeing the results of all before it.
/// It must outlive its buffers and textures, and be used from one thread at a time.
struct Device {
    explicit Device(DeviceOptions options = {});
    explicit Device(const Device* owner); ///< For helper_of().
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    std::string name, identity;
    Limits limits; ///< Queried. Lowering them makes the work split sooner.
    std::unique_ptr<Context> context;
    std::unique_ptr<Device> helper; ///< After the context, whose instance it uses.
};

/// A second device on the same adapter, for another thread. It is opened when first asked for, and kept with its
/// compiled shaders. A device whose shaders are timed is its own helper, since a second would slow them.
Device& helper_of(Device& device);

/// With that of its helpers.
Traffic traffic_of(const Device& device);

} // namespace wingbeat::gpu
