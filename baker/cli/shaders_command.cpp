#include "baker/cli/commands.h"
#include "baker/cli/describe.h"
#include "baker/ship/shader_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wingbeat::cli {
namespace {

/// Shaders may be written into a project's own folder, whose package.json is not ours to replace.
bool is_another_package(const std::filesystem::path& path, const std::string& ours) {
    std::error_code ignored;
    if (path.filename() != "package.json" || !std::filesystem::is_regular_file(path, ignored))
        return false;
    const nlohmann::json theirs = nlohmann::json::parse(read_file(path), nullptr, false);
    return !theirs.contains("name") || theirs.at("name") != nlohmann::json::parse(ours).at("name");
}

} // namespace

Usage usage_of(ShadersCommand& command) {
    return {{
                path_flag("-o,--output", "DIR", "Gets the library and the engine's adapter", command.output),
                word_flag("--engine", names_in(engines()), "gltf is GLSL, HLSL and three.js",
                          [&](std::size_t word) { command.engine = static_cast<Engine>(word); }),
            },
            "Example:\n  wingbeat shaders --engine godot -o addons/wingbeat"};
}

void carry_out(const ShadersCommand& command, const Session& session) {
    std::vector<ShaderFile> files = shader_files(command.engine);
    const auto is_taken = [&](const ShaderFile& file) {
        return is_another_package(command.output / from_utf8(file.path), file.text);
    };
    if (std::erase_if(files, is_taken) > 0)
        print(session.terminal, "Kept the package.json that is there, which is another package's\n");
    for (const ShaderFile& file : files) {
        const std::filesystem::path path = command.output / from_utf8(file.path);
        std::error_code ignored; // Writing the file says what is wrong.
        std::filesystem::create_directories(path.parent_path(), ignored);
        write_file(path, as_bytes(file.text));
    }
    print(session.terminal, fmt::format("Wrote {} into {}\n", count_of(files.size(), "file"), to_utf8(command.output)));
}

} // namespace wingbeat::cli
