wingbeat_library(cli
    SOURCES
        arguments.cpp cooking.cpp describe.cpp import_guard.cpp load_model.cpp run.cpp terminal.cpp timing.cpp
        trial_import.cpp usage.cpp values.cpp watch.cpp
        bake_command.cpp drop_command.cpp flipbook_command.cpp info_command.cpp pose_command.cpp render_command.cpp
        shaders_command.cpp verify_command.cpp view_command.cpp
    PUBLIC wingbeat_cook
    PRIVATE wingbeat_ship wingbeat_view CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(wingbeat_cli PRIVATE WINGBEAT_VERSION="${PROJECT_VERSION}")

add_executable(wingbeat console.cpp long_folders.cpp main.cpp)
wingbeat_configure(wingbeat)
target_link_libraries(wingbeat PRIVATE wingbeat_cli)
set_target_properties(wingbeat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(MSVC)
    target_sources(wingbeat PRIVATE utf8.manifest)
elseif(WIN32)
    target_sources(wingbeat PRIVATE utf8.rc)
endif()
