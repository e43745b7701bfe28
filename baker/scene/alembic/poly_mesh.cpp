#include "baker/scene/alembic/poly_mesh.h"

#include "baker/scene/cache/stored.h"
#include "baker/scene/mesh/polygons.h"
#include "baker/scene/problems.h"

namespace wingbeat::alembic {
namespace {

std::vector<std::uint32_t> read_indices(Archive& archive, const Property& property) {
    const std::vector<double> numbers = archive.numbers(property);
    std::vector<std::uint32_t> indices(numbers.size());
    std::ranges::transform(numbers, indices.begin(), [](double number) { return checked_index(number, ~0U, "index"); });
    return indices;
}

/// A colour of three numbers is opaque.
template <int Width>
std::vector<glm::vec<Width, float>> read_vectors(Archive& archive, const Property& property) {
    const std::vector<double> numbers = archive.numbers(property);
    const std::size_t width = std::max(property.width, 1U);
    std::vector vectors(numbers.size() / width, glm::vec<Width, float>(1));
    for (std::size_t i = 0; i < vectors.size(); ++i)
        for (int axis = 0; axis < std::min(Width, static_cast<int>(width)); ++axis) {
            const double number = numbers[i * width + axis];
            vectors[i][axis] = std::abs(number) < 1e30 ? static_cast<float>(number) : HUGE_VALF;
        }
    return vectors;
}

/// An attribute is an array, or a compound of values and indices.
struct Attribute {
    Property values;
    Property indices;
    std::string metadata;
};

Attribute open_attribute(Archive& archive, const Property& property) {
    if (property.kind != Property::Kind::compound)
        return {property, {}, property.metadata};
    const std::vector<Property> parts = archive.parts(property);
    return {part_named(parts, ".vals"), part_named(parts, ".indices"), property.metadata};
}

/// Empty if it does not fit the mesh. Exporters mislabel the scope, so the number of values has the last word.
template <int Width>
std::vector<glm::vec<Width, float>> read_at_corners(Archive& archive, const Attribute& attribute,
                                                    const Polygons& polygons) {
    const auto values = read_vectors<Width>(archive, attribute.values);
    const std::vector<std::uint32_t> indices = read_indices(archive, attribute.indices);
    const std::string_view label = metadata_value(attribute.metadata, "geoScope");
    const Scope stated = label == "uni" ? Scope::face : label == "vtx" || label == "var" ? Scope::point : Scope::corner;
    std::vector<glm::vec<Width, float>> at_corners;
    for (const Scope scope : {stated, Scope::corner, Scope::point, Scope::face, Scope::mesh})
        if (at_corners.empty() && !values.empty())
            for (const std::uint32_t place :
                 places_of_corners(polygons, scope, indices.empty() ? values.size() : indices.size()))
                at_corners.push_back(
                    values[indices.empty() ? place : checked_index(indices[place], values.size(), "value")]);
    return at_corners;
}

void read_attributes(Archive& archive, std::span<const Property> parts, Polygons& polygons) {
    Geometry& geometry = polygons.at_corners;
    geometry.normals = read_at_corners<3>(archive, open_attribute(archive, part_named(parts, "N")), polygons);
    std::vector<Property> others = archive.parts(part_named(parts, ".arbGeomParams"));
    others.insert(others.begin(), part_named(parts, "uv"));
    for (const Property& other : others) {
        const Attribute attribute = open_attribute(archive, other);
        const std::size_t sets = geometry.uv_sets.size() + geometry.colour_sets.size();
        if (sets > 16 || attribute.values.type < Type::f16 || attribute.values.type > Type::f64)
            continue;
        if (attribute.values.width == 2 && metadata_value(other.metadata, "notUV") != "1")
            geometry.uv_sets.push_back(read_at_corners<2>(archive, attribute, polygons));
        else if (metadata_value(other.metadata, "interpretation").starts_with("rgb"))
            geometry.colour_sets.push_back(read_at_corners<4>(archive, attribute, polygons));
    }
    std::erase(geometry.uv_sets, std::vector<glm::vec2>());
    std::erase(geometry.colour_sets, std::vector<glm::vec4>());
}

/// The file has only names. Cloth is seen from both sides.
std::uint32_t material_named(Scene& scene, const std::string& name) {
    const auto index = std::ranges::find(scene.materials, name, &Material::name) - scene.materials.begin();
    if (index == std::ssize(scene.materials))
        scene.materials.push_back({.name = name, .base_colour = {0.6, 0.6, 0.6, 1}, .double_sided = true});
    return static_cast<std::uint32_t>(index);
}

/// A face in several sets goes with the first.
std::vector<std::uint32_t> read_materials(Scene& scene, Archive& archive, const Object& object, std::size_t faces) {
    std::vector<std::uint32_t> materials(faces, Polygons::hole);
    for (const Object& child : archive.children(object)) {
        const std::vector<Property> set = archive.parts(part_named(archive.properties(child), ".faceset"));
        std::optional<std::uint32_t> material;
        for (const std::uint32_t face : read_indices(archive, part_named(set, ".faces")))
            if (face < faces && materials[face] == Polygons::hole)
                materials[face] = *(material = material ? material : material_named(scene, child.name));
    }
    if (std::ranges::count(materials, Polygons::hole) > 0)
        std::ranges::replace(materials, Polygons::hole, material_named(scene, "default"));
    return materials;
}

/// The time of the first sample that differs from the first, in its size alone or in any byte.
double first_change(Archive& archive, const Property& property, bool size_alone) {
    if (!property.changes())
        return HUGE_VAL;
    const std::vector<double> times = archive.times(property);
    const Block first = archive.block(property, 0);
    for (std::uint32_t sample = 1; sample < times.size(); ++sample) {
        const Block later = archive.block(property, sample);
        if (later.size != first.size || (!size_alone && later.offset != first.offset &&
                                         archive.numbers(property, sample) != archive.numbers(property)))
            return times[sample];
    }
    return HUGE_VAL;
}

PointCache stream_points(Archive& archive, const Property& positions, std::string name, std::size_t count) {
    if (positions.width != 3 || (positions.type != Type::f32 && positions.type != Type::f64))
        fail_damaged(fmt::format("the points of '{}' have the wrong type", name));
    StoredCache cache{std::move(name), {archive.file.path}, std::endian::little, count};
    const std::vector<double> times = archive.times(positions);
    for (std::uint32_t sample = 0; sample < times.size(); ++sample)
        cache.samples.push_back(
            {times[sample], 0, archive.block(positions, sample).offset, positions.type == Type::f64});
    return stream_cache(std::move(cache));
}

} // namespace

std::size_t add_poly_mesh(Scene& scene, Archive& archive, const Object& object, std::span<const Property> parts,
                          std::uint32_t node, Points points) {
    const std::string name = scene.nodes[node].name;
    const Property positions = part_named(parts, "P"), sizes = part_named(parts, ".faceCounts"),
                   corners = part_named(parts, ".faceIndices");
    if (const double change = std::min({first_change(archive, positions, true), first_change(archive, sizes, false),
                                        first_change(archive, corners, false)});
        change < HUGE_VAL)
        fail_on_topology(name, change, archive.frame_rate);

    Polygons polygons{read_vectors<3>(archive, positions), read_indices(archive, sizes),
                      read_indices(archive, corners)};
    polygons.clockwise = true;
    check_polygons(polygons, name);
    read_attributes(archive, parts, polygons);
    polygons.materials = read_materials(scene, archive, object, polygons.sizes.size());
    for (const std::uint32_t face : read_indices(archive, part_named(parts, ".holes")))
        polygons.materials[checked_index(face, polygons.sizes.size(), "face")] = Polygons::hole;

    Mesh deformers = mesh_of_points(polygons, name, node);
    if (positions.changes() || points == Points::numbered)
        number_points(deformers, polygons.points.size());
    if (positions.changes()) {
        deformers.cache = static_cast<int>(scene.caches.size());
        scene.caches.push_back(stream_points(archive, positions, name, polygons.points.size()));
    }
    add_polygons(scene, polygons, deformers);
    return polygons.corners.size();
}

} // namespace wingbeat::alembic
