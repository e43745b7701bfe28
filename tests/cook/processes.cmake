# What takes several processes to show.
include(${CMAKE_CURRENT_LIST_DIR}/script.cmake)

# The same bytes from any folder, by any path, on any number of threads and cores.
file(COPY ${assets}/ DESTINATION ${SCRATCH}/art)
file(COPY ${assets}/ DESTINATION "${SCRATCH}/some where/else")
run(0 ${CMAKE_COMMAND} -E env LP_NUM_THREADS=4 ${WINGBEAT} bake art/flags.toml -o first)
file(STRINGS /proc/self/status cores REGEX Cpus_allowed_list)
string(REGEX MATCH "[0-9]+" core "${cores}")
run(0 ${CMAKE_COMMAND} -E env LP_NUM_THREADS=1 taskset --cpu-list ${core}
    ${WINGBEAT} bake "${SCRATCH}/some where/else/flags.toml" -o ${SCRATCH}/second)
run(0 ${CMAKE_COMMAND} -E chdir art ${WINGBEAT} bake flags.toml -o ../third)
same_folders(first/banner second/banner)
same_folders(first/banner third/banner)

# A texture in the current folder is not the model's.
file(COPY ${assets}/pennant.gltf ${assets}/pennant.bin DESTINATION ${SCRATCH}/bare)
run(0 ${CMAKE_COMMAND} -E chdir art ${WINGBEAT} bake ../bare/pennant.gltf -o ../bare/out --blur off)
says("'pennant.png' is missing")

# Skipping needs no device.
run(0 ${no_driver} ${WINGBEAT} bake art/flags.toml -o first)
says("banner is up to date" "distant-pennant is up to date")
run(4 ${no_driver} ${WINGBEAT} bake art/flags.toml -o first --force)

# Another driver, or another build of one, gives other bytes.
file(READ ${SCRATCH}/first/banner/stamp.json stamp)
string(JSON stamp SET "${stamp}" device [["llvmpipe; driver 0x1 Mesa 19"]])
file(WRITE ${SCRATCH}/first/banner/stamp.json "${stamp}")
run(0 ${WINGBEAT} bake art/flags.toml -o first)
says("Baked banner" "distant-pennant is up to date")

# The loader hides a driver that calls itself a subset of Vulkan, as MoltenVK does, from a program that does not ask.
file(GLOB drivers /usr/share/vulkan/icd.d/lvp_icd*.json)
list(GET drivers 0 driver)
file(READ ${driver} driver)
string(JSON driver SET "${driver}" ICD is_portability_driver true)
string(JSON driver SET "${driver}" file_format_version [["1.0.1"]])
file(WRITE ${SCRATCH}/subset.json "${driver}")
run(0 ${CMAKE_COMMAND} -E env VK_ICD_FILENAMES=${SCRATCH}/subset.json ${WINGBEAT} devices)
says("llvmpipe")

# With no command, a model is baked beside itself, as a plant if it has no animation, and its viewer is opened.
file(COPY ${SOURCE}/examples/grass.glb DESTINATION ${SCRATCH}/art)
file(RENAME ${SCRATCH}/art/grass.glb ${SCRATCH}/art/草.glb)
file(WRITE ${SCRATCH}/desktop/xdg-open "#!/bin/sh\necho opened \"$1\"\n")
file(CHMOD ${SCRATCH}/desktop/xdg-open PERMISSIONS OWNER_READ OWNER_EXECUTE)
set(desktop ${CMAKE_COMMAND} -E env "PATH=${SCRATCH}/desktop:$ENV{PATH}")
run(3 ${desktop} ${WINGBEAT} art/missing.fbx art/pennant.gltf art/草.glb)
says("cannot read 'art/missing.fbx'" "opened [^\n]*/art/pennant-bake/view.html" "baked for the wind"
     "opened [^\n]*/art/草-bake/view.html")

# Exports keep such a name, and the next bake knows them for its own.
run(0 ${WINGBEAT} wind art/草.glb -o art/草-bake --export pivot-painter)
run(0 ${CMAKE_COMMAND} -E md5sum art/草-bake/pivot-painter/草.fbx)
run(0 jsonschema --instance art/草-bake/bake.json ${SOURCE}/formats/bake.schema.json)
run(0 ${WINGBEAT} wind art/草.glb -o art/草-bake)
run(1 ${CMAKE_COMMAND} -E md5sum art/草-bake/pivot-painter/草.fbx)

# The commands of a pipeline run at once. A bake in one folder is then wholly one of theirs.
set(bakes "")
foreach(scale 1 2 3 4)
    run(0 ${WINGBEAT} bake art/banner.gltf --blur off --scale ${scale} -o alone/${scale})
    foreach(folder together/one together/${scale})
        list(APPEND bakes COMMAND sh -c "'${WINGBEAT}' bake art/banner.gltf --blur off --scale ${scale} -o ${folder} >&2")
    endforeach()
endforeach()
execute_process(${bakes} WORKING_DIRECTORY ${SCRATCH} ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(READ ${SCRATCH}/together/one/stamp.json last)
foreach(scale 1 2 3 4)
    same_folders(alone/${scale} together/${scale})
    file(READ ${SCRATCH}/alone/${scale}/stamp.json stamp)
    if(stamp STREQUAL last)
        set(winner ${scale})
    endif()
endforeach()
same_folders(alone/${winner} together/one)

# A node that holds itself sends Assimp into endless recursion. The recipe goes on, and the report is whole.
file(WRITE ${SCRATCH}/art/endless.dae [[<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <library_nodes><node id="a"><instance_node url="#a"/></node></library_nodes>
  <library_visual_scenes>
    <visual_scene id="s"><node id="b"><instance_node url="#a"/></node></visual_scene>
  </library_visual_scenes>
  <scene><instance_visual_scene url="#s"/></scene>
</COLLADA>]])
file(WRITE ${SCRATCH}/art/crash.toml
    "blur = false\n[[asset]]\nmodel = 'endless.dae'\n[[asset]]\nmodel = 'pennant.gltf'\n")
run(3 ${WINGBEAT} bake art/crash.toml --json)
string(JSON error GET "${out}" assets 0 error)
string(JSON status GET "${out}" assets 1 status)
set(said "${error} ${status}")
says("crashed or hung on 'art/endless.dae'.* baked$")
