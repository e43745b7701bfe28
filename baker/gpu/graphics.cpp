#include "baker/gpu/graphics.h"

#include "baker/gpu/context.h"
#include "base/error.h"

#include <algorithm>
#include <array>

namespace wingbeat::gpu {
namespace {

VkRenderPass render_pass_for(Context& context, bool clear) {
    VkRenderPass& pass = context.render_passes[clear];
    if (pass != VK_NULL_HANDLE)
        return pass;
    const auto attachment = [clear](Format format) {
        return VkAttachmentDescription{.format = vulkan_format(format),
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                       .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                       .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    };
    const std::array attachments = {attachment(Format::half), attachment(Format::depth)};
    const VkAttachmentReference colour{0, VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_GENERAL};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &colour, .pDepthStencilAttachment = &depth};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = attachments.size(),
                                      .pAttachments = attachments.data(),
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass};
    pass = create<VkRenderPass>(context, context.cleanup, info, vkCreateRenderPass, vkDestroyRenderPass);
    return pass;
}

VkPipeline compile(Context& context, const Draw& draw, VkPipelineLayout layout) {
    Cleanup modules;
    std::array stages = {create_stage(context, modules, draw.vertex_shader, VK_SHADER_STAGE_VERTEX_BIT),
                         create_stage(context, modules, draw.fragment_shader, VK_SHADER_STAGE_FRAGMENT_BIT)};
    const VkSpecializationMapEntry constant{0, 0, sizeof draw.variant};
    const VkSpecializationInfo variant{1, &constant, sizeof draw.variant, &draw.variant};
    stages[0].pSpecializationInfo = stages[1].pSpecializationInfo = &variant;

    const VkVertexInputBindingDescription stream{0, 16 * draw.triangles.attributes, VK_VERTEX_INPUT_RATE_VERTEX};
    std::vector<VkVertexInputAttributeDescription> attributes;
    for (std::uint32_t i = 0; i < draw.triangles.attributes; ++i)
        if (draw.read_attributes >> i & 1)
            attributes.push_back({i, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 16 * i});
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = 1,
                                                     .pVertexBindingDescriptions = &stream,
                                                     .vertexAttributeDescriptionCount =
                                                         static_cast<std::uint32_t>(attributes.size()),
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                        .cullMode = static_cast<VkCullModeFlags>(draw.faces),
                                                        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                      .depthTestEnable = VK_TRUE,
                                                      .depthWriteEnable = draw.blend == Blend::opaque,
                                                      .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState over{.blendEnable = draw.blend == Blend::over,
                                                   .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                   .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                   .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                   .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                   .colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1, .pAttachments = &over};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = states.size(),
                                                   .pDynamicStates = states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout,
                                            .renderPass = render_pass_for(context, true)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(without_unwinding(vkCreateGraphicsPipelines, context.device, context.pipeline_cache, 1, &info, nullptr,
                            &pipeline),
          "compile a shader");
    context.cleanup.add([device = context.device, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
    return pipeline;
}

void record(Context& context, const Draw& draw) {
    Pipeline& pipeline =
        context.pipelines[{reinterpret_cast<std::uintptr_t>(draw.vertex_shader.code.data()),
                           reinterpret_cast<std::uintptr_t>(draw.fragment_shader.code.data()), draw.variant,
                           static_cast<std::uintptr_t>(draw.blend), static_cast<std::uintptr_t>(draw.faces)}];
    if (pipeline.pipeline == VK_NULL_HANDLE) {
        pipeline = create_layouts(context, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, draw.bindings);
        pipeline.pipeline = compile(context, draw, pipeline.layout);
    }
    bind_resources(context, pipeline, VK_PIPELINE_BIND_POINT_GRAPHICS, draw.parameters, draw.bindings);
    const Triangles& triangles = draw.triangles;
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(context.commands, 0, 1, &triangles.vertices.state->buffer, &start);
    vkCmdBindIndexBuffer(context.commands, triangles.indices.state->buffer, 0, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(context.commands, static_cast<std::uint32_t>(triangles.indices.bytes / 4), draw.instances, 0, 0,
                     0);
    context.in_flight.insert(context.in_flight.end(), {triangles.vertices.state, triangles.indices.state});
}

void record_pass(Context& context, const Target& target, std::span<const Draw> draws, bool clear) {
    const VkExtent2D size{static_cast<std::uint32_t>(target.colour.shape.width),
                          static_cast<std::uint32_t>(target.colour.shape.height)};
    std::uint64_t work = std::uint64_t{8} * size.width * size.height;
    for (const Draw& draw : draws)
        work += draw.triangles.indices.bytes / 4 * draw.instances;
    VkCommandBuffer commands = next_command(context, static_cast<std::uint32_t>(draws.size()), work);

    const std::array views = {target.colour.state->view, target.depth.state->view};
    const VkFramebufferCreateInfo framebuffer{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              .renderPass = render_pass_for(context, clear),
                                              .attachmentCount = views.size(),
                                              .pAttachments = views.data(),
                                              .width = size.width,
                                              .height = size.height,
                                              .layers = 1};
    const auto cleanup = std::make_shared<Cleanup>();
    context.in_flight.insert(context.in_flight.end(), {cleanup, target.colour.state, target.depth.state});
    const std::array<VkClearValue, 2> clears = {{{.color = {}}, {.depthStencil = {1, 0}}}};
    const VkRenderPassBeginInfo begin{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = framebuffer.renderPass,
        .framebuffer = create<VkFramebuffer>(context, *cleanup, framebuffer, vkCreateFramebuffer, vkDestroyFramebuffer),
        .renderArea = {{0, 0}, size},
        .clearValueCount = clears.size(),
        .pClearValues = clears.data()};
    if (!draws.empty())
        start_timing(context, draws.front().fragment_shader);
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &begin.renderArea);
    for (const Draw& draw : draws)
        record(context, draw);
    vkCmdEndRenderPass(commands);
    if (!draws.empty())
        stop_timing(context);
}

} // namespace

Triangles upload_triangles(Device& device, const std::vector<glm::vec4>& vertices,
                           const std::vector<std::uint32_t>& indices, std::uint32_t attributes) {
    const auto upload = [&](std::span<const std::byte> bytes) {
        return fill_from(*device.context, {take_buffer(*device.context, bytes.size(), Memory::device), bytes.size()},
                         bytes);
    };
    return {upload(std::as_bytes(std::span(vertices))), upload(std::as_bytes(std::span(indices))), attributes};
}

Target create_target(Device& device, int width, int height) {
    return {create_texture(device, {width, height, Format::half}),
            create_texture(device, {width, height, Format::depth})};
}

void render_pass(Device& device, const Target& target, std::span<const Draw> draws) {
    if (!device.context->can_draw)
        fail(Fault::device, "{} cannot draw with vectors that wide. Unset LP_NATIVE_VECTOR_WIDTH, or set it to 256.",
             device.name);
    std::size_t first = 0;
    do {
        const std::size_t count = std::min<std::size_t>(draws.size() - first, most_sets_in_flight);
        record_pass(*device.context, target, draws.subspan(first, count), first == 0);
        first += count;
    } while (first < draws.size());
}

} // namespace wingbeat::gpu
