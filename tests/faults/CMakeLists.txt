wingbeat_test(damage
    SOURCES damaged_bake_test.cpp folders.cpp mutate.cpp odd_models_test.cpp ../scene/fixtures.cpp
    LINK wingbeat_cli wingbeat_test_models nlohmann_json::nlohmann_json ZLIB::ZLIB)

# The faults come from libraries that are preloaded into the executable, which knows nothing of them.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(name IN ITEMS system_faults vulkan_faults)
        add_library(${name} SHARED ${name}.cpp)
        wingbeat_configure(${name})
        target_link_libraries(${name} PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
        # They run before a sanitizer has started.
        target_compile_options(${name} PRIVATE -fno-sanitize=all)
        target_link_options(${name} PRIVATE -fno-sanitize=all)
    endforeach()
    # With the loader's own name, this is what opening the loader finds.
    set_target_properties(vulkan_faults PROPERTIES NO_SONAME ON)
    target_link_options(vulkan_faults PRIVATE LINKER:-soname,libvulkan.so.1)
    target_compile_definitions(vulkan_faults PRIVATE VULKAN_LOADER="${Vulkan_LIBRARY}")

    wingbeat_test(faults SOURCES child.cpp faults_test.cpp folders.cpp LINK wingbeat_formats nlohmann_json::nlohmann_json)
    target_compile_definitions(test_faults PRIVATE
        WINGBEAT="$<TARGET_FILE:wingbeat>"
        PRELOADS="$<TARGET_FILE:system_faults>:$<TARGET_FILE:vulkan_faults>")
    add_dependencies(test_faults wingbeat system_faults vulkan_faults)
endif()
