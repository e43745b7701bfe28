include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(shader_folder ${CMAKE_INSTALL_DATADIR}/wingbeat/shaders)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Wingbeat)

# Libraries from outside the system's folders are still found once the executable is installed.
set_target_properties(wingbeat PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS wingbeat EXPORT WingbeatCommand COMPONENT runtime)
install(DIRECTORY runtime_shaders/ DESTINATION ${shader_folder} COMPONENT runtime)
install(FILES formats/bake.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/wingbeat COMPONENT runtime)
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wingbeat COMPONENT runtime)

install(TARGETS wingbeat_public_reader EXPORT WingbeatReader ARCHIVE COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS wingbeat_public_baker EXPORT WingbeatBaker ARCHIVE COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/wingbeat TYPE INCLUDE COMPONENT dev)
foreach(set WingbeatCommand WingbeatReader WingbeatBaker)
    install(EXPORT ${set} NAMESPACE Wingbeat:: DESTINATION ${package_folder} COMPONENT dev)
endforeach()

configure_package_config_file(cmake/WingbeatConfig.cmake.in WingbeatConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS shader_folder)
write_basic_package_version_file(WingbeatConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(
    FILES cmake/LinkDependencies.cmake cmake/WingbeatBake.cmake ${PROJECT_BINARY_DIR}/WingbeatConfig.cmake
          ${PROJECT_BINARY_DIR}/WingbeatConfigVersion.cmake
    DESTINATION ${package_folder} COMPONENT dev)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Wingbeat developers")
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Baker of vertex animation textures, flowmaps and motion blur")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEB_COMPONENT_INSTALL ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

    set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME wingbeat)
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The command, the runtime shaders and the manifest's schema.")
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
    # Vulkan is loaded at run time, where dpkg-shlibdeps cannot see it.
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")

    set(CPACK_DEBIAN_DEV_PACKAGE_NAME wingbeat-dev)
    set(CPACK_DEBIAN_DEV_DESCRIPTION "The reader and baker libraries, and the CMake package.")
    set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
        "wingbeat (= ${PROJECT_VERSION}), libfmt-dev, libisal-dev, libopenexr-dev, libstb-dev")
    string(JOIN ", " CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS libassimp-dev libdeflate-dev libdraco-dev libmeshoptimizer-dev
        libpugixml-dev libtiff-dev libtinygltf-dev libtomlplusplus-dev libwebp-dev libxxhash-dev)
    include(CPack)
endif()
