wingbeat_test(cook
    SOURCES cook_test.cpp library_test.cpp recipe_test.cpp
    LINK wingbeat_cli wingbeat_test_models nlohmann_json::nlohmann_json)
wingbeat_test(rebake
    SOURCES rebake_test.cpp ../../benchmark/models.cpp ../../benchmark/save_model.cpp
    LINK wingbeat_cli wingbeat_test_models wingbeat::tinygltf)

# wingbeat_script_test(NAME) runs NAME.cmake, which drives the executable and real build tools.
function(wingbeat_script_test name)
    add_test(NAME ${name}
        COMMAND ${CMAKE_COMMAND} -D WINGBEAT=$<TARGET_FILE:wingbeat> -D SOURCE=${PROJECT_SOURCE_DIR}
                -D BUILD=${PROJECT_BINARY_DIR} -D SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name} -D CONFIG=$<CONFIG>
                -D CXX=${CMAKE_CXX_COMPILER} -D CXX_FLAGS=${CMAKE_CXX_FLAGS_RELEASE}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endfunction()
wingbeat_script_test(build_tools)
wingbeat_script_test(processes)
find_package(Python3 REQUIRED)
add_test(NAME depfile_names COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/depfile_test.py $<TARGET_FILE:wingbeat>)
if(WINGBEAT_INSTALL)
    wingbeat_script_test(package)
endif()

# The package test builds these as a user would. Compiling them here gives them the warnings and the linter.
add_library(cooker_sources OBJECT ../../examples/cooker/cooker.cpp ../../examples/cooker/inspect.cpp)
wingbeat_configure(cooker_sources)
set_target_properties(cooker_sources PROPERTIES UNITY_BUILD OFF)
target_include_directories(cooker_sources PRIVATE ${PROJECT_SOURCE_DIR}/include)
