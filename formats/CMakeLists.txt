# What both a source model and a bake are made of.
wingbeat_library(common
    SOURCES files.cpp image.cpp
    PUBLIC fmt::fmt glm::glm
    PRIVATE wingbeat::stb)
