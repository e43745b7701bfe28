#pragma once

// The Vulkan state behind gpu::Device. Only this folder includes it.

#include "baker/gpu/bindings.h"
#include "baker/gpu/device.h"

#include <volk.h>

#include <map>
#include <utility>

namespace wingbeat::gpu {

/// Fails with Fault::device unless `result` is a success.
void check(VkResult result, const char* action);

/// For a call in which the driver may run its compiler. That is C++ beneath C that holds locks, so a std::bad_alloc
/// that came up through it would hang the next call. This ends the process instead.
template <typename Function, typename... Arguments>
auto without_unwinding(Function function, Arguments... arguments) noexcept {
    return function(arguments...);
}

/// Runs clean-up steps in reverse order, so that a half-built object frees what it has.
class Cleanup {
public:
    Cleanup() = default;
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup() {
        for (; !steps.empty(); steps.pop_back())
            steps.back()();
    }
    void add(std::function<void()> step) { steps.push_back(std::move(step)); }

private:
    std::vector<std::function<void()>> steps;
};

constexpr const char* subset_extension = "VK_KHR_portability_subset";

struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    bool is_subset = false; ///< Of Vulkan, as MoltenVK is. Its device must be opened with the extension that says so.
    AdapterInfo info;
};

/// `options` must outlive the instance.
VkInstance create_instance(DeviceOptions& options, Cleanup& cleanup);
std::vector<Adapter> rank_adapters(VkInstance instance);

enum class Memory { device, upload, download, unified }; ///< The last is both the device's and cached by the host.

/// Memory, from `offset` on.
struct Block {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::byte* mapped = nullptr; ///< Its start, if the host can see it.
};

struct BufferState {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkBufferView texels = VK_NULL_HANDLE;
    std::byte* mapped = nullptr;
    std::size_t capacity = 0;
    Memory memory = Memory::device;
    Cleanup cleanup;
};

struct TextureState {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
    Cleanup cleanup;
};

struct Pipeline {
    VkDescriptorType parameter_type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkPipeline pipeline = VK_NULL_HANDLE;
};

struct Timestamps {
    VkQueryPool pool = VK_NULL_HANDLE; ///< Null unless shaders are timed.
    std::uint64_t mask = 0;
    double tick = 0;                  ///< Seconds.
    std::vector<const char*> shaders; ///< In flight.
};

struct Context {
    DeviceOptions options;
    Cleanup cleanup; ///< Declared before all that needs the device in order to be freed.

    Adapter adapter;
    int helps = 0; ///< How many devices are above it: 1 for a helper, and 2 for a helper's helper.
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence fence = VK_NULL_HANDLE;
    VkDescriptorPool descriptors = VK_NULL_HANDLE;
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
    std::size_t cached_bytes = 0; ///< Of that, as it was opened.
    std::map<int, VkRenderPass> render_passes;
    std::map<std::vector<std::uintptr_t>, Pipeline> pipelines;

    /// Every buffer made; one that nothing else refers to is free for reuse.
    std::vector<std::shared_ptr<BufferState>> buffers;
    std::vector<std::pair<TextureShape, std::shared_ptr<TextureState>>> textures; ///< The same, of small ones.
    std::map<std::pair<std::uint32_t, Memory>, Block> blocks; ///< By type of memory: where the next small buffer goes.
    std::shared_ptr<BufferState> parameters;                  ///< One slot for each command in flight.

    Traffic traffic;
    bool can_draw = true;
    Timestamps timestamps;
    bool recording = false;
    std::vector<std::shared_ptr<void>> in_flight;
    std::uint32_t sets_in_flight = 0;
    std::uint64_t work_in_flight = 0;
    std::size_t bytes_in_flight = 0; ///< Of the modest buffers taken since the last wait.
};

constexpr std::uint32_t most_sets_in_flight = 256;
constexpr std::uint32_t most_bindings = 14;
constexpr std::size_t parameter_slot_bytes = 1024;

/// About a tenth of a second on a weak integrated GPU, in units of a few dozen instructions;
/// Windows resets a device after two seconds.
constexpr std::uint64_t most_work_in_flight = std::uint64_t{1} << 26;

/// A long run of small batches would otherwise hold hundreds of buffers, where it can reuse a few.
constexpr std::size_t most_bytes_in_flight = std::size_t{8} << 20, modest_buffer_bytes = std::size_t{2} << 20;

template <typename Handle, typename Info, typename Create, typename Destroy>
Handle create(const Context& context, Cleanup& cleanup, const Info& info, Create make, Destroy destroy) {
    Handle handle = VK_NULL_HANDLE;
    check(without_unwinding(make, context.device, &info, nullptr, &handle), "create an object");
    cleanup.add([device = context.device, handle, destroy] { destroy(device, handle, nullptr); });
    return handle;
}

/// Buffers up to this size share their memory, and last as long as the device.
constexpr std::size_t small_buffer_bytes = 68 << 10;

bool has_unified_memory(const Context& context);

/// Memory for one resource, which `cleanup` frees unless it is `shared` with others.
Block allocate(Context& context, Cleanup& cleanup, const VkMemoryRequirements& needs, Memory memory, bool shared);

std::shared_ptr<BufferState> take_buffer(Context& context, std::size_t bytes, Memory memory);

Buffer fill_from(Context& context, Buffer buffer, std::span<const std::byte> bytes);

/// The command buffer, behind a barrier against all earlier commands. Earlier commands are run first
/// if `sets` more descriptor sets and `work` more work would not fit beside them.
VkCommandBuffer next_command(Context& context, std::uint32_t sets = 0, std::uint64_t work = 0);

/// Runs what was recorded, and waits for it.
void finish(Context& context);

void open_pipeline_cache(Context& context);
void save_pipeline_cache(const Context& context);

void prepare_timestamps(Context& context);

/// Around a command that takes at least one descriptor set.
void start_timing(Context& context, const Shader& shader);
void stop_timing(Context& context);
void report_timing(Context& context);

/// A pipeline's layouts, for shaders with parameters at binding 0 and `bindings` after it.
Pipeline create_layouts(Context& context, VkDescriptorType parameter_type, std::span<const Binding> bindings);
VkPipelineShaderStageCreateInfo create_stage(Context& context, Cleanup& cleanup, Shader shader,
                                             VkShaderStageFlagBits stage);
void bind_resources(Context& context, const Pipeline& pipeline, VkPipelineBindPoint point, const Parameters& parameters,
                    std::span<const Binding> bindings);

VkFormat vulkan_format(Format format);

} // namespace wingbeat::gpu
