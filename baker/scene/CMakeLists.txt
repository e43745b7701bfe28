wingbeat_library(scene
    SOURCES
        clip_times.cpp followers.cpp hierarchy.cpp import.cpp loop_fade.cpp namesakes.cpp pictures.cpp ranges.cpp
        root_motion.cpp separate_clips.cpp side_files.cpp skeleton_fit.cpp text.cpp texture_formats.cpp tracks.cpp
        binary_file.cpp named_files.cpp visibility.cpp
        alembic/archive.cpp alembic/import_alembic.cpp alembic/poly_mesh.cpp alembic/xform.cpp
        cache/body.cpp cache/cache_files.cpp cache/lay.cpp cache/match.cpp cache/maya.cpp cache/pieces.cpp
        cache/settle.cpp cache/stored.cpp
        assimp/import_assimp.cpp assimp/maps.cpp assimp/obj_points.cpp assimp/surfaces.cpp
        deform/bind_pose.cpp deform/cache_surface.cpp deform/deform.cpp deform/motion_bounds.cpp
        deform/motion_keys.cpp
        fbx/animation.cpp fbx/binary_writer.cpp fbx/caches.cpp fbx/curve.cpp fbx/deformers.cpp fbx/document.cpp
        fbx/import_fbx.cpp fbx/omissions.cpp fbx/read_ascii.cpp fbx/read_binary.cpp fbx/read_curve.cpp fbx/read_rig.cpp
        fbx/read_scene.cpp fbx/read_takes.cpp fbx/records.cpp fbx/separate_takes.cpp fbx/surface_copy.cpp
        fbx/transform.cpp
        gltf/channels.cpp gltf/instances.cpp gltf/pointers.cpp
        gltf/document.cpp gltf/draco.cpp gltf/extensions.cpp gltf/import_gltf.cpp gltf/material_extensions.cpp
        gltf/materials.cpp gltf/meshopt.cpp gltf/placeholders.cpp gltf/primitive.cpp gltf/textures.cpp
        mesh/add_mesh.cpp mesh/normals.cpp mesh/polygons.cpp mesh/tangents.cpp mesh/weld.cpp
    PUBLIC wingbeat_base
    PRIVATE
        wingbeat::tinygltf assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        OpenEXR::OpenEXR pugixml::pugixml TIFF::TIFF wingbeat::deflate wingbeat::webp)

if(WINGBEAT_USD)
    target_sources(wingbeat_scene PRIVATE usd/import_usd.cpp usd/materials.cpp usd/meshes.cpp usd/rig.cpp)
    target_link_libraries(wingbeat_scene PRIVATE usdShade usdSkel)
    # Its headers include one that GCC has deprecated.
    target_compile_options(wingbeat_scene PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-deprecated>)
else()
    target_sources(wingbeat_scene PRIVATE usd/without_usd.cpp)
endif()
