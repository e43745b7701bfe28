#include "baker/ship/shader_files.h"

#include "runtime_shaders.embedded.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace wingbeat {
namespace {

/// WebGL has no #include, so a page takes the library as a JavaScript module of strings.
ShaderFile as_module(const std::vector<ShaderFile>& library) {
    nlohmann::json files;
    for (const ShaderFile& file : library)
        files[file.path] = file.text;
    return {"wingbeat_glsl.js",
            fmt::format("// The runtime shaders, by file name.\nexport const glsl = {};\n", files.dump(2))};
}

void replace_all(std::string& text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

void change_extension(std::vector<ShaderFile>& library, std::string_view extension) {
    for (ShaderFile& renamed : library) {
        const std::string path = fmt::format("{}{}", renamed.path.substr(0, renamed.path.rfind('.')), extension);
        for (ShaderFile& file : library)
            replace_all(file.text, renamed.path, path);
        renamed.path = path;
    }
}

/// Keeps the other branch of each `#ifdef WB_HLSL`. Godot's preprocessor cannot skip a branch that holds `##`.
std::string without_hlsl(const std::string& text) {
    enum class Branch { none, hlsl, glsl } branch = Branch::none;
    std::string kept;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with("#ifdef WB_HLSL"))
            branch = Branch::hlsl;
        else if (branch == Branch::hlsl && line.starts_with("#else"))
            branch = Branch::glsl;
        else if (branch != Branch::none && line.starts_with("#endif"))
            branch = Branch::none;
        else if (branch != Branch::hlsl)
            kept += line + '\n';
    return kept;
}

} // namespace

std::vector<ShaderFile> shader_files(Engine engine) {
    const EngineRow& row = row_of(engine);
    const std::string own = fmt::format("engines/{}/", row.adapter);
    std::vector<ShaderFile> library, adapter;
    for (const auto& [path, text] : embedded::runtime_shaders)
        if (path.starts_with(own))
            adapter.push_back({std::string(path.substr(own.size())), std::string(text)});
        else if (path.find('/') == std::string_view::npos)
            library.push_back({std::string(path), std::string(text)});
    change_extension(library, row.shader_extension);
    if (row.glsl_only)
        for (ShaderFile& file : library)
            file.text = without_hlsl(file.text);
    if (row.shaders_as_module)
        adapter.push_back(as_module(library));
    library.insert(library.end(), adapter.begin(), adapter.end());
    return library;
}

} // namespace wingbeat
