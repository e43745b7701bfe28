#include "baker/ship/shader_files.h"
#include "tests/support/catch.h"

#include <algorithm>
#include <sstream>

using namespace wingbeat;

namespace {

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

} // namespace

TEST_CASE("every include that an engine is given names a file that it is given, by the extension that it takes") {
    const auto [engine, extension] = GENERATE(table<Engine, std::string>(
        {{Engine::gltf, ".h"}, {Engine::unity, ".hlsl"}, {Engine::unreal, ".ush"}, {Engine::godot, ".gdshaderinc"}}));
    const std::vector<ShaderFile> files = shader_files(engine);
    int includes = 0;
    for (const ShaderFile& file : files)
        for (const std::string& line : lines_of(file.text)) {
            const std::size_t start = line.find_first_not_of(' '), quote = line.find('"');
            if (file.path.ends_with(".js") || file.path.starts_with("Source/") || start == std::string::npos ||
                line.find("#include \"") != start)
                continue;
            const std::string name = line.substr(quote + 1, line.rfind('"') - quote - 1);
            CAPTURE(file.path, name);
            CHECK(name.ends_with(extension));
            CHECK((std::ranges::count(files, name, &ShaderFile::path) == 1 ||
                   (engine == Engine::unity && name.starts_with("Packages/com.unity.render-pipelines.universal/"))));
            ++includes;
        }
    CHECK(includes >= 10);
}

TEST_CASE("Godot's files keep to what its preprocessor can do") {
    for (const ShaderFile& file : shader_files(Engine::godot)) {
        if (file.path.find(".gdshader") == std::string::npos)
            continue;
        for (const std::string& whole : lines_of(file.text)) {
            const std::string line = whole.substr(0, whole.find("//"));
            CAPTURE(file.path, line);
            // It takes any # in a branch that it skips for a directive.
            CHECK(line.find('#', 1) == std::string::npos);
            // It expands macros a line at a time.
            for (const char* macro : {"saturate(", "WB_TEXTURE(", "WB_FILTERED(", "WB_PASS(", "WB_LOAD(", "WB_SAMPLE(",
                                      "WB_FETCH(", "WB_FILTER(", "WB_CLIP("})
                for (std::size_t at = line.find(macro); at != std::string::npos; at = line.find(macro, at + 1)) {
                    int depth = 1;
                    for (std::size_t i = line.find('(', at) + 1; i < line.size() && depth > 0; ++i)
                        depth += static_cast<int>(line[i] == '(') - static_cast<int>(line[i] == ')');
                    CHECK(depth == 0);
                }
        }
    }
}
