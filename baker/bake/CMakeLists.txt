wingbeat_library(bake
    SOURCES bake.cpp choose.cpp
    PUBLIC wingbeat_blur wingbeat_flow wingbeat_preview wingbeat_vat)
