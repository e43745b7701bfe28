#include "baker/scene/usd/meshes.h"

#include "baker/scene/cache/stored.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/mesh/polygons.h"
#include "baker/scene/problems.h"

#include <glm/gtc/type_ptr.hpp>
#include <pxr/usd/usdGeom/mesh.h>
#include <pxr/usd/usdGeom/primvarsAPI.h>
#include <pxr/usd/usdShade/materialBindingAPI.h>
#include <pxr/usd/usdSkel/bindingAPI.h>
#include <pxr/usd/usdSkel/skinningQuery.h>

namespace wingbeat::usd {
namespace {

template <typename Value>
Value value_of(const pxr::UsdAttribute& attribute, double time_code) {
    Value value{};
    attribute.Get(&value, time_code);
    return value;
}

std::vector<std::uint32_t> indices_of(const pxr::UsdAttribute& attribute, double time_code) {
    const auto numbers = value_of<pxr::VtIntArray>(attribute, time_code);
    return {numbers.begin(), numbers.end()};
}

std::vector<glm::vec3> to_vectors(const pxr::VtVec3fArray& array) {
    std::vector<glm::vec3> vectors(array.size());
    std::ranges::transform(array, vectors.begin(), [](const pxr::GfVec3f& one) { return glm::make_vec3(one.data()); });
    return vectors;
}

/// Empty if the values are of another type, or do not fit the mesh.
template <typename Vector, typename Array>
std::vector<Vector> spread_over_corners(const Polygons& polygons, pxr::VtValue values,
                                        const pxr::TfToken& interpolation) {
    const auto& tokens = pxr::UsdGeomTokens;
    const Scope scope = interpolation == tokens->constant      ? Scope::mesh
                        : interpolation == tokens->uniform     ? Scope::face
                        : interpolation == tokens->faceVarying ? Scope::corner
                                                               : Scope::point;
    const Array array = values.Cast<Array>().GetWithDefault(Array());
    std::vector<Vector> at_corners;
    for (const std::uint32_t place : places_of_corners(polygons, scope, array.size()))
        std::copy_n(array[place].data(), Array::value_type::dimension, &at_corners.emplace_back(1.0F).x);
    return at_corners;
}

/// Returns the names of the UV sets.
std::vector<std::string> read_primvars(const pxr::UsdGeomMesh& mesh, double time_code, Polygons& polygons) {
    Geometry& geometry = polygons.at_corners;
    geometry.normals = spread_over_corners<glm::vec3, pxr::VtVec3fArray>(
        polygons, value_of<pxr::VtValue>(mesh.GetNormalsAttr(), time_code), mesh.GetNormalsInterpolation());
    std::vector<pxr::UsdGeomPrimvar> primvars = pxr::UsdGeomPrimvarsAPI(mesh).FindPrimvarsWithInheritance();
    std::ranges::stable_sort(primvars, {}, [](const pxr::UsdGeomPrimvar& one) { return one.GetPrimvarName() != "st"; });
    // A material takes the place of the display colour.
    const bool plain = !pxr::UsdShadeMaterialBindingAPI(mesh.GetPrim()).ComputeBoundMaterial() &&
                       pxr::UsdShadeMaterialBindingAPI(mesh.GetPrim()).GetMaterialBindSubsets().empty();
    std::vector<std::string> uv_names;
    for (const pxr::UsdGeomPrimvar& primvar : primvars) {
        pxr::VtValue values;
        primvar.ComputeFlattened(&values, time_code);
        const pxr::TfToken name = primvar.GetPrimvarName(), spread = primvar.GetInterpolation();
        if (name == "normals") {
            geometry.normals = spread_over_corners<glm::vec3, pxr::VtVec3fArray>(polygons, values, spread);
        } else if (name == "displayColor" && plain) {
            geometry.colour_sets = {spread_over_corners<glm::vec4, pxr::VtVec3fArray>(polygons, values, spread)};
        } else if (auto uvs = spread_over_corners<glm::vec2, pxr::VtVec2fArray>(polygons, values, spread);
                   !uvs.empty() && uv_names.size() < limits::attribute_sets) {
            geometry.uv_sets.push_back(std::move(uvs));
            uv_names.push_back(name.GetString());
        }
    }
    std::erase(geometry.colour_sets, std::vector<glm::vec4>());
    return uv_names;
}

void assign_materials(Scene& scene, Looks& looks, const pxr::UsdGeomMesh& mesh, double time_code, Polygons& polygons) {
    const std::vector<std::string> uv_names = read_primvars(mesh, time_code, polygons);
    std::vector<std::uint32_t>& materials = polygons.materials = std::vector(polygons.sizes.size(), Polygons::hole);
    for (const pxr::UsdGeomSubset& subset : pxr::UsdShadeMaterialBindingAPI(mesh.GetPrim()).GetMaterialBindSubsets()) {
        const std::uint32_t material = bound_material(scene, looks, subset.GetPrim(), uv_names);
        for (const std::uint32_t face : indices_of(subset.GetIndicesAttr(), time_code))
            materials[checked_index(face, materials.size(), "face")] = material;
    }
    if (std::ranges::count(materials, Polygons::hole) > 0)
        std::ranges::replace(materials, Polygons::hole, bound_material(scene, looks, mesh.GetPrim(), uv_names));
    for (const std::uint32_t face : indices_of(mesh.GetHoleIndicesAttr(), time_code))
        materials[checked_index(face, materials.size(), "face")] = Polygons::hole;
}

void require_one_topology(const pxr::UsdGeomMesh& mesh, double time_code, double rate) {
    const std::vector<pxr::UsdAttribute> attributes = {mesh.GetFaceVertexCountsAttr(), mesh.GetFaceVertexIndicesAttr()};
    std::vector<double> times;
    pxr::UsdAttribute::GetUnionedTimeSamples(attributes, &times);
    for (const double time : times)
        for (const pxr::UsdAttribute& attribute : attributes)
            if (value_of<pxr::VtIntArray>(attribute, time) != value_of<pxr::VtIntArray>(attribute, time_code))
                fail_on_topology(mesh.GetPrim().GetName().GetString(), time / rate, rate);
}

PointCache sample_points(const pxr::UsdStageRefPtr& stage, const pxr::UsdAttribute& attribute, const Mesh& mesh) {
    const double rate = stage->GetTimeCodesPerSecond();
    std::vector<double> codes;
    attribute.GetTimeSamples(&codes);
    PointCache cache{mesh.name, mesh.point_count, codes};
    for (double& time : cache.times)
        time /= rate;
    cache.read = [stage, attribute, codes, rate, name = cache.name,
                  count = cache.points](std::size_t sample, std::span<const std::uint32_t> points) {
        const auto all = value_of<pxr::VtVec3fArray>(attribute, codes[sample]);
        if (all.size() != count)
            fail_on_topology(name, codes[sample] / rate, rate);
        std::vector<glm::vec3> positions(points.size());
        std::ranges::transform(points, positions.begin(),
                               [&](std::uint32_t point) { return glm::make_vec3(all[point].data()); });
        return positions;
    };
    return cache;
}

void read_skin(Scene& scene, const RigPrim& owner, const pxr::UsdSkelSkinningQuery& skin, Mesh& mesh) {
    const std::size_t count = mesh.influence_starts.size() - 1, width = skin.GetNumInfluencesPerComponent();
    pxr::VtMatrix4dArray binds;
    pxr::VtIntArray indices;
    pxr::VtFloatArray weights;
    if (!owner.skeleton.GetJointWorldBindTransforms(&binds) ||
        !skin.ComputeVaryingJointInfluences(count, &indices, &weights))
        fail_damaged(fmt::format("the skin of '{}' does not fit its points or its skeleton", mesh.name));
    // The mesh may list the joints in an order of its own.
    const pxr::VtTokenArray all = owner.skeleton.GetJointOrder();
    pxr::VtTokenArray own = all;
    skin.GetJointOrder(&own);
    std::map<std::uint32_t, std::uint32_t> joints;
    const auto joint_of = [&](int index) {
        const auto [known, is_new] = joints.try_emplace(checked_index(index, own.size(), "joint"));
        if (is_new) {
            const auto bone =
                checked_index(std::ranges::find(all, own.AsConst()[index]) - all.begin(), binds.size(), "joint");
            known->second = add_joint(scene, owner.node + 1 + bone,
                                      to_glm(skin.GetGeomBindTransform() * binds.AsConst()[bone].GetInverse()));
        }
        return known->second;
    };
    mesh.influence_starts.clear();
    for (std::size_t point = 0; point < count; ++point) {
        std::vector<Influence> influences;
        for (std::size_t i = point * width; i < (point + 1) * width; ++i)
            if (const float weight = weights.AsConst()[i]; weight > 0)
                influences.push_back({joint_of(indices.AsConst()[i]), weight});
        add_influences(mesh, influences);
    }
    if (skin.GetSkinningMethod() == pxr::UsdSkelTokens->dualQuaternion)
        mesh.dual_quaternion_weights.assign(count, 1);
}

void read_shapes(Rig& rig, const RigShapes& source, Mesh& mesh) {
    const std::vector<pxr::VtIntArray> indices = source.shapes.ComputeBlendShapePointIndices();
    const std::vector<pxr::VtVec3fArray> offsets = source.shapes.ComputeSubShapePointOffsets();
    for (std::size_t shape = 0; shape < source.shapes.GetNumSubShapes(); ++shape) {
        const pxr::VtIntArray& points = indices.at(source.shapes.GetBlendShapeIndex(shape));
        std::vector all(mesh.influence_starts.size() - 1, glm::vec3(0));
        const std::size_t count = offsets.at(shape).size();
        if (count != 0 && count != (points.empty() ? all.size() : points.size()))
            fail_damaged(fmt::format("a shape of '{}' has the wrong number of offsets", mesh.name));
        for (std::size_t i = 0; i < count; ++i)
            all[points.empty() ? i : checked_index(points[i], all.size(), "point")] =
                glm::make_vec3(offsets[shape][i].data());
        mesh.morphs.push_back(sparse_morph(rig.weight_count++, all, {}, {}));
    }
    rig.shapes.push_back(source);
}

void read_deformers(Scene& scene, Rig& rig, const pxr::UsdPrim& prim, Mesh& mesh) {
    const pxr::UsdSkelBindingAPI binding(prim);
    const pxr::UsdSkelSkinningQuery skin = rig.skeletons.GetSkinningQuery(prim);
    const auto found = rig.prim_at.find(binding.GetInheritedSkeleton().GetPath());
    if (!skin || found == rig.prim_at.end() || !rig.prims[found->second].skeleton) {
        if (const pxr::UsdAttribute weights = binding.GetJointWeightsAttr(); weights && weights.HasAuthoredValue())
            warn(scene, "Mesh '{}' has weights, and no sound skeleton under a SkelRoot. Export the whole rig.",
                 mesh.name);
        return;
    }
    const RigPrim& owner = rig.prims[found->second];
    if (skin.HasJointInfluences())
        read_skin(scene, owner, skin, mesh);
    if (skin.HasBlendShapes())
        read_shapes(rig,
                    {owner.skeleton.GetAnimQuery(), skin.GetBlendShapeMapper(), pxr::UsdSkelBlendShapeQuery(binding)},
                    mesh);
}

} // namespace

std::size_t add_usd_mesh(Scene& scene, Rig& rig, Looks& looks, const RigPrim& prim, double time_code, Points points) {
    const pxr::UsdGeomMesh mesh(prim.prim);
    const std::string name = scene.nodes[prim.node].name;
    require_one_topology(mesh, time_code, rig.stage->GetTimeCodesPerSecond());
    Polygons polygons{to_vectors(value_of<pxr::VtVec3fArray>(mesh.GetPointsAttr(), time_code)),
                      indices_of(mesh.GetFaceVertexCountsAttr(), time_code),
                      indices_of(mesh.GetFaceVertexIndicesAttr(), time_code)};
    if (polygons.corners.empty())
        return 0;
    polygons.clockwise = value_of<pxr::TfToken>(mesh.GetOrientationAttr(), time_code) == pxr::UsdGeomTokens->leftHanded;
    check_polygons(polygons, name);
    assign_materials(scene, looks, mesh, time_code, polygons);
    if (const pxr::UsdAttribute scheme = mesh.GetSubdivisionSchemeAttr();
        scheme.HasAuthoredValue() && value_of<pxr::TfToken>(scheme, time_code) != pxr::UsdGeomTokens->none)
        warn(scene, "Subdivision surfaces are played as their cages. Subdivide them before you export.");

    Mesh deformers = mesh_of_points(polygons, name, prim.node);
    read_deformers(scene, rig, prim.prim, deformers);
    const bool sampled = mesh.GetPointsAttr().GetNumTimeSamples() > 1;
    if (sampled || points == Points::numbered)
        number_points(deformers, polygons.points.size());
    if (sampled) {
        deformers.cache = static_cast<int>(scene.caches.size());
        scene.caches.push_back(sample_points(rig.stage, mesh.GetPointsAttr(), deformers));
    }
    add_polygons(scene, polygons, deformers);
    return polygons.corners.size();
}

} // namespace wingbeat::usd
