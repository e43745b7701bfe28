find_package(Python3 REQUIRED)
set(shipped ${CMAKE_CURRENT_BINARY_DIR}/shipped)
set(python Python3::Interpreter -B)

# What `wingbeat shaders` writes for each engine, and kernels that run it.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.py *.hlsl *.glsl *.comp)
add_custom_command(
    OUTPUT ${shipped}/stamp
    COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/build_kernels.py $<TARGET_FILE:wingbeat> ${Vulkan_GLSLC_EXECUTABLE}
            ${shipped}
    COMMAND ${CMAKE_COMMAND} -E touch ${shipped}/stamp
    DEPENDS wingbeat ${kernel_sources}
    VERBATIM)

wingbeat_test(engines
    SOURCES adapters_test.cpp creature_test.cpp effects_test.cpp files_test.cpp surface_test.cpp ${shipped}/stamp
    LINK wingbeat_ship wingbeat_test_models)
target_compile_definitions(test_engines PRIVATE WINGBEAT_SHIPPED="${shipped}")

add_test(NAME engine_bakes
    COMMAND wingbeat bake ${CMAKE_CURRENT_SOURCE_DIR}/bakes.toml --engine unreal -o ${shipped}/bakes)
set_tests_properties(engine_bakes PROPERTIES FIXTURES_SETUP effect_bakes)

set_tests_properties(engines PROPERTIES FIXTURES_REQUIRED effect_bakes FIXTURES_SETUP engine_bake)

# These read those, and the bakes that test_engines leaves there.
foreach(subject IN ITEMS scripts unity unreal direct3d)
    add_test(NAME engine_${subject} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/${subject}_test.py)
    set_tests_properties(engine_${subject} PROPERTIES FIXTURES_REQUIRED engine_bake SKIP_RETURN_CODE 77
        ENVIRONMENT "SHIPPED=${shipped};CXX=${CMAKE_CXX_COMPILER};VERSION=${PROJECT_VERSION}")
endforeach()
