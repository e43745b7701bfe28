wingbeat_test(scene
    SOURCES
        bad_input_test.cpp clips_test.cpp compressed_test.cpp fbx_motion_test.cpp fixtures.cpp gltf_clips_test.cpp
        gltf_test.cpp materials_test.cpp surface_test.cpp texture_formats_test.cpp
    LINK wingbeat_cli wingbeat_scene draco::draco meshoptimizer::meshoptimizer TIFF::TIFF wingbeat::webp ZLIB::ZLIB)

# scripts/fuzz builds and runs these. Compiling them here keeps them in step with the reader.
add_library(fuzz_sources OBJECT ../fuzz/cache_fuzzer.cpp ../fuzz/fbx_fuzzer.cpp ../fuzz/write_seeds.cpp)
wingbeat_configure(fuzz_sources)
set_target_properties(fuzz_sources PROPERTIES UNITY_BUILD OFF)
target_link_libraries(fuzz_sources PRIVATE wingbeat_base)
