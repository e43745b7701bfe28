wingbeat_library(export
    SOURCES fbx_mesh.cpp frames.cpp houdini.cpp offsets.cpp openvat.cpp pivot_painter.cpp png.cpp proxy.cpp
    PUBLIC wingbeat_formats
    PRIVATE nlohmann_json::nlohmann_json wingbeat_scene)
