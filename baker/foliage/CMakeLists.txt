find_package(Eigen3 CONFIG REQUIRED)

wingbeat_library(foliage
    SOURCES
        advice.cpp attach.cpp bounds.cpp chains.cpp colours.cpp ends.cpp find_plant.cpp fit_rig.cpp foliage.cpp
        forks.cpp greenery.cpp growth.cpp hierarchy.cpp limbs.cpp listing.cpp lumps.cpp outline.cpp painted.cpp
        parts.cpp patches.cpp pivots.cpp prune.cpp response.cpp rig.cpp spine_index.cpp stands.cpp still.cpp surface.cpp
        survey.cpp ties.cpp touches.cpp
    PUBLIC wingbeat_vat
    PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
