wingbeat_library(foliage
    SOURCES
        attach.cpp bounds.cpp chains.cpp colours.cpp ends.cpp foliage.cpp forks.cpp hierarchy.cpp limbs.cpp listing.cpp
        outline.cpp painted.cpp patches.cpp pivots.cpp response.cpp spine_index.cpp surface.cpp
    PUBLIC wingbeat_vat)
