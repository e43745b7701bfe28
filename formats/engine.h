#pragma once

#include "base/table.h"

#include <glm/mat3x3.hpp>

namespace wingbeat {

enum class Engine { gltf, unity, unreal, godot };

/// What an engine's glTF importer does to a mesh, and so what a bake's texels must have had done to them.
struct Conventions {
    glm::mat3 axes{1}; ///< From glTF's, and back again: it swaps or negates.
    float units = 1;   ///< In a metre.
    bool v_up = false; ///< V, and a texture's rows, count from the bottom.

    bool operator==(const Conventions&) const = default;
};

/// Whose axes and units Houdini's texels are in. Importers convert the mesh, but never the texels.
enum class HoudiniTarget { right_handed_y_up, unity, unreal };

/// All that differs from one engine to the next.
struct EngineRow {
    std::string_view name;             ///< For --engine, and in the manifest.
    std::string_view adapter;          ///< Its folder in runtime_shaders/engines.
    std::string_view shader_extension; ///< The one by which its importer knows an include file.
    bool glsl_only = false;            ///< Its preprocessor cannot even skip the HLSL.
    bool shaders_as_module = false;    ///< It has no #include, so the library also goes as a module of strings.
    Conventions conventions;
    HoudiniTarget houdini = HoudiniTarget::right_handed_y_up;
};

/// In the order of Engine's values.
inline const std::array<EngineRow, 4>& engines() {
    static const std::array<EngineRow, 4> rows = {{
        {.name = "gltf", .adapter = "three", .shader_extension = ".h", .shaders_as_module = true},
        {.name = "unity",
         .adapter = "unity",
         .shader_extension = ".hlsl",
         .conventions = {.axes = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .v_up = true},
         .houdini = HoudiniTarget::unity},
        {.name = "unreal",
         .adapter = "unreal",
         .shader_extension = ".ush",
         .conventions = {.axes = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, .units = 100},
         .houdini = HoudiniTarget::unreal},
        {.name = "godot", .adapter = "godot", .shader_extension = ".gdshaderinc", .glsl_only = true},
    }};
    return rows;
}

inline const EngineRow& row_of(Engine engine) {
    return row_in(engines(), engine);
}

inline Conventions conventions_of(Engine engine) {
    return row_of(engine).conventions;
}

} // namespace wingbeat
