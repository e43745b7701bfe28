#include "baker/gpu/context.h"
#include "base/error.h"
#include "base/units.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace wingbeat::gpu {
namespace {

constexpr std::size_t most_idle_bytes = std::size_t{12} << 20;

std::shared_ptr<BufferState> allocate_buffer(Context& context, std::size_t capacity, Memory memory) {
    auto state = std::make_shared<BufferState>();
    state->capacity = capacity;
    state->memory = memory;
    const VkBufferUsageFlags shader_usage =
        memory == Memory::device || memory == Memory::unified
            ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
            : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = capacity,
                                  .usage = shader_usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    state->buffer = create<VkBuffer>(context, state->cleanup, info, vkCreateBuffer, vkDestroyBuffer);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(context.device, state->buffer, &needs);
    const Block block = allocate(context, state->cleanup, needs, memory, capacity <= small_buffer_bytes);
    check(vkBindBufferMemory(context.device, state->buffer, block.memory, block.offset), "bind memory");
    state->mapped = block.mapped ? block.mapped + block.offset : nullptr;
    return state;
}

/// A staging buffer that holds `bytes` until the commands now being recorded have run.
VkBuffer stage(Context& context, std::span<const std::byte> bytes) {
    const auto staging = take_buffer(context, bytes.size(), Memory::upload);
    std::memcpy(staging->mapped, bytes.data(), bytes.size());
    context.in_flight.push_back(staging);
    return staging->buffer;
}

void change_layout(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                   VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image,
                                       .subresourceRange = {aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

void copy_rows(Context& context, VkCommandBuffer commands, VkBuffer source, const Texture& texture, int first,
               int rows) {
    const VkBufferImageCopy region{
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageOffset = {0, first, 0},
        .imageExtent = {static_cast<std::uint32_t>(texture.shape.width), static_cast<std::uint32_t>(rows), 1}};
    VkImage image = texture.state->image;
    constexpr VkImageLayout copying = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    change_layout(commands, image, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_GENERAL, copying);
    vkCmdCopyBufferToImage(commands, source, image, copying, 1, &region);
    change_layout(commands, image, VK_IMAGE_ASPECT_COLOR_BIT, copying, VK_IMAGE_LAYOUT_GENERAL);
    context.in_flight.push_back(texture.state);
}

VkSampler create_sampler(Context& context, Cleanup& cleanup, const TextureShape& shape) {
    const auto address = [](Edge edge) {
        if (edge == Edge::clamp)
            return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        return edge == Edge::repeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    };
    const VkFilter filter = shape.nearest || shape.format == Format::depth ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = filter,
                                   .minFilter = filter,
                                   .addressModeU = address(shape.edge_u),
                                   .addressModeV = address(shape.edge_v)};
    return create<VkSampler>(context, cleanup, info, vkCreateSampler, vkDestroySampler);
}

Buffer create_in(Device& device, std::size_t bytes, Memory memory) {
    if (bytes > device.limits.buffer_bytes)
        fail(Fault::device,
             "this needs a buffer of {}, and {} allows {}. Use a smaller model or picture, or "
             "another --device.",
             format_bytes(bytes), device.name, format_bytes(device.limits.buffer_bytes));
    return {take_buffer(*device.context, bytes, memory), bytes};
}

/// It is filled once the commands now being recorded have run.
HostCopy start_download(Context& context, const Buffer& buffer) {
    if (buffer.state->memory == Memory::unified)
        return {buffer.state, {buffer.state->mapped, buffer.bytes}};
    const auto staging = take_buffer(context, buffer.bytes, Memory::download);
    if (const VkBufferCopy region{.size = buffer.bytes}; buffer.bytes > 0)
        vkCmdCopyBuffer(next_command(context), buffer.state->buffer, staging->buffer, 1, &region);
    context.in_flight.push_back(staging);
    return {staging, {staging->mapped, buffer.bytes}};
}

} // namespace

std::shared_ptr<BufferState> take_buffer(Context& context, std::size_t bytes, Memory memory) {
    // Four sizes to each power of two: few enough to be reused, and at most a quarter too large.
    const std::size_t grain = std::max<std::size_t>(std::bit_floor(bytes) / 4, 4096);
    // Lavapipe compiles a kernel anew for each choice of which of its buffers' sizes are powers of two, or have a
    // second byte of zero. With 256 more, none is or has.
    const std::size_t capacity = std::max((bytes + grain - 1) / grain * grain, grain) + 256;
    context.bytes_in_flight += capacity <= modest_buffer_bytes ? capacity : 0;
    std::size_t idle_bytes = 0;
    for (const auto& buffer : context.buffers) {
        if (buffer.use_count() > 1)
            continue;
        if (buffer->capacity == capacity && buffer->memory == memory)
            return buffer;
        idle_bytes += buffer->capacity > small_buffer_bytes ? buffer->capacity : 0;
    }
    // The oldest go first.
    for (auto buffer = context.buffers.begin(); idle_bytes > most_idle_bytes;)
        if (buffer->use_count() == 1 && (*buffer)->capacity > small_buffer_bytes) {
            idle_bytes -= (*buffer)->capacity;
            buffer = context.buffers.erase(buffer);
        } else {
            ++buffer;
        }
    return context.buffers.emplace_back(allocate_buffer(context, capacity, memory));
}

Buffer create_buffer(Device& device, std::size_t bytes) {
    return create_in(device, bytes, Memory::device);
}

Buffer create_result_buffer(Device& device, std::size_t bytes) {
    const bool unified = bytes > small_buffer_bytes && has_unified_memory(*device.context);
    return create_in(device, bytes, unified ? Memory::unified : Memory::device);
}

Buffer filled_buffer(Device& device, std::size_t bytes, std::uint32_t word) {
    Buffer buffer = create_buffer(device, bytes);
    vkCmdFillBuffer(next_command(*device.context), buffer.state->buffer, 0, VK_WHOLE_SIZE, word);
    device.context->in_flight.push_back(buffer.state);
    return buffer;
}

Buffer fill_from(Context& context, Buffer buffer, std::span<const std::byte> bytes) {
    if (!bytes.empty()) {
        VkCommandBuffer commands = next_command(context, 0, bytes.size());
        const VkBufferCopy region{.size = bytes.size()};
        vkCmdCopyBuffer(commands, stage(context, bytes), buffer.state->buffer, 1, &region);
        context.in_flight.push_back(buffer.state);
    }
    return buffer;
}

Buffer upload_bytes(Device& device, std::span<const std::byte> bytes) {
    return fill_from(*device.context, create_buffer(device, bytes.size()), bytes);
}

std::vector<std::span<const std::byte>> read_back_all(Device& device, const std::vector<Buffer>& buffers) {
    Context& context = *device.context;
    std::vector<HostCopy> copies(buffers.size());
    std::ranges::transform(buffers, copies.begin(), std::bind_front(start_download, std::ref(context)));
    finish(context);
    std::vector<std::span<const std::byte>> contents(copies.size());
    std::ranges::transform(copies, contents.begin(), &HostCopy::bytes);
    return contents;
}

HostCopy to_host(Device& device, const Buffer& buffer) {
    HostCopy copy = start_download(*device.context, buffer);
    finish(*device.context);
    return copy;
}

VkFormat vulkan_format(Format format) {
    switch (format) {
    case Format::half:
        return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Format::srgb:
        return VK_FORMAT_R8G8B8A8_SRGB;
    case Format::unorm:
        return VK_FORMAT_R8G8B8A8_UNORM;
    default:
        return VK_FORMAT_D32_SFLOAT;
    }
}

Texture create_texture(Device& device, const TextureShape& shape) {
    if (std::max(shape.width, shape.height) > device.limits.texture_size)
        fail(Fault::device, "a texture of {} x {} is more than the {} a side that {} allows. Choose another --device.",
             shape.width, shape.height, device.limits.texture_size, device.name);
    Context& context = *device.context;
    for (const auto& [made_for, made] : context.textures)
        if (made_for == shape && made.use_count() == 1)
            return {made, shape};
    auto state = std::make_shared<TextureState>();
    const bool depth = shape.format == Format::depth;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    usage |= depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vulkan_format(shape.format),
        .extent = {static_cast<std::uint32_t>(shape.width), static_cast<std::uint32_t>(shape.height), 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage};
    state->image = create<VkImage>(context, state->cleanup, image, vkCreateImage, vkDestroyImage);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(context.device, state->image, &needs);
    check(vkBindImageMemory(context.device, state->image,
                            allocate(context, state->cleanup, needs, Memory::device, false).memory, 0),
          "bind memory");

    const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = state->image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = image.format,
                                     .subresourceRange = {aspect, 0, 1, 0, 1}};
    state->view = create<VkImageView>(context, state->cleanup, view, vkCreateImageView, vkDestroyImageView);
    state->sampler = create_sampler(context, state->cleanup, shape);

    // Between commands images rest in the general layout, so that one memory barrier orders every use.
    change_layout(next_command(context), state->image, aspect, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    context.in_flight.push_back(state);
    constexpr std::size_t most_kept = 16, most_kept_texels = 1 << 18;
    if (context.textures.size() == most_kept)
        context.textures.erase(context.textures.begin());
    if (static_cast<std::size_t>(shape.width) * shape.height <= most_kept_texels)
        context.textures.emplace_back(shape, state);
    return {state, shape};
}

void copy_to_texture(Device& device, const Buffer& source, const Texture& texture) {
    copy_rows(*device.context, next_command(*device.context), source.state->buffer, texture, 0, texture.shape.height);
    device.context->in_flight.push_back(source.state);
}

Texture upload_texture(Device& device, const TextureShape& shape, std::span<const std::byte> texels) {
    Context& context = *device.context;
    Texture texture = create_texture(device, shape);
    // In bands, so that a large texture is not held a second time.
    const std::size_t row = std::size_t{shape.format == Format::half ? 8U : 4U} * shape.width;
    const auto height = static_cast<int>(texels.size() / row);
    const auto band = static_cast<int>(std::max<std::size_t>((8 << 20) / row, 1));
    for (int first = 0; first < height; first += band) {
        const int rows = std::min(band, height - first);
        VkCommandBuffer commands = next_command(context, 0, row * rows);
        copy_rows(context, commands, stage(context, texels.subspan(row * first, row * rows)), texture, first, rows);
    }
    return texture;
}

} // namespace wingbeat::gpu
