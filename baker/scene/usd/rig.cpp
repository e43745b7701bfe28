#include "baker/scene/usd/rig.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <glm/gtc/type_ptr.hpp>
#include <pxr/usd/usd/primRange.h>
#include <pxr/usd/usdGeom/metrics.h>
#include <pxr/usd/usdGeom/pointInstancer.h>
#include <pxr/usd/usdSkel/root.h>

namespace wingbeat::usd {
namespace {

glm::dmat4 axes_and_units(const pxr::UsdStageRefPtr& stage) {
    const glm::dmat3 from_z_up({1, 0, 0}, {0, 0, -1}, {0, 1, 0});
    return glm::dmat4(pxr::UsdGeomGetStageMetersPerUnit(stage) *
                      (pxr::UsdGeomGetStageUpAxis(stage) == pxr::UsdGeomTokens->z ? from_z_up : glm::dmat3(1)));
}

/// Proxies and guides stand in for what renders.
bool is_stand_in(const pxr::UsdPrim& prim) {
    pxr::TfToken purpose;
    if (const pxr::UsdGeomImageable imageable{prim})
        imageable.GetPurposeAttr().Get(&purpose);
    return !prim.IsA<pxr::UsdSkelSkeleton>() &&
           (purpose == pxr::UsdGeomTokens->proxy || purpose == pxr::UsdGeomTokens->guide);
}

void add_joint_nodes(Scene& scene, const RigPrim& owner) {
    const pxr::VtTokenArray paths = owner.skeleton.GetJointOrder();
    for (std::size_t joint = 0; joint < paths.size(); ++joint) {
        const std::string& path = paths[joint].GetString();
        scene.nodes.push_back({path.substr(path.rfind('/') + 1),
                               static_cast<int>(owner.node) + 1 + owner.skeleton.GetTopology().GetParent(joint)});
    }
}

void pose_joints(const RigPrim& owner, double time_code, Pose& pose) {
    pxr::VtMatrix4dArray joints;
    if (!owner.skeleton.ComputeJointSkelTransforms(&joints, time_code))
        fail_damaged(fmt::format("skeleton '{}' has no pose", owner.prim.GetName().GetString()));
    for (const pxr::GfMatrix4d& joint : joints)
        pose.nodes.push_back(pose.nodes[owner.node] * to_glm(joint));
}

void pose_shapes(const RigShapes& mesh, double time_code, Pose& pose) {
    pxr::VtFloatArray animated, own, flat;
    if (mesh.animation && mesh.order && mesh.animation.ComputeBlendShapeWeights(&animated, time_code))
        mesh.order->Remap(animated, &own);
    own.resize(mesh.shapes.GetNumBlendShapes());
    mesh.shapes.ComputeFlattenedSubShapeWeights(own, &flat);
    flat.resize(mesh.shapes.GetNumSubShapes());
    pose.morph_weights.insert(pose.morph_weights.end(), flat.cbegin(), flat.cend());
}

} // namespace

glm::dmat4 to_glm(const pxr::GfMatrix4d& matrix) {
    return glm::make_mat4(matrix.data());
}

std::shared_ptr<Rig> read_rig(Scene& scene, const pxr::UsdStageRefPtr& stage) {
    auto rig = std::make_shared<Rig>(Rig{.stage = stage, .to_world = axes_and_units(stage)});
    const pxr::UsdPrimRange range = stage->Traverse(pxr::UsdTraverseInstanceProxies());
    for (auto prim = range.begin(); prim != range.end(); ++prim) {
        const bool is_instancer = prim->IsA<pxr::UsdGeomPointInstancer>();
        if (is_instancer)
            warn(scene, "Point instancers are left out. Export their instances as ordinary prims.");
        if (is_instancer || is_stand_in(*prim)) {
            prim.PruneChildren();
            continue;
        }
        check_limit(scene.nodes.size(), limits::objects, "prims");
        const auto parent = rig->prim_at.find(prim->GetPath().GetParentPath());
        RigPrim next{*prim, static_cast<std::uint32_t>(scene.nodes.size()),
                     parent == rig->prim_at.end() ? -1 : static_cast<int>(rig->prims[parent->second].node)};
        scene.nodes.push_back({prim->GetName().GetString(), next.parent});
        if (const pxr::UsdGeomXformable xformable{*prim})
            next.transform = pxr::UsdGeomXformable::XformQuery(xformable);
        if (const pxr::UsdSkelRoot root{*prim})
            rig->skeletons.Populate(root, pxr::UsdTraverseInstanceProxies());
        if (const pxr::UsdSkelSkeleton skeleton{*prim})
            next.skeleton = rig->skeletons.GetSkelQuery(skeleton);
        if (next.skeleton)
            add_joint_nodes(scene, next);
        rig->prim_at[prim->GetPath()] = rig->prims.size();
        rig->prims.push_back(std::move(next));
    }
    return rig;
}

Pose pose_rig(const Rig& rig, double time_code) {
    Pose pose;
    for (const RigPrim& prim : rig.prims) {
        pxr::GfMatrix4d local(1);
        prim.transform.GetLocalTransformation(&local, time_code);
        const bool is_root = prim.parent < 0 || prim.transform.GetResetXformStack();
        pose.nodes.push_back((is_root ? rig.to_world : pose.nodes[prim.parent]) * to_glm(local));
        if (prim.skeleton && prim.skeleton.GetTopology().size() > 0)
            pose_joints(prim, time_code, pose);
    }
    for (const RigShapes& mesh : rig.shapes)
        pose_shapes(mesh, time_code, pose);
    return pose;
}

} // namespace wingbeat::usd
