# What knows nothing of a bake: errors, files, threads, pictures, geometry and materials.
wingbeat_library(base
    SOURCES current_error.cpp file_names.cpp files.cpp flush.cpp hull.cpp image.cpp material.cpp shown_material.cpp
    PUBLIC fmt::fmt glm::glm Threads::Threads
    PRIVATE wingbeat::stb)
