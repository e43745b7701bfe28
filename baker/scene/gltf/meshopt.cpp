#include "baker/scene/gltf/meshopt.h"

#include "baker/scene/gltf/values.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <meshoptimizer.h>

namespace wingbeat::gltf {
namespace {

struct MeshoptStream {
    tinygltf::BufferView* view; ///< What it stands for.
    std::string extension;
    tinygltf::BufferView packed;
    std::size_t count;
    std::size_t stride;
    std::string mode;
    std::string filter;
};

MeshoptStream describe_stream(tinygltf::BufferView& view, const std::string& name) {
    const Value source = extension(view.extensions, name);
    const auto size = [&](const char* key) -> std::size_t {
        return checked_index(index_or(member(source, key), 0), limits::file_bytes, key);
    };
    MeshoptStream stream{.view = &view,
                         .extension = name,
                         .count = size("count"),
                         .stride = size("byteStride"),
                         .mode = text_or(member(source, "mode"), ""),
                         .filter = text_or(member(source, "filter"), "NONE")};
    stream.packed.buffer = index_or(member(source, "buffer"), -1);
    stream.packed.byteOffset = size("byteOffset");
    stream.packed.byteLength = size("byteLength");
    return stream;
}

/// The extension's rules, which the library takes for granted.
bool has_valid_layout(const MeshoptStream& stream) {
    const std::size_t stride = stream.stride;
    if (stream.mode == "TRIANGLES" || stream.mode == "INDICES")
        return (stride == 2 || stride == 4) && stream.filter == "NONE" &&
               (stream.mode == "INDICES" || stream.count % 3 == 0);
    if (stream.mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256)
        return false;
    if (stream.filter == "OCTAHEDRAL" || stream.filter == "COLOR")
        return stride <= 8;
    return stream.filter == "QUATERNION" ? stride == 8 : stream.filter == "NONE" || stream.filter == "EXPONENTIAL";
}

/// Empty if the stream is of a kind that is newer than the library.
std::optional<Bytes> decode_stream(const MeshoptStream& stream, std::span<const std::uint8_t> packed) {
    constexpr std::size_t best_ratio = 1024; // Two bits for a block of 256 equal bytes.
    if (!has_valid_layout(stream) || packed.empty() || stream.count * stream.stride / best_ratio > packed.size())
        fail_damaged(fmt::format("a buffer view breaks the rules of {}", stream.extension));
    if (stream.filter == "COLOR")
        return std::nullopt;

    Bytes plain(stream.count * stream.stride);
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
    if (stream.mode == "TRIANGLES")
        decode = meshopt_decodeIndexBuffer;
    else if (stream.mode == "INDICES")
        decode = meshopt_decodeIndexSequence;
    if (decode(plain.data(), stream.count, stream.stride, packed.data(), packed.size()) != 0) {
        constexpr std::uint8_t attributes_version_1 = 0xA1;
        if (packed[0] == attributes_version_1)
            return std::nullopt;
        fail_damaged("meshoptimizer cannot decompress a buffer view");
    }
    if (stream.filter == "OCTAHEDRAL")
        meshopt_decodeFilterOct(plain.data(), stream.count, stream.stride);
    else if (stream.filter == "QUATERNION")
        meshopt_decodeFilterQuat(plain.data(), stream.count, stream.stride);
    else if (stream.filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(plain.data(), stream.count, stream.stride);
    return plain;
}

bool has_fallback(const tinygltf::Model& model, const tinygltf::BufferView& view) {
    return checked_item(model.buffers, view.buffer, "buffer").data.size() > placeholder_bytes;
}

} // namespace

void decompress_meshopt(tinygltf::Model& model) {
    std::vector<MeshoptStream> streams;
    std::size_t total = 0;
    for (tinygltf::BufferView& view : model.bufferViews)
        for (const char* name : meshopt_extensions)
            if (view.extensions.contains(name)) {
                const MeshoptStream& stream = streams.emplace_back(describe_stream(view, name));
                total += stream.count * stream.stride;
                check_limit(total, limits::file_bytes, "bytes once decompressed");
            }
    for (const MeshoptStream& stream : streams) {
        if (std::optional<Bytes> plain = decode_stream(stream, view_bytes(model, stream.packed)))
            move_into_view(model, *stream.view, std::move(*plain));
        else if (!has_fallback(model, *stream.view))
            fail(Fault::input,
                 "it uses {} of {}, which this build cannot decompress. Export it again with "
                 "EXT_meshopt_compression, with Draco, or with compression turned off.",
                 stream.filter == "COLOR" ? "the colour filter" : "the version 1 streams", stream.extension);
    }
}

} // namespace wingbeat::gltf
