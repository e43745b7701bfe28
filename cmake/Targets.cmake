# Gives a target the project's language level, include root and warnings.
function(wingbeat_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # A unity build takes a whole target at once, so that adding a file cannot change which names clash.
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    endif()
endfunction()

# wingbeat_library(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...]) makes wingbeat_NAME.
function(wingbeat_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(wingbeat_${name} STATIC ${arg_SOURCES})
    wingbeat_configure(wingbeat_${name})
    target_link_libraries(wingbeat_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
