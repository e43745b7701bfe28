wingbeat_import(b64 b64/cencode.h REQUIRED)

wingbeat_library(view
    SOURCES browser.cpp live.cpp page.cpp scene_files.cpp
    PUBLIC wingbeat_formats
    PRIVATE wingbeat_preview wingbeat_ship nlohmann_json::nlohmann_json wingbeat::deflate wingbeat::b64)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
wingbeat_embed(wingbeat_view page ${CMAKE_CURRENT_SOURCE_DIR}/page ${page_files})
