# What the two public libraries link. The build reads this with REQUIRED, and the installed package with what its user
# asks for.

# Debian ships some libraries without a usable CMake package, so they are found by file. stb and tinygltf are
# never required here, because where they come only as headers, the build compiles them in. Nor is ISA-L, which vcpkg
# lacks for some ARM systems.
# ALIAS lists other names of the library and of its headers' folder.
function(wingbeat_import name header)
    cmake_parse_arguments(arg "" "" ALIAS ${ARGN})
    list(FILTER ARGN INCLUDE REGEX REQUIRED)
    find_path(WINGBEAT_${name}_INCLUDE ${header} PATH_SUFFIXES ${name} ${arg_ALIAS} ${ARGN})
    find_library(WINGBEAT_${name}_LIBRARY NAMES ${name} ${name}static ${arg_ALIAS} ${ARGN})
    if(WINGBEAT_${name}_INCLUDE AND WINGBEAT_${name}_LIBRARY AND NOT TARGET wingbeat::${name})
        add_library(wingbeat::${name} UNKNOWN IMPORTED)
        set_target_properties(wingbeat::${name} PROPERTIES
            IMPORTED_LOCATION ${WINGBEAT_${name}_LIBRARY}
            INTERFACE_INCLUDE_DIRECTORIES ${WINGBEAT_${name}_INCLUDE})
    endif()
endfunction()

macro(wingbeat_find_for_reader)
    find_package(fmt CONFIG ${ARGN})
    find_package(glm CONFIG QUIET) # From version 1.0 it is more than headers.
    find_package(OpenEXR CONFIG ${ARGN})
    find_package(Threads ${ARGN})
    wingbeat_import(isal igzip_lib.h ALIAS isa-l isa-l_static)
    wingbeat_import(stb stb_image.h)
endmacro()

macro(wingbeat_find_for_baker)
    find_package(assimp CONFIG ${ARGN})
    find_package(draco CONFIG ${ARGN})
    find_package(meshoptimizer CONFIG ${ARGN})
    find_package(pugixml CONFIG ${ARGN})
    if(WINGBEAT_USD)
        find_package(pxr CONFIG ${ARGN})
    endif()
    find_package(TIFF 4.5 ${ARGN})
    find_package(tomlplusplus CONFIG ${ARGN})
    wingbeat_import(deflate libdeflate.h ${ARGN})
    wingbeat_import(tinygltf tiny_gltf.h)
    wingbeat_import(webp webp/decode.h ${ARGN} ALIAS libwebp)
    wingbeat_import(xxhash xxhash.h ${ARGN})
    # A static libtiff leaves its own needs to us.
    if(TARGET TIFF::TIFF AND TIFF_LIBRARY MATCHES "\\.a$")
        find_package(ZLIB ${ARGN})
        set_property(TARGET TIFF::TIFF APPEND PROPERTY INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
    endif()
    if(TARGET draco::draco AND TARGET wingbeat::tinygltf AND TARGET wingbeat::stb AND UNIX AND NOT APPLE)
        wingbeat_link_ahead_of_draco()
    endif()
endmacro()

# Debian's Draco exports an older stb, and an older tinygltf with other struct layouts, which corrupts memory if it
# comes first in the symbol search. Link options precede every library, so this holds whatever the order of those.
function(wingbeat_link_ahead_of_draco)
    set_property(TARGET draco::draco APPEND PROPERTY INTERFACE_LINK_OPTIONS
        "LINKER:--push-state,--no-as-needed,${WINGBEAT_tinygltf_LIBRARY},${WINGBEAT_stb_LIBRARY},--pop-state")
endfunction()
