wingbeat_library(gpu
    SOURCES adapters.cpp commands.cpp compute.cpp device.cpp graphics.cpp resources.cpp timestamps.cpp
    PUBLIC wingbeat_formats
    PRIVATE wingbeat_volk)
