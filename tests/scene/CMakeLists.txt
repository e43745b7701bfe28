wingbeat_test(scene
    SOURCES bad_input_test.cpp fbx_motion_test.cpp fixtures.cpp gltf_test.cpp surface_test.cpp
    LINK wingbeat_scene ZLIB::ZLIB)
