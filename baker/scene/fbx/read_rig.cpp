#include "baker/scene/fbx/read_rig.h"

#include "baker/scene/hierarchy.h"
#include "baker/scene/problems.h"

namespace wingbeat::fbx {
namespace {

constexpr std::pair<std::string_view, glm::dvec3 Transform::*> transform_properties[] = {
    {"Lcl Translation", &Transform::translation},
    {"Lcl Rotation", &Transform::rotation},
    {"Lcl Scaling", &Transform::scale},
    {"PreRotation", &Transform::pre_rotation},
    {"PostRotation", &Transform::post_rotation},
    {"RotationOffset", &Transform::rotation_offset},
    {"RotationPivot", &Transform::rotation_pivot},
    {"ScalingOffset", &Transform::scale_offset},
    {"ScalingPivot", &Transform::scale_pivot}};

glm::dmat4 axes_and_units(const Object& settings) {
    const double metres = number_property(settings, "UnitScaleFactor", 1) / 100;
    glm::dmat4 matrix(0);
    matrix[3][3] = 1;
    int row = 0;
    for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const auto column = static_cast<int>(checked_index(number_property(settings, axis, row), 3, "axis"));
        matrix[column][row++] = number_property(settings, axis + "Sign", 1) < 0 ? -metres : metres;
    }
    if (!(metres > 0) || glm::determinant(matrix) == 0)
        fail_damaged("its axes or units make no sense");
    return matrix;
}

Transform read_transform(const Object& model, int parent) {
    Transform node{.parent = parent};
    for (const auto& [name, member] : transform_properties)
        node.*member = vector_property(model, name, node.*member);

    const double inherit = number_property(model, "InheritType", 1);
    node.inherit = inherit == 0 ? Inherit::own_axes : inherit == 2 ? Inherit::skip_parent : Inherit::plain;
    node.inherits_visibility = number_property(model, "Visibility Inheritance", 1) != 0;

    node.has_rotation_space =
        number_property(model, "RotationActive", 1) != 0 && number_property(model, "RotationSpaceForLimitOnly", 0) == 0;
    constexpr RotationOrder orders[] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    const double order = number_property(model, "RotationOrder", 0);
    if (node.has_rotation_space && order >= 0 && order < 6)
        node.order = orders[static_cast<int>(order)];
    return node;
}

void read_nodes(const Document& document, RigSource& source) {
    std::vector<const Object*> models;
    std::unordered_map<const Object*, int> file_index;
    for (const Object& object : document.objects)
        if (object.kind == "Model") {
            file_index[&object] = static_cast<int>(models.size());
            models.push_back(&object);
        }
    std::vector<int> parents(models.size(), -1);
    for (std::size_t i = 0; i < models.size(); ++i)
        for (const Link& owner : models[i]->owners)
            if (owner.object->kind == "Model" && owner.property.empty() && !owner.from_property)
                parents[i] = file_index[owner.object];

    const NodeOrder order = order_parents_first(parents);
    for (const std::uint32_t i : order.file_nodes) {
        source.models.push_back(models[i]);
        source.node_of[models[i]] = order.scene_nodes[i];
        source.rig.nodes.push_back(
            read_transform(*models[i], parents[i] < 0 ? -1 : static_cast<int>(order.scene_nodes[parents[i]])));
    }
}

/// A slider's value is a property, or from Blender a record, or in old files a property of its geometry.
double percent_at_rest(const Object& channel) {
    double percent = channel["DeformPercent"].value().number;
    if (!channel["DeformPercent"].exists())
        for (const Object* blend_shape : linked(channel.owners, "Deformer"))
            for (const Object* geometry : linked(blend_shape->owners, "Geometry"))
                percent = number_property(*geometry, channel.name, percent);
    return number_property(channel, "DeformPercent", percent);
}

Slider read_slider(const Object& channel, std::uint32_t& next_weight) {
    Slider slider{.name = channel.name, .percent = percent_at_rest(channel), .stops = {Slider::Stop()}};
    const std::size_t count = linked(channel.parts, "Geometry", "Shape").size();
    const std::vector<double>& percents = channel["FullWeights"].array;
    for (std::size_t shape = 0; shape < count; ++shape) {
        const bool stated = percents.size() == count && std::isfinite(percents[shape]);
        const double evenly_spaced = 100 * static_cast<double>(shape + 1) / static_cast<double>(count);
        slider.stops.push_back({stated ? percents[shape] : evenly_spaced, next_weight++});
    }
    std::stable_sort(slider.stops.begin(), slider.stops.end(),
                     [](const Slider::Stop& a, const Slider::Stop& b) { return a.percent < b.percent; });
    return slider;
}

} // namespace

RigSource read_rig(const Document& document) {
    RigSource source{.rig = {.to_world = axes_and_units(document.settings)}};
    read_nodes(document, source);
    for (const Object& object : document.objects)
        if (object.kind == "Deformer" && object.type == "BlendShapeChannel") {
            source.slider_of[&object] = static_cast<std::uint32_t>(source.rig.sliders.size());
            source.first_weight_of[&object] = source.rig.morph_weight_count;
            source.rig.sliders.push_back(read_slider(object, source.rig.morph_weight_count));
        }
    return source;
}

std::vector<Node> list_nodes(const RigSource& source) {
    std::vector<Node> nodes(source.models.size());
    for (std::size_t node = 0; node < nodes.size(); ++node)
        nodes[node] = {source.models[node]->name, source.rig.nodes[node].parent};
    return nodes;
}

std::vector<NamedShape> list_shapes(const RigSource& source) {
    std::vector<NamedShape> shapes(source.rig.sliders.size());
    for (std::size_t slider = 0; slider < shapes.size(); ++slider)
        shapes[slider].name = source.rig.sliders[slider].name;
    for (std::size_t node = 0; node < source.models.size(); ++node) {
        int place = 0;
        for (const Object* geometry : linked(source.models[node]->parts, "Geometry", "Mesh"))
            for (const Object* blend_shape : linked(geometry->parts, "Deformer", "BlendShape"))
                for (const Object* channel : linked(blend_shape->parts, "Deformer", "BlendShapeChannel"))
                    shapes[source.slider_of.at(channel)] = {channel->name, static_cast<int>(node), place++};
    }
    return shapes;
}

glm::dvec3 Transform::*transform_property(std::string_view name) {
    for (const auto& [known_name, member] : transform_properties)
        if (known_name == name)
            return member;
    return nullptr;
}

glm::dmat4 geometric_transform(const Object& model) {
    return compose(vector_property(model, "GeometricTranslation", glm::dvec3(0)),
                   from_euler(vector_property(model, "GeometricRotation", glm::dvec3(0)), order_xyz),
                   vector_property(model, "GeometricScaling", glm::dvec3(1)));
}

} // namespace wingbeat::fbx
