wingbeat_library(gpu
    SOURCES adapters.cpp commands.cpp compute.cpp device.cpp graphics.cpp memory.cpp pipeline_cache.cpp
            resources.cpp timestamps.cpp
    PUBLIC wingbeat_formats wingbeat_memo
    PRIVATE wingbeat_volk)
