#include "baker/gpu/compute.h"

#include "baker/gpu/context.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace wingbeat::gpu {
namespace {

constexpr std::size_t group_size = 64;
constexpr std::size_t most_groups = 65535; // What every device allows.

const Pipeline& pipeline_for(Context& context, Kernel kernel, std::span<const Binding> bindings) {
    Pipeline& pipeline =
        context.pipelines[{reinterpret_cast<std::uintptr_t>(kernel.shader.code.data()), kernel.variant}];
    if (pipeline.pipeline == VK_NULL_HANDLE) {
        pipeline = create_layouts(context, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, bindings);
        Cleanup modules;
        const VkSpecializationMapEntry constant{0, 0, sizeof kernel.variant};
        const VkSpecializationInfo variant{1, &constant, sizeof kernel.variant, &kernel.variant};
        VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage =
                                             create_stage(context, modules, kernel.shader, VK_SHADER_STAGE_COMPUTE_BIT),
                                         .layout = pipeline.layout};
        info.stage.pSpecializationInfo = &variant;
        check(without_unwinding(vkCreateComputePipelines, context.device, context.pipeline_cache, 1, &info, nullptr,
                                &pipeline.pipeline),
              "compile a kernel");
        context.cleanup.add(
            [device = context.device, handle = pipeline.pipeline] { vkDestroyPipeline(device, handle, nullptr); });
    }
    return pipeline;
}

} // namespace

void dispatch(Device& device, Kernel kernel, Threads threads, const Parameters& parameters,
              const std::vector<Binding>& bindings) {
    assert(threads.count <= UINT32_MAX - group_size);
    Context& context = *device.context;
    const Pipeline& pipeline = pipeline_for(context, kernel, bindings);
    const std::size_t iterations = std::max<std::size_t>(threads.iterations, 1);
    const std::size_t stride =
        group_size * std::clamp<std::size_t>(most_work_in_flight / iterations / group_size, 1, most_groups);
    for (std::size_t first = 0; first < threads.count; first += stride) {
        const std::size_t count = std::min(stride, threads.count - first);
        VkCommandBuffer commands = next_command(context, 1, count * iterations);
        bind_resources(context, pipeline, VK_PIPELINE_BIND_POINT_COMPUTE, parameters, bindings);
        const std::array range = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first + count)};
        vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof range, range.data());
        start_timing(context, kernel.shader);
        vkCmdDispatch(commands, static_cast<std::uint32_t>((count + group_size - 1) / group_size), 1, 1);
        stop_timing(context);
    }
}

} // namespace wingbeat::gpu
