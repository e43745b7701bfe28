# Its models are grown by the same code as the tests'.
add_executable(benchmark cases.cpp flock.cpp main.cpp measure.cpp models.cpp sampling.cpp save_model.cpp
    ../tests/foliage/plants.cpp ../tests/support/models.cpp ../tests/support/scratch_folder.cpp)
wingbeat_configure(benchmark)
target_compile_definitions(benchmark PRIVATE WINGBEAT_FLOCK_MODEL="${PROJECT_SOURCE_DIR}/examples/hummingbird.fbx")
target_link_libraries(benchmark PRIVATE wingbeat_cook wingbeat::tinygltf)
set_target_properties(benchmark PROPERTIES OUTPUT_NAME wingbeat_benchmark RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${WINGBEAT_TESTS}>>)
