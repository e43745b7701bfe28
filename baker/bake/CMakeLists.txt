wingbeat_library(bake
    SOURCES
        bake.cpp bake_wind.cpp budget.cpp choose.cpp exports.cpp finish.cpp heat_map.cpp loop_error.cpp
        measure_blur.cpp membership.cpp stretch.cpp verify.cpp
    PUBLIC wingbeat_blur wingbeat_export wingbeat_flow wingbeat_foliage wingbeat_lod wingbeat_preview wingbeat_vat)
