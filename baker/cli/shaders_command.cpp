#include "baker/cli/commands.h"
#include "baker/cli/describe.h"
#include "baker/ship/shader_files.h"

#include <fmt/format.h>

namespace wingbeat::cli {

Usage usage_of(ShadersCommand& command) {
    return {{
                path_flag("-o,--output", "DIR", "Gets the library and the engine's adapter", command.output),
                word_flag("--engine", names_in(engines()), "gltf is GLSL, HLSL and three.js",
                          [&](std::size_t word) { command.engine = static_cast<Engine>(word); }),
            },
            "Example:\n  wingbeat shaders --engine unity -o Assets/Wingbeat"};
}

void carry_out(const ShadersCommand& command, const Session& session) {
    const std::vector<ShaderFile> files = shader_files(command.engine);
    for (const ShaderFile& file : files) {
        const std::filesystem::path path = command.output / from_utf8(file.path);
        std::error_code ignored; // Writing the file says what is wrong.
        std::filesystem::create_directories(path.parent_path(), ignored);
        write_file(path, as_bytes(file.text));
    }
    print(session.terminal, fmt::format("Wrote {} into {}\n", count_of(files.size(), "file"), to_utf8(command.output)));
}

} // namespace wingbeat::cli
