find_package(Catch2 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

wingbeat_library(test_main SOURCES support/main.cpp support/scratch_folder.cpp PUBLIC wingbeat_base Catch2::Catch2)
target_compile_definitions(wingbeat_test_main PUBLIC WINGBEAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(cpp_tests)

# wingbeat_test(NAME SOURCES file... LINK target...) makes the executable test_NAME and registers it.
function(wingbeat_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(test_${name} ${arg_SOURCES})
    wingbeat_configure(test_${name})
    target_link_libraries(test_${name} PRIVATE wingbeat_test_main ${arg_LINK})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS cpp)
    add_dependencies(cpp_tests test_${name})
endfunction()

# Catch2's macros take long to optimise, and the tests spend their time in the libraries.
if(NOT MSVC)
    add_compile_options(-O0)
    target_compile_options(wingbeat_test_main PRIVATE -O0)
endif()

wingbeat_library(test_models SOURCES support/fixture.cpp support/models.cpp PUBLIC wingbeat_bake wingbeat_formats wingbeat_test_main)

add_subdirectory(cache)
add_subdirectory(compatibility)
add_subdirectory(cook)
add_subdirectory(engines)
add_subdirectory(faults)
add_subdirectory(foliage)
add_subdirectory(ribbon)
add_subdirectory(scene)
add_subdirectory(web)
wingbeat_test(formats SOURCES formats/bake_folder_test.cpp formats/exr_test.cpp LINK wingbeat_test_models)
wingbeat_test(sample SOURCES gpu/device_test.cpp sample/aside_test.cpp sample/sample_test.cpp
    LINK wingbeat_test_models)
wingbeat_test(vat SOURCES vat/vat_test.cpp flow/flow_test.cpp LINK wingbeat_test_models)
wingbeat_shaders(test_vat flow/read_flow.comp)
wingbeat_test(encodings SOURCES vat/encodings_test.cpp vat/limits_test.cpp LINK wingbeat_test_models)
wingbeat_shaders(test_encodings vat/count_fetches.comp)
wingbeat_test(scale SOURCES scale/scale_test.cpp LINK wingbeat_test_models)
wingbeat_test(beats SOURCES blur/beats_test.cpp blur/creatures.cpp LINK wingbeat_test_models)
wingbeat_test(blur SOURCES blur/coverage_test.cpp blur/kernels_test.cpp
    LINK wingbeat_test_models)
wingbeat_shaders(test_blur shaders/rays.hlsl)
wingbeat_test(tiers SOURCES blur/budget_test.cpp blur/tiers_test.cpp LINK wingbeat_test_models)
wingbeat_test(see_through SOURCES blur/see_through_test.cpp LINK wingbeat_test_models)
wingbeat_test(sharing SOURCES blur/sharing_test.cpp LINK wingbeat_test_models)
wingbeat_test(preview SOURCES preview/flipbook_test.cpp preview/hull_test.cpp preview/render_test.cpp
    LINK wingbeat_test_models)
wingbeat_shaders(test_preview preview/play_flipbook.comp)
wingbeat_test(shaders SOURCES shaders/engines_test.cpp shaders/playback_test.cpp LINK wingbeat_test_models)
wingbeat_shaders(test_shaders
    shaders/players.comp shaders/rays.hlsl shaders/rays_png.hlsl shaders/vertices.hlsl shaders/vertices_png.hlsl)
add_subdirectory(../examples/renderer renderer)
wingbeat_configure(renderer)
wingbeat_test(renderer SOURCES examples/renderer_test.cpp LINK wingbeat_test_models)
target_compile_definitions(test_renderer PRIVATE RENDERER="$<TARGET_FILE:renderer>")
add_dependencies(test_renderer renderer)
wingbeat_test(export SOURCES export/export_test.cpp export/readers.cpp lod/lod_test.cpp
    LINK wingbeat_test_models assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenEXR::OpenEXR)
wingbeat_test(cli SOURCES cli/cli_test.cpp LINK wingbeat_cli wingbeat_test_models)

# The executable itself, for what one process cannot show.
add_test(NAME executable
    COMMAND ${CMAKE_COMMAND} -D WINGBEAT=$<TARGET_FILE:wingbeat> -D SOURCE=${PROJECT_SOURCE_DIR}
            -D SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/executable.cmake)

add_test(NAME hlsl
    COMMAND Vulkan::glslc -x hlsl -fshader-stage=frag -fauto-bind-uniforms -I ${PROJECT_SOURCE_DIR}/runtime_shaders
            -o hlsl_check.spv ${CMAKE_CURRENT_SOURCE_DIR}/shaders/hlsl_check.hlsl)

foreach(version IN ITEMS "330" "300es")
    add_test(NAME glsl_${version}
        COMMAND ${CMAKE_COMMAND} -D GLSLC=${Vulkan_GLSLC_EXECUTABLE} -D VERSION=${version}
                -D LIBRARY=${PROJECT_SOURCE_DIR}/runtime_shaders -P ${CMAKE_CURRENT_SOURCE_DIR}/shaders/dialects.cmake)
endforeach()

find_package(Python3 REQUIRED)
add_test(NAME shader_costs COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/shader_costs.py --check)

if(WINGBEAT_INSTALL)
    add_test(NAME examples
        COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/examples/documented.py ${PROJECT_BINARY_DIR}
                $<CONFIG> ${CMAKE_CURRENT_BINARY_DIR}/documented)
endif()
