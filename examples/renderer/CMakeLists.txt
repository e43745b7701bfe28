cmake_minimum_required(VERSION 3.25)
project(Renderer LANGUAGES CXX)

if(NOT TARGET Wingbeat::reader)
    find_package(Wingbeat REQUIRED COMPONENTS reader)
endif()
find_library(EPOXY epoxy REQUIRED)

add_executable(renderer gl.cpp renderer.cpp)
target_compile_features(renderer PRIVATE cxx_std_20)
target_link_libraries(renderer PRIVATE Wingbeat::reader ${EPOXY})
target_compile_definitions(renderer PRIVATE
    LIBRARY_FOLDER="${Wingbeat_SHADER_DIR}" OWN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
