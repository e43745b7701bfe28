wingbeat_library(vat
    SOURCES encode.cpp frame_pass.cpp layout.cpp plan.cpp
    PUBLIC wingbeat_sample)
wingbeat_shaders(wingbeat_vat encode.comp measure.comp)
