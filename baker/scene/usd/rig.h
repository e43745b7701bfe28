#pragma once

#include "baker/scene/scene.h"

#include <pxr/usd/usd/stage.h>
#include <pxr/usd/usdGeom/xformable.h>
#include <pxr/usd/usdSkel/animMapper.h>
#include <pxr/usd/usdSkel/blendShapeQuery.h>
#include <pxr/usd/usdSkel/cache.h>
#include <pxr/usd/usdSkel/skeletonQuery.h>

#include <map>

// OpenUSD itself evaluates the transforms, joints and weights, at whatever time is asked.
namespace wingbeat::usd {

struct RigPrim {
    pxr::UsdPrim prim;
    std::uint32_t node = 0; ///< A skeleton's joints are the nodes that follow.
    int parent = -1;
    pxr::UsdGeomXformable::XformQuery transform;
    pxr::UsdSkelSkeletonQuery skeleton;
};

/// One mesh's blend shapes. It has a morph weight for each, and for each in-between.
struct RigShapes {
    pxr::UsdSkelAnimQuery animation;
    pxr::UsdSkelAnimMapperRefPtr order;
    pxr::UsdSkelBlendShapeQuery shapes;
};

struct Rig {
    pxr::UsdStageRefPtr stage;
    pxr::UsdSkelCache skeletons;
    glm::dmat4 to_world{1};
    std::vector<RigPrim> prims; ///< Parents first.
    std::map<pxr::SdfPath, std::size_t> prim_at;
    std::vector<RigShapes> shapes;
    std::uint32_t weight_count = 0;
};

glm::dmat4 to_glm(const pxr::GfMatrix4d& matrix);

/// Gives the scene a node for each prim that renders, and for each joint.
std::shared_ptr<Rig> read_rig(Scene& scene, const pxr::UsdStageRefPtr& stage);

Pose pose_rig(const Rig& rig, double time_code);

} // namespace wingbeat::usd
