wingbeat_library(sample
    SOURCES aside.cpp cached.cpp poses.cpp rig.cpp sample.cpp scene_memo.cpp timeline.cpp
    PUBLIC wingbeat_gpu wingbeat_scene)
wingbeat_shaders(wingbeat_sample sample.comp)
