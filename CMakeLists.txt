cmake_minimum_required(VERSION 3.25)
project(Wingbeat VERSION 0.1.0 LANGUAGES C CXX)

option(WINGBEAT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WINGBEAT_ISAL "Compress EXRs with ISA-L, if it is found" ON)
option(WINGBEAT_USD "Read USD, through OpenUSD" OFF)
option(WINGBEAT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Shaders.cmake)
include(cmake/Embed.cmake)

add_subdirectory(base)
add_subdirectory(formats)
add_subdirectory(baker)

include(cmake/PublicLibraries.cmake)
include(cmake/WingbeatBake.cmake)
if(WINGBEAT_INSTALL)
    include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(benchmark)
endif()
if(WINGBEAT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
