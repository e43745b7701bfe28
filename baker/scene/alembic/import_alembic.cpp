#include "baker/scene/alembic/import_alembic.h"

#include "baker/scene/alembic/poly_mesh.h"
#include "baker/scene/alembic/xform.h"
#include "baker/scene/clip_times.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/visibility.h"

namespace wingbeat {
namespace alembic {
namespace {

struct Shape {
    std::uint32_t node = 0;
    Object object;
    std::vector<Property> parts;
};

struct Reading {
    Archive archive;
    Scene scene;
    std::vector<Xform> xforms; ///< By node.
    std::vector<Shape> shapes;
    std::map<std::uint32_t, Property> visibilities;
    Clip clip; ///< Its key times are the file's own, until all are known.
};

/// An instance stands for the object at another path.
Object resolve_instance(Archive& archive, const Object& instance) {
    const std::string path = archive.text(part_named(archive.properties(instance), ".instanceSource"));
    Object found = archive.top;
    for (std::size_t at = 0; at < path.size();) {
        const std::size_t end = std::min(path.find('/', at + 1), path.size());
        const std::vector<Object> children = archive.children(found);
        const auto next = std::ranges::find(children, path.substr(at + 1, end - at - 1), &Object::name);
        if (next == children.end())
            fail_damaged(fmt::format("'{}' is an instance of something that is not there", instance.name));
        found = *next;
        at = end;
    }
    found.name = instance.name;
    return found;
}

void add_object(Reading& reading, const Object& object, int parent) {
    Archive& archive = reading.archive;
    const auto node = static_cast<std::uint32_t>(reading.scene.nodes.size());
    check_limit(node, limits::objects, "objects");
    reading.scene.nodes.push_back({object.name, parent});
    const std::vector<Property> properties = archive.properties(object);
    reading.xforms.push_back(read_xform(archive, archive.parts(part_named(properties, ".xform"))));
    add_key_times(reading.clip, reading.xforms.back().times);
    const auto note_times = [&](const Property& property) {
        if (property.changes())
            add_key_times(reading.clip, archive.times(property));
    };
    if (const Property visible = part_named(properties, "visible"); visible.samples > 0)
        note_times(reading.visibilities[node] = visible);

    const std::string_view schema = metadata_value(object.metadata, "schema");
    if (schema.starts_with("AbcGeom_PolyMesh") || schema.starts_with("AbcGeom_SubD")) {
        reading.shapes.push_back({node, object, archive.parts(part_named(properties, ".geom"))});
        note_times(part_named(reading.shapes.back().parts, "P"));
    }
    if (schema.starts_with("AbcGeom_SubD"))
        warn(reading.scene, "Subdivision surfaces are played as their cages. Subdivide them before you export.");
    if (schema.starts_with("AbcGeom_Curve") || schema.starts_with("AbcGeom_Points") ||
        schema.starts_with("AbcGeom_NuPatch"))
        warn(reading.scene, "Curves, particles and NURBS surfaces are left out. Convert them to polygons.");
}

void add_objects(Reading& reading) {
    struct Waiting {
        Object object;
        int parent = -1;
        std::size_t depth = 0;
    };
    std::vector<Waiting> waiting;
    const auto add_children = [&](const Object& object, int node, std::size_t depth) {
        check_limit(depth, limits::xml_nesting, "levels of objects");
        std::vector<Object> children = reading.archive.children(object);
        std::ranges::reverse(children); // The last to wait is the first to be read.
        for (const Object& child : children)
            if (!metadata_value(child.metadata, "schema").starts_with("AbcGeom_FaceSet"))
                waiting.push_back({child, node, depth + 1});
        check_limit(waiting.size(), limits::objects, "objects");
    };
    for (add_children(reading.archive.top, -1, 0); !waiting.empty();) {
        Waiting next = std::move(waiting.back());
        waiting.pop_back();
        if (metadata_value(next.object.metadata, "isInstance") == "1")
            next.object = resolve_instance(reading.archive, next.object);
        add_object(reading, next.object, next.parent);
        add_children(next.object, static_cast<int>(reading.scene.nodes.size()) - 1, next.depth);
    }
}

VisibilitySwitch read_visibility(Archive& archive, const Property& property, double start) {
    std::vector<double> times = property.changes() ? archive.times(property) : std::vector{start};
    std::vector<Visibility> states;
    for (std::uint32_t sample = 0; sample < times.size(); ++sample) {
        const std::vector<double> state = archive.numbers(property, sample);
        states.push_back(state.empty() || state[0] < 0 ? Visibility::as_parent
                         : state[0] == 0               ? Visibility::hidden
                                                       : Visibility::shown);
        times[sample] -= start;
    }
    return {times, [times, states](double time) {
                return states[std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1];
            }};
}

void finish_clip(Reading& reading) {
    Clip& clip = reading.clip;
    span_key_times(clip);
    VisibilitySwitches switches;
    for (const auto& [node, property] : reading.visibilities)
        switches[node] = read_visibility(reading.archive, property, clip.timeline_start);
    note_hidden_spans(clip, reading.scene.nodes, switches);
    clip.pose_at = [nodes = std::make_shared<const std::vector<Node>>(reading.scene.nodes),
                    xforms = std::make_shared<const std::vector<Xform>>(std::move(reading.xforms)),
                    start = clip.timeline_start](double time) {
        Pose pose;
        for (const Xform& xform : *xforms) {
            const int parent = xform.inherits ? (*nodes)[pose.nodes.size()].parent : -1;
            pose.nodes.push_back((parent < 0 ? glm::dmat4(1) : pose.nodes[parent]) * xform_at(xform, start + time));
        }
        return pose;
    };
}

} // namespace
} // namespace alembic

Scene import_alembic(const std::filesystem::path& model, Points points) {
    if (BinaryFile(model).starts_with("\x89HDF"))
        fail(Fault::input,
             "it is Alembic in the old HDF5 container. Export it as Ogawa, or run 'abcconvert -toOgawa'.");
    alembic::Reading reading{alembic::Archive(model)};
    Scene& scene = reading.scene;
    Clip& clip = reading.clip;
    clip.name = to_utf8(model.stem());
    scene.frame_rate = clip.frame_rate = reading.archive.frame_rate;
    const std::string_view tool = alembic::metadata_value(reading.archive.top.metadata, "_ai_Application");
    scene.doubtful_units = tool.find("Maya") != std::string_view::npos || tool.find("Max") != std::string_view::npos;
    alembic::add_objects(reading);
    alembic::finish_clip(reading);
    scene.rest = clip.pose_at(0);

    const std::vector<bool> never_shown = find_never_shown({&clip, 1}, scene.nodes.size());
    std::size_t corners = 0;
    for (const alembic::Shape& shape : reading.shapes)
        if (!never_shown[shape.node])
            check_limit(corners +=
                        alembic::add_poly_mesh(scene, reading.archive, shape.object, shape.parts, shape.node, points),
                        limits::corners / 3, "polygon corners");
    if (clip.duration > 0)
        scene.clips.push_back(std::move(clip));
    return std::move(scene);
}

} // namespace wingbeat
