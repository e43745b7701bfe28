# Runs a command, and requires its exit code and a pattern on standard error.
function(expect code pattern)
    execute_process(COMMAND ${ARGN} RESULT_VARIABLE result ERROR_VARIABLE errors OUTPUT_QUIET)
    if(NOT result STREQUAL code OR NOT errors MATCHES "${pattern}")
        message(FATAL_ERROR "${ARGN}\nexited with ${result}, not ${code}, or did not say '${pattern}':\n${errors}")
    endif()
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
set(model ${SOURCE}/examples/hummingbird.fbx)

set(no_driver ${CMAKE_COMMAND} -E env VK_ICD_FILENAMES=${SCRATCH}/none.json VK_DRIVER_FILES=${SCRATCH}/none.json)
expect(4 "no Vulkan driver" ${no_driver} ${WINGBEAT} devices)
expect(4 "no Vulkan driver" ${no_driver} ${WINGBEAT} bake ${model} -o ${SCRATCH}/none)
if(EXISTS ${SCRATCH}/none)
    message(FATAL_ERROR "a failed bake left a folder behind")
endif()

# Quiet in a pipe, and the same bytes at any number of threads.
foreach(threads 1 3)
    expect(0 "^$" ${CMAKE_COMMAND} -E env LP_NUM_THREADS=${threads} ${WINGBEAT} bake ${model} -o ${SCRATCH}/${threads})
endforeach()
file(GLOB files RELATIVE ${SCRATCH}/1 ${SCRATCH}/1/*)
foreach(file IN LISTS files)
    expect(0 "^$" ${CMAKE_COMMAND} -E compare_files ${SCRATCH}/1/${file} ${SCRATCH}/3/${file})
endforeach()

find_program(JSONSCHEMA jsonschema REQUIRED)
expect(0 "" ${JSONSCHEMA} --instance ${SCRATCH}/1/bake.json ${SOURCE}/formats/bake.schema.json)
foreach(tier volume cards)
    expect(0 "^$" ${WINGBEAT} bake ${model} -o ${SCRATCH}/${tier} --blur-tiers ${tier} --blur-bytes 128KiB --flow off)
    expect(0 "" ${JSONSCHEMA} --instance ${SCRATCH}/${tier}/bake.json ${SOURCE}/formats/bake.schema.json)
endforeach()
