wingbeat_library(memo
    SOURCES cache_folder.cpp key.cpp memo.cpp
    PUBLIC wingbeat_base
    PRIVATE wingbeat::xxhash)
