# Compiles each GLSL file to SPIR-V and embeds it: `skin.comp` becomes `wingbeat::shaders::skin_comp`,
# declared in "skin.comp.h".
function(wingbeat_shaders target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/shaders)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source FILENAME shader)
        string(MAKE_C_IDENTIFIER ${shader} symbol)
        file(CONFIGURE OUTPUT ${folder}/${shader}.h @ONLY CONTENT [[
#pragma once
#include "baker/gpu/shader.h"
namespace wingbeat::shaders {
inline constexpr std::uint32_t @symbol@_code[] =
#include "@shader@.inc"
;
inline constexpr gpu::Shader @symbol@{@symbol@_code, "@shader@"};
}
]])
        add_custom_command(
            OUTPUT ${folder}/${shader}.inc
            COMMAND Vulkan::glslc --target-env=vulkan1.1 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}
                    -MD -MF ${folder}/${shader}.d -o ${folder}/${shader}.inc ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            DEPENDS ${source}
            DEPFILE ${folder}/${shader}.d
            VERBATIM)
        target_sources(${target} PRIVATE ${folder}/${shader}.inc)
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
