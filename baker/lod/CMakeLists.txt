wingbeat_library(lod
    SOURCES clusters.cpp lods.cpp poses.cpp simplify.cpp surface_distance.cpp thinning.cpp welded.cpp
    PUBLIC wingbeat_preview
    PRIVATE meshoptimizer::meshoptimizer)
