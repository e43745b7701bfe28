wingbeat_library(ribbon
    SOURCES course.cpp curve.cpp overdraw.cpp ribbon_scene.cpp ribbons.cpp simulate.cpp strips.cpp textures.cpp
    PUBLIC wingbeat_bake)
