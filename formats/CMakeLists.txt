# Bakes, and their files.
wingbeat_library(formats
    SOURCES
        check_bake.cpp convert.cpp convert_animation.cpp convert_blur.cpp convert_blur_1.cpp eight_bit.cpp
        exr_encode.cpp exr_read.cpp exr_write.cpp flipbook.cpp folder_lock.cpp glb_read.cpp glb_write.cpp manifest.cpp
        read_bake.cpp reader.cpp stamp.cpp write_bake.cpp
    PUBLIC wingbeat_base
    PRIVATE nlohmann_json::nlohmann_json OpenEXR::OpenEXR OpenEXR::OpenEXRCore wingbeat::isal)
