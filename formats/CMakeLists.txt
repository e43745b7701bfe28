# What both a source model and a bake are made of.
wingbeat_library(common
    SOURCES current_error.cpp file_names.cpp files.cpp image.cpp material.cpp shown_material.cpp
    PUBLIC fmt::fmt glm::glm Threads::Threads
    PRIVATE wingbeat::stb)

# Bakes, and their files.
wingbeat_library(formats
    SOURCES
        apng.cpp check_bake.cpp convert.cpp convert_animation.cpp convert_blur.cpp exr_encode.cpp exr_read.cpp
        exr_write.cpp flipbook.cpp folder_lock.cpp glb_read.cpp glb_write.cpp manifest.cpp read_bake.cpp reader.cpp
        stamp.cpp write_bake.cpp
    PUBLIC wingbeat_common
    PRIVATE nlohmann_json::nlohmann_json OpenEXR::OpenEXR OpenEXR::OpenEXRCore wingbeat::isal)
