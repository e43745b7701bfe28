# scripts/test installs what these need: Chromium, Node.js and the packages of package.json.
# playwright-core stays at 1.61, the last that runs on Debian 12's Node.js 18.
foreach(name flock gltf package page playback ribbons three tiers viewer watch webgpu wgsl wind)
    add_test(NAME web_${name} COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    # They share their bakes, and each keeps every core busy. So they run one by one, and start first.
    set_tests_properties(web_${name} PROPERTIES
        ENVIRONMENT "WINGBEAT=$<TARGET_FILE:wingbeat>;SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch"
        RESOURCE_LOCK web
        COST 1000
        LABELS web)
endforeach()
