# Bakes, and their files.
wingbeat_library(formats
    SOURCES
        check_bake.cpp convert.cpp convert_animation.cpp convert_blur.cpp convert_blur_1.cpp eight_bit.cpp
        exr_encode.cpp exr_read.cpp exr_write.cpp flipbook.cpp folder_lock.cpp glb_read.cpp glb_write.cpp manifest.cpp
        read_bake.cpp reader.cpp stamp.cpp write_bake.cpp
    PUBLIC wingbeat_base
    PRIVATE nlohmann_json::nlohmann_json OpenEXR::OpenEXR OpenEXR::OpenEXRCore)
# GCC leaves its loops scalar at -O2, and they are then a tenth of a large bake.
set_source_files_properties(exr_write.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>")
if(WINGBEAT_ISAL AND TARGET wingbeat::isal)
    target_sources(wingbeat_formats PRIVATE deflate_isal.cpp)
    target_link_libraries(wingbeat_formats PRIVATE wingbeat::isal)
elseif(OpenEXR_VERSION VERSION_GREATER_EQUAL 3.2)
    target_sources(wingbeat_formats PRIVATE deflate_openexr.cpp)
else()
    message(FATAL_ERROR "Wingbeat needs ISA-L, or OpenEXR 3.2 or later. docs/building.md says how to install them.")
endif()
