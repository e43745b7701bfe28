wingbeat_library(ship
    SOURCES shader_files.cpp
    PUBLIC wingbeat_base
    PRIVATE nlohmann_json::nlohmann_json)
file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime_shaders/*)
wingbeat_embed(wingbeat_ship runtime_shaders ${PROJECT_SOURCE_DIR}/runtime_shaders ${runtime_files})
