# Any change to the code may change a bake, so stamps hold a digest of it rather than only the release's number.
set(patterns "")
foreach(extension h cpp glsl comp vert frag)
    foreach(folder baker base formats runtime_shaders)
        list(APPEND patterns ${PROJECT_SOURCE_DIR}/${folder}/*.${extension})
    endforeach()
endforeach()
file(GLOB_RECURSE code CONFIGURE_DEPENDS ${patterns})
file(CONFIGURE OUTPUT code.txt CONTENT "@code@" @ONLY)
add_custom_command(
    OUTPUT version.cpp
    COMMAND ${CMAKE_COMMAND} -D VERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/WriteVersion.cmake
    DEPENDS ${code} ${CMAKE_CURRENT_BINARY_DIR}/code.txt ${PROJECT_SOURCE_DIR}/cmake/WriteVersion.cmake
    VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

wingbeat_library(cook
    SOURCES
        baker.cpp cook.cpp depfile.cpp freshness.cpp guides.cpp load_scene.cpp option_table.cpp process.cpp
        recipe.cpp report.cpp settings.cpp spelling.cpp values.cpp
        ${CMAKE_CURRENT_BINARY_DIR}/version.cpp
    PUBLIC wingbeat_bake wingbeat_formats wingbeat_ribbon
    PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
