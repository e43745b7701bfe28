#pragma once

#include <glm/mat3x3.hpp>

#include <array>
#include <string_view>

namespace wingbeat {

enum class Engine { gltf, unity, unreal, godot };
constexpr std::array<std::string_view, 4> engine_names = {"gltf", "unity", "unreal", "godot"};

/// What an engine's glTF importer does to a mesh, and so what a bake's texels must have had done to them.
struct Conventions {
    glm::mat3 axes{1}; ///< From glTF's, and back again: it swaps or negates.
    float units = 1;   ///< In a metre.
    bool v_up = false; ///< V, and a texture's rows, count from the bottom.

    bool operator==(const Conventions&) const = default;
};

inline Conventions conventions_of(Engine engine) {
    if (engine == Engine::unity)
        return {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1, true};
    if (engine == Engine::unreal)
        return {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, 100, false};
    return {};
}

} // namespace wingbeat
