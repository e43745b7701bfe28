#include "baker/gpu/context.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

namespace wingbeat::gpu {
namespace {

VkDescriptorType descriptor_type(const Binding& binding) {
    if (binding.texture)
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return binding.as_texels ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags later_stages, VkAccessFlags later_access) {
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = later_access};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, later_stages, 0, 1, &memory, 0, nullptr, 0,
                         nullptr);
}

const VkBufferView* texel_view(Context& context, BufferState& buffer) {
    if (buffer.texels == VK_NULL_HANDLE) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(context.adapter.handle, &properties);
        const VkBufferViewCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
            .buffer = buffer.buffer,
            .format = VK_FORMAT_R32G32B32A32_SFLOAT,
            .range =
                std::min<VkDeviceSize>(buffer.capacity, VkDeviceSize{16} * properties.limits.maxTexelBufferElements)};
        buffer.texels = create<VkBufferView>(context, buffer.cleanup, info, vkCreateBufferView, vkDestroyBufferView);
    }
    return &buffer.texels;
}

} // namespace

VkCommandBuffer next_command(Context& context, std::uint32_t sets, std::uint64_t work) {
    if (context.sets_in_flight + sets > most_sets_in_flight || context.work_in_flight + work > most_work_in_flight ||
        context.bytes_in_flight > most_bytes_in_flight)
        finish(context);
    context.work_in_flight += work;
    if (!context.recording) {
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                             .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        check(vkBeginCommandBuffer(context.commands, &begin), "record commands");
        context.recording = true;
    }
    barrier(context.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    return context.commands;
}

void finish(Context& context) {
    if (!context.recording)
        return;
    context.recording = false;
    ++context.traffic.waits;
    barrier(context.commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    check(vkEndCommandBuffer(context.commands), "record commands");
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &context.commands};
    check(without_unwinding(vkQueueSubmit, context.queue, 1, &submit, context.fence), "submit commands");
    check(vkWaitForFences(context.device, 1, &context.fence, VK_TRUE, UINT64_MAX), "finish its work");
    check(vkResetFences(context.device, 1, &context.fence), "reset a fence");
    check(vkResetDescriptorPool(context.device, context.descriptors, 0), "reset descriptors");
    report_timing(context);
    context.in_flight.clear();
    context.sets_in_flight = 0;
    context.work_in_flight = 0;
    context.bytes_in_flight = 0;
}

Pipeline create_layouts(Context& context, VkDescriptorType parameter_type, std::span<const Binding> bindings) {
    assert(bindings.size() <= most_bindings);
    std::vector<VkDescriptorSetLayoutBinding> slots = {{0, parameter_type, 1, VK_SHADER_STAGE_ALL}};
    for (const Binding& binding : bindings)
        slots.push_back({static_cast<std::uint32_t>(slots.size()), descriptor_type(binding), 1, VK_SHADER_STAGE_ALL});
    if (parameter_type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
        slots.push_back({most_bindings + 1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL});
    const VkDescriptorSetLayoutCreateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              .bindingCount = static_cast<std::uint32_t>(slots.size()),
                                              .pBindings = slots.data()};
    Pipeline pipeline{.parameter_type = parameter_type};
    pipeline.set_layout = create<VkDescriptorSetLayout>(context, context.cleanup, set, vkCreateDescriptorSetLayout,
                                                        vkDestroyDescriptorSetLayout);
    const VkPushConstantRange thread_range{VK_SHADER_STAGE_COMPUTE_BIT, 0, 2 * sizeof(std::uint32_t)};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = &pipeline.set_layout,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &thread_range};
    pipeline.layout =
        create<VkPipelineLayout>(context, context.cleanup, layout, vkCreatePipelineLayout, vkDestroyPipelineLayout);
    return pipeline;
}

VkPipelineShaderStageCreateInfo create_stage(Context& context, Cleanup& cleanup, Shader shader,
                                             VkShaderStageFlagBits stage) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = shader.code.size_bytes(),
                                        .pCode = shader.code.data()};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = create<VkShaderModule>(context, cleanup, info, vkCreateShaderModule, vkDestroyShaderModule),
            .pName = "main"};
}

void bind_resources(Context& context, const Pipeline& pipeline, VkPipelineBindPoint point, const Parameters& parameters,
                    std::span<const Binding> bindings) {
    assert(parameters.bytes.size() <= parameter_slot_bytes);
    const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 .descriptorPool = context.descriptors,
                                                 .descriptorSetCount = 1,
                                                 .pSetLayouts = &pipeline.set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(context.device, &allocation, &set), "allocate descriptors");

    ++context.traffic.commands;
    const std::size_t slot = parameter_slot_bytes * context.sets_in_flight++;
    std::memcpy(context.parameters->mapped + slot, parameters.bytes.data(), parameters.bytes.size());

    std::array<VkDescriptorBufferInfo, most_bindings + 1> buffers{};
    std::array<VkDescriptorImageInfo, most_bindings + 1> images{};
    std::vector<VkWriteDescriptorSet> writes;
    for (std::uint32_t i = 0; i <= bindings.size(); ++i)
        writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                          .dstSet = set,
                          .dstBinding = i,
                          .descriptorCount = 1,
                          .descriptorType = i ? descriptor_type(bindings[i - 1]) : pipeline.parameter_type,
                          .pImageInfo = &images[i],
                          .pBufferInfo = &buffers[i]});
    buffers[0] = {context.parameters->buffer, slot, parameter_slot_bytes};
    for (std::size_t i = 1; i <= bindings.size(); ++i) {
        const Binding& binding = bindings[i - 1];
        if (binding.texture) {
            images[i] = {binding.texture->sampler, binding.texture->view, VK_IMAGE_LAYOUT_GENERAL};
            context.in_flight.push_back(binding.texture);
            continue;
        }
        if (binding.as_texels)
            writes[i].pTexelBufferView = texel_view(context, *binding.buffer.state);
        buffers[i] = {binding.buffer.state->buffer, 0, std::max<std::size_t>(binding.buffer.bytes, 16)};
        context.in_flight.push_back(binding.buffer.state);
    }
    if (pipeline.parameter_type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
        VkWriteDescriptorSet& as_uniform = writes.emplace_back(writes.front());
        as_uniform.dstBinding = most_bindings + 1;
        as_uniform.descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    without_unwinding(vkUpdateDescriptorSets, context.device, static_cast<std::uint32_t>(writes.size()), writes.data(),
                      0, nullptr);
    vkCmdBindPipeline(context.commands, point, pipeline.pipeline);
    vkCmdBindDescriptorSets(context.commands, point, pipeline.layout, 0, 1, &set, 0, nullptr);
}

} // namespace wingbeat::gpu
