#pragma once

#include "baker/gpu/compute.h"
#include "base/files.h"
#include "formats/bake.h"

#include <fmt/format.h>

#include <cstring>
#include <list>

namespace wingbeat::test {

/// Keeps each one's address its own, which is how the device tells them apart.
using Kernels = std::list<std::vector<std::uint32_t>>;

/// One of build_kernels.py's. That of Engine::gltf is the library with no adapter.
inline const std::vector<std::uint32_t>& load_kernel(Kernels& kernels, Engine engine, std::string_view subject) {
    const Bytes file = read_file(fmt::format("{}/{}_{}.spv", WINGBEAT_SHIPPED, row_of(engine).name, subject));
    std::vector<std::uint32_t>& kernel = kernels.emplace_back(file.size() / 4);
    std::memcpy(kernel.data(), file.data(), file.size());
    return kernel;
}

inline gpu::Texture upload(gpu::Device& device, const DataTexture& texture) {
    return gpu::upload_texture(device, {texture.width, texture.height}, std::as_bytes(std::span(texture.halves)));
}

} // namespace wingbeat::test
