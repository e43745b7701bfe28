wingbeat_library(scene
    SOURCES
        clip_times.cpp followers.cpp hierarchy.cpp import.cpp loop_fade.cpp namesakes.cpp pictures.cpp ranges.cpp
        root_motion.cpp separate_clips.cpp side_files.cpp skeleton_fit.cpp text.cpp texture_formats.cpp tracks.cpp
        assimp/import_assimp.cpp assimp/maps.cpp assimp/surfaces.cpp
        deform/bind_pose.cpp deform/deform.cpp deform/motion_bounds.cpp deform/motion_keys.cpp
        fbx/animation.cpp fbx/binary_writer.cpp fbx/curve.cpp fbx/deformers.cpp fbx/document.cpp fbx/import_fbx.cpp
        fbx/omissions.cpp fbx/read_ascii.cpp fbx/read_binary.cpp fbx/read_curve.cpp fbx/read_rig.cpp fbx/read_scene.cpp
        fbx/read_takes.cpp fbx/records.cpp fbx/separate_takes.cpp fbx/surface_copy.cpp fbx/transform.cpp
        gltf/document.cpp gltf/draco.cpp gltf/extensions.cpp gltf/import_gltf.cpp gltf/material_extensions.cpp
        gltf/materials.cpp gltf/meshopt.cpp gltf/placeholders.cpp gltf/primitive.cpp gltf/textures.cpp
        mesh/add_mesh.cpp mesh/normals.cpp mesh/tangents.cpp mesh/weld.cpp
    PUBLIC wingbeat_base
    PRIVATE
        wingbeat::tinygltf assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        OpenEXR::OpenEXR TIFF::TIFF wingbeat::deflate wingbeat::webp)
