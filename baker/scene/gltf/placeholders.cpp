#include "baker/scene/gltf/placeholders.h"

#include "baker/scene/gltf/draco.h"
#include "baker/scene/gltf/meshopt.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <nlohmann/json.hpp>

namespace wingbeat::gltf {
namespace {

using Json = nlohmann::json;

/// Null if there is none.
Json extension_in(const Json& owner, const char* name) {
    return owner.value(Json::json_pointer("/extensions") / name, Json());
}

/// Downloads often come without the fallback file that they name.
bool is_lost_fallback(const Json& buffer, SideFiles& side_files) {
    const std::string uri = buffer.at("uri");
    const auto is_marked = [&](const char* name) {
        const Json marks = extension_in(buffer, name);
        return marks.is_object() && marks.value("fallback", false);
    };
    return std::ranges::any_of(meshopt_extensions, is_marked) && !uri.starts_with("data:") &&
           !look_for(side_files, to_utf8(side_files.folder / from_utf8(uri)));
}

void fill_buffers(Json& buffers, bool is_glb, SideFiles& side_files) {
    static_assert(placeholder_bytes == 1);
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        Json& buffer = buffers.at(index);
        const bool is_binary_chunk = is_glb && index == 0;
        if (buffer.contains("uri") ? is_lost_fallback(buffer, side_files) : !is_binary_chunk)
            buffer = {{"byteLength", placeholder_bytes}, {"uri", "data:application/octet-stream;base64,AA=="}};
    }
}

void fill_indices(Json& document) {
    for (const Json& mesh : document.at("meshes"))
        for (const Json& primitive : mesh.at("primitives")) {
            const Json compressed = extension_in(primitive, draco_extension);
            if (compressed.is_object() && primitive.contains("indices"))
                document.at("accessors")
                    .at(primitive["indices"].get<std::size_t>())
                    .emplace("bufferView", compressed.at("bufferView"));
        }
}

} // namespace

std::string fill_placeholders(std::string_view json, bool is_glb, SideFiles& side_files) {
    try {
        Json document = Json::parse(json);
        if (document.contains("buffers"))
            fill_buffers(document["buffers"], is_glb, side_files);
        if (document.contains("meshes"))
            fill_indices(document);
        return document.dump();
    } catch (const Json::exception& problem) {
        fail_damaged(valid_utf8(std::string_view(problem.what()).substr(0, 200)));
    }
}

} // namespace wingbeat::gltf
