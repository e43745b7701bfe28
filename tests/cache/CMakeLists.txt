set(usd_test without_usd_test.cpp)
if(WINGBEAT_USD)
    set(usd_test usd_test.cpp)
endif()
wingbeat_test(cache
    SOURCES alembic_test.cpp point_cache_test.cpp visibility_test.cpp writers.cpp ${usd_test} ../scene/fixtures.cpp
    LINK wingbeat_cook wingbeat_test_models ZLIB::ZLIB)
