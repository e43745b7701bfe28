wingbeat_test(foliage
    SOURCES garden.cpp garden_test.cpp hierarchy_test.cpp pivot_painter_test.cpp wind_test.cpp ../export/readers.cpp
    LINK wingbeat_test_models wingbeat_test_plants assimp::assimp nlohmann_json::nlohmann_json OpenEXR::OpenEXR)
wingbeat_shaders(test_foliage blow.comp)
wingbeat_library(test_plants SOURCES plants.cpp PUBLIC wingbeat_test_models)
