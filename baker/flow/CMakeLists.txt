wingbeat_library(flow
    SOURCES flowmap.cpp motion.cpp shrink.cpp strokes.cpp
    PUBLIC wingbeat_vat)
wingbeat_shaders(wingbeat_flow flowmap.comp motion.comp strokes.comp)
