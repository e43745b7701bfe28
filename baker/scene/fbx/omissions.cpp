#include "baker/scene/fbx/omissions.h"

#include "baker/scene/fbx/read_rig.h"
#include "baker/scene/problems.h"

#include <map>

namespace wingbeat::fbx {
namespace {

/// A rig can have hundreds of the same omission, so each makes one warning, which names the first.
struct Omissions {
    std::map<std::string_view, std::vector<std::string_view>> names_by_message;

    void add(bool applies, const Object& object, std::string_view message) {
        if (!applies)
            return;
        std::vector<std::string_view>& names = names_by_message[message];
        if (names.empty() || names.back() != object.name)
            names.emplace_back(object.name);
    }
};

bool changes(const Object& curve_node) {
    const std::vector<const Object*> curves = linked(curve_node.parts, "AnimationCurve");
    return std::any_of(curves.begin(), curves.end(), [](const Object* curve) {
        const std::vector<double>& values = (*curve)["KeyValueFloat"].array;
        return std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end();
    });
}

bool has_limits(const Object& model, const std::string& kind) {
    for (const char* bound : {"MinX", "MinY", "MinZ", "MaxX", "MaxY", "MaxZ"})
        if (number_property(model, kind + bound, 0) != 0)
            return number_property(model, kind + "Active", 0) != 0;
    return false;
}

void check_model(const Object& model, Omissions& found) {
    for (const Link& part : model.parts) {
        found.add(part.from_property && transform_property(part.property), model,
                  "A transform that another property drives is not evaluated. Bake the animation when you export");
        if (part.object->kind != "AnimationCurveNode" || !changes(*part.object))
            continue;
        found.add(
            part.property.starts_with("Geometric") || part.property == "RotationOrder" ||
                part.property == "InheritType",
            model,
            "Animated geometric transforms, rotation orders and inherit types are ignored. Animate a parent instead");
        found.add(part.property == "Lcl Rotation" && number_property(model, "QuaternionInterpolate", 0) != 0, model,
                  "Quaternion keys are interpolated as Euler angles. Resample them as Euler angles when you export");
        found.add(part.property.starts_with("Lcl ") && has_limits(model, std::string(part.property.substr(4))), model,
                  "Transform limits are not applied. If the keys pass them, bake the animation when you export");
    }
    found.add(model.type == "LodGroup", model, "Every level of an LOD group is imported. Export or bake just one");
}

void check_geometry(const Object& geometry, Omissions& found) {
    for (const Object* model : linked(geometry.owners, "Model")) {
        found.add(geometry.type == "Nurbs" || geometry.type.ends_with("NurbsSurface") || geometry.type == "Patch",
                  *model, "NURBS and patch surfaces are left out. Convert them to polygons");
        found.add(geometry["PreviewDivisionLevels"].value().integer > 0 && geometry["Smoothness"].value().integer > 0,
                  *model, "Smooth mesh preview is not applied. Subdivide the mesh before you export");
        const std::vector<const Object*> skins = linked(geometry.parts, "Deformer", "Skin");
        found.add(skins.size() > 1, *model, "Only the first skin of a mesh is applied. Merge its skins into one");
        for (const Object* skin : skins)
            for (const Object* cluster : linked(skin->parts, "Deformer", "Cluster"))
                found.add((*cluster)["Mode"].value().text == "Additive", *model,
                          "Additive skin weights are normalised. Bind the mesh with normalised weights");
    }
}

} // namespace

void warn_of_omissions(Scene& scene, const Document& document) {
    Omissions found;
    for (const Object& object : document.objects) {
        if (object.kind == "Model")
            check_model(object, found);
        else if (object.kind == "Geometry")
            check_geometry(object, found);
        else if (object.kind == "Constraint")
            found.add(number_property(object, "Active", 1) != 0, object,
                      "Constraints, IK and character rigs are not evaluated. Bake the animation onto the bones when "
                      "you export");
    }
    for (const auto& [message, names] : found.names_by_message)
        warn(scene, "{} ('{}'{}).", message, names[0],
             names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "");
}

} // namespace wingbeat::fbx
