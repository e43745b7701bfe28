wingbeat_test(ribbon SOURCES motion_test.cpp picture_test.cpp recipe_test.cpp winged.cpp
    LINK wingbeat_cook wingbeat_test_models)
wingbeat_shaders(test_ribbon lag.comp)
