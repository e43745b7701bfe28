include(${CMAKE_CURRENT_LIST_DIR}/LinkDependencies.cmake)
wingbeat_find_for_reader(REQUIRED)
wingbeat_find_for_baker(REQUIRED)

# These are needed only to compile.
if(CMAKE_CROSSCOMPILING)
    set(Vulkan_LIBRARY unused CACHE FILEPATH "volk loads it at run time")
endif()
find_package(Vulkan REQUIRED COMPONENTS glslc)
find_package(CLI11 CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

find_file(WINGBEAT_VOLK_SOURCE volk.c REQUIRED)
add_library(wingbeat_volk STATIC ${WINGBEAT_VOLK_SOURCE})
target_link_libraries(wingbeat_volk PUBLIC Vulkan::Headers PRIVATE ${CMAKE_DL_LIBS})

# Debian ships these as libraries, and vcpkg as headers that hold their own code.
function(wingbeat_compile_header name text)
    if(TARGET wingbeat::${name})
        return()
    elseif(NOT WINGBEAT_${name}_INCLUDE)
        message(FATAL_ERROR "Could not find ${name}. docs/building.md says how to install what Wingbeat needs.")
    endif()
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${text}")
    add_library(wingbeat_${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    add_library(wingbeat::${name} ALIAS wingbeat_${name})
    target_include_directories(wingbeat_${name} SYSTEM PUBLIC ${WINGBEAT_${name}_INCLUDE})
    target_link_libraries(wingbeat_${name} PRIVATE ${ARGN})
endfunction()

wingbeat_compile_header(stb [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
wingbeat_compile_header(tinygltf [[
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
]] wingbeat::stb nlohmann_json::nlohmann_json)
