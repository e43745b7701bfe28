#include "baker/view/page.h"

#include "baker/ship/shader_files.h"
#include "baker/view/scene_files.h"
#include "page.embedded.h"

#include <fmt/format.h>
#include <libdeflate.h>
#include <nlohmann/json.hpp>
extern "C" {
#include <b64/cencode.h>
}

#include <memory>

namespace wingbeat {
namespace {

std::string base64(std::span<const std::uint8_t> bytes) {
    std::string text(2 * bytes.size() + 8, 0);
    base64_encodestate state;
    base64_init_encodestate(&state);
    const auto length = base64_encode_block(reinterpret_cast<const char*>(bytes.data()), static_cast<int>(bytes.size()),
                                            text.data(), &state);
    text.resize(length + base64_encode_blockend(&text[length], &state));
    std::erase(text, '\n');
    return text;
}

Bytes deflated(std::span<const std::uint8_t> bytes) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    Bytes zipped(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
    zipped.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), zipped.data(), zipped.size()));
    return zipped;
}

/// All of a user's text is inside these, in base64, so none of it can be taken for markup. A bake's file names are
/// plain, or it would not have been read.
std::string file_element(std::string_view name, std::span<const std::uint8_t> contents) {
    return fmt::format("<script type=\"text/plain\" data-file=\"{}\">{}</script>\n", name, base64(deflated(contents)));
}

/// A page from disk may not import files, so an import map holds each module whole.
void add_module(nlohmann::json& imports, const std::string& name, std::string_view source) {
    imports["#" + name] = "data:text/javascript;charset=utf-8;base64," +
                          base64(as_bytes(fmt::format("{}//# sourceURL={}", source, name)));
}

void fill(std::string& page, std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
}

} // namespace

std::string folder_name(const std::filesystem::path& folder) {
    const std::filesystem::path whole = (std::filesystem::absolute(folder) / "").lexically_normal();
    return to_utf8(whole.parent_path().filename());
}

std::string viewer_page(std::span<const NamedBake> bakes, const std::string& title, const std::string& version) {
    std::string page, style, files;
    nlohmann::json imports;
    for (const auto& [path, text] : embedded::page) {
        if (path.ends_with(".html"))
            page = text;
        else if (path.ends_with(".css"))
            style += text;
        else if (path.ends_with(".js"))
            add_module(imports, fmt::format("view/{}", path), text);
        else if (!path.ends_with(".ts"))
            files += file_element(path, as_bytes(text));
    }
    for (const ShaderFile& file : shader_files(Engine::gltf)) {
        if (file.path == "wingbeat_webgl.js")
            add_module(imports, "shaders/" + file.path, file.text);
        else if (file.path.ends_with(".h"))
            files += file_element(file.path, as_bytes(file.text));
    }
    files += file_element("title", as_bytes(title));
    for (std::size_t number = 0; number < bakes.size(); ++number)
        for (const auto& [name, contents] : scene_files(bakes[number].bake, bakes[number].name))
            files += file_element(fmt::format("{}/{}", number, name), contents);

    if (!version.empty()) {
        fill(page, "<html", fmt::format("<html data-version=\"{}\"", version));
        fill(page, "script-src", "script-src 'self' file:");
    }
    fill(page, "/* style */", style);
    fill(page, "{ \"imports\": {} }", nlohmann::json{{"imports", imports}}.dump(1));
    fill(page, "<!-- files -->", files);
    return page;
}

} // namespace wingbeat
