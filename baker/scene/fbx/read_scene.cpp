#include "baker/scene/fbx/read_scene.h"

#include "baker/scene/fbx/read_takes.h"

namespace wingbeat::fbx {

Scene read_motion(const Document& document, const RigSource& source) {
    Scene scene{.nodes = list_nodes(source), .rest = pose_layers(source.rig, {}, 0), .shapes = list_shapes(source)};
    scene.fbx_rig = std::make_shared<const Rig>(source.rig);
    scene.frame_rate = frame_rate(document.settings);
    for (Take& take : read_takes(document, source))
        add_clip(scene, scene.fbx_rig, std::move(take));
    return scene;
}

std::vector<Surface> list_surfaces(const RigSource& source) {
    std::vector<Surface> surfaces;
    for (const Object* holder : source.models)
        for (const Object* geometry : linked(holder->parts, "Geometry", "Mesh"))
            surfaces.push_back({holder, geometry});
    return surfaces;
}

} // namespace wingbeat::fbx
