wingbeat_library(blur
    SOURCES
        beats.cpp body.cpp limbs.cpp rhythm.cpp selection.cpp sweeps.cpp wings.cpp
        blur.cpp density.cpp orientation.cpp paint.cpp surface.cpp
    PUBLIC wingbeat_sample
    PRIVATE meshoptimizer::meshoptimizer)
wingbeat_shaders(wingbeat_blur resolve.comp splat.comp sweeps.comp)
