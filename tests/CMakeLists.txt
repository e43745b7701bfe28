find_package(Catch2 CONFIG REQUIRED)

wingbeat_library(test_main SOURCES support/main.cpp support/scratch_folder.cpp PUBLIC wingbeat_common Catch2::Catch2)
target_compile_definitions(wingbeat_test_main PUBLIC WINGBEAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# wingbeat_test(NAME SOURCES file... LINK target...) makes the executable test_NAME and registers it.
function(wingbeat_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(test_${name} ${arg_SOURCES})
    wingbeat_configure(test_${name})
    target_link_libraries(test_${name} PRIVATE wingbeat_test_main ${arg_LINK})
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

# Catch2's macros take long to optimise, and the tests spend their time in the libraries.
if(NOT MSVC)
    add_compile_options(-O0)
    target_compile_options(wingbeat_test_main PRIVATE -O0)
endif()

add_subdirectory(scene)
