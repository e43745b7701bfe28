#include "baker/scene/fbx/surface_copy.h"

#include "baker/scene/fbx/layers.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <set>

namespace wingbeat::fbx {
namespace {

using FileIndices = std::vector<std::int32_t>;

/// A point's number is split over two channels, since a float holds only 24 bits.
constexpr std::uint32_t points_per_green = 4096;

/// The corners of the polygons that have three or more.
struct Corners {
    FileIndices in_file; ///< Each one's place among all of the file's corners.
    FileIndices points;
    FileIndices polygons; ///< Each one's polygon, as the file counts them.
    FileIndices written;  ///< The points as FBX lists them, with the last of each polygon complemented.
};

Corners read_corners(const Surface& surface) {
    const std::vector<double>& list = (*surface.geometry)["PolygonVertexIndex"].array;
    const std::vector<double>& coordinates = (*surface.geometry)["Vertices"].array;
    if (coordinates.size() % 3 != 0)
        fail_damaged(fmt::format("mesh '{}' has part of a point", surface.model->name));
    Corners corners;
    for (FileIndices* indices : {&corners.in_file, &corners.points, &corners.polygons, &corners.written})
        indices->reserve(list.size());
    std::int32_t polygon = 0;
    for (std::size_t first = 0, last = 0; last < list.size(); ++last) {
        if (list[last] >= 0 && last + 1 < list.size())
            continue;
        check_limit(last + 1 - first, limits::polygon_corners, "corners in one polygon");
        for (std::size_t corner = first; corner <= last && last - first >= 2; ++corner) {
            const double index = list[corner] < 0 ? -list[corner] - 1 : list[corner];
            const auto point = static_cast<std::int32_t>(checked_index(index, coordinates.size() / 3, "point"));
            corners.in_file.push_back(static_cast<std::int32_t>(corner));
            corners.points.push_back(point);
            corners.polygons.push_back(polygon);
            corners.written.push_back(corner == last ? ~point : point);
        }
        first = last + 1;
        ++polygon;
    }
    return corners;
}

/// What FBX calls one kind of attribute, its values and their indices.
struct Attribute {
    std::string_view element;
    std::string_view values;
    std::string_view indices;
    std::size_t width;
    std::size_t most_sets;
};

constexpr Attribute colours{"LayerElementColor", "Colors", "ColorIndex", 4, limits::attribute_sets + 1};
constexpr Attribute attributes[] = {{"LayerElementNormal", "Normals", "NormalsIndex", 3, 1},
                                    {"LayerElementTangent", "Tangents", "TangentsIndex", 3, 1},
                                    {"LayerElementBinormal", "Binormals", "BinormalsIndex", 3, 1},
                                    {"LayerElementUV", "UV", "UVIndex", 2, limits::attribute_sets},
                                    colours};

/// For each corner, its place in a layer element's list. Empty if the element is mapped to edges.
FileIndices element_slots(const Record& element, const Corners& corners) {
    const std::string_view mapping = element["MappingInformationType"].value().text;
    if (mapping == "ByPolygonVertex")
        return corners.in_file;
    if (mapping.starts_with("ByVert") || mapping == "ByControlPoint")
        return corners.points;
    if (mapping == "ByPolygon")
        return corners.polygons;
    return FileIndices(mapping == "AllSame" ? corners.points.size() : 0);
}

/// Turns slots into indices below `count`, or `fallback`. Corners without a UV are commonly given -1.
void look_up(FileIndices& slots, const std::vector<double>& indices, std::size_t count, std::int32_t fallback) {
    for (std::int32_t& slot : slots) {
        const bool listed = static_cast<std::size_t>(slot) < indices.size();
        const double index = indices.empty() ? slot : listed ? indices[slot] : -1;
        slot = index >= 0 && index < static_cast<double>(count) ? static_cast<std::int32_t>(index) : fallback;
    }
}

struct CopyWriter {
    Scene& scene;
    const Document& document;
    BinaryWriter out;
    std::vector<LayerElement> elements; ///< Of the geometry being written.

    struct Connection {
        std::int64_t part;
        std::int64_t owner;
        std::string_view property;
    };
    std::vector<Connection> connections;
    std::set<const Object*> copied;
    std::int64_t next_id = static_cast<std::int64_t>(document.objects.size()) + 1;

    static std::int64_t id_of(const Object& object) { return static_cast<std::int64_t>(object.index) + 1; }

    void open_object(std::string_view kind, std::int64_t id, std::size_t name, std::string_view type) {
        out.open(kind, id, fmt::format("{}{}\1{}", name, '\0', kind), type);
    }

    void open_element(std::string_view element, int set, std::string_view name, std::string_view mapping) {
        elements.push_back({element, set});
        open_layer_element(out, elements.back(), name, mapping);
    }

    void write_set(const Attribute& attribute, int set, std::string_view name, const std::vector<float>& values,
                   const FileIndices& indices) {
        open_element(attribute.element, set, name, "ByPolygonVertex");
        out.add(attribute.values, values);
        out.add(attribute.indices, indices);
        out.close();
    }

    void copy_sets(const Surface& surface, const Corners& corners, const Attribute& attribute) {
        int set = attribute.element == colours.element ? 1 : 0;
        for (const Record& element : surface.geometry->record->children) {
            if (element.name != attribute.element || element[attribute.values].array.empty())
                continue;
            if (static_cast<std::size_t>(set) == attribute.most_sets) {
                if (attribute.most_sets > 1)
                    warn(scene, "Mesh '{}' keeps only its first {} UV and colour sets.", surface.model->name,
                         limits::attribute_sets);
                return;
            }
            FileIndices indices = element_slots(element, corners);
            if (indices.empty())
                continue;
            // One more value, of zeros, serves the corners that have none.
            const std::vector<double>& numbers = element[attribute.values].array;
            const std::size_t count = numbers.size() / attribute.width;
            std::vector<float> values((count + 1) * attribute.width);
            std::ranges::transform(std::span(numbers).first(count * attribute.width), values.begin(),
                                   [](double number) { return static_cast<float>(number); });
            const bool direct = element["ReferenceInformationType"].value().text == "Direct";
            look_up(indices, element[direct ? "" : attribute.indices].array, count, static_cast<std::int32_t>(count));
            write_set(attribute, set++, element["Name"].value().text, values, indices);
        }
    }

    void copy_material_indices(const Record& element, const Corners& corners, std::size_t material_count) {
        FileIndices of_corners = element_slots(element, corners);
        of_corners.resize(corners.points.size());
        look_up(of_corners, element["Materials"].array, material_count, 0);
        FileIndices of_polygons;
        for (std::size_t corner = 0; corner < of_corners.size(); ++corner)
            if (corners.written[corner] < 0)
                of_polygons.push_back(of_corners[corner]);
        open_element("LayerElementMaterial", 0, "", "ByPolygon");
        out.add("Materials", of_polygons);
        out.close();
    }

    void copy_geometry(const Surface& surface, const Corners& corners, std::int64_t id, std::size_t material_count) {
        const std::vector<double>& coordinates = (*surface.geometry)["Vertices"].array;
        // Assimp works in floats.
        if (!std::all_of(coordinates.begin(), coordinates.end(), [](double number) { return std::abs(number) < 1e30; }))
            fail_on_bad_position(surface.model->name);
        constexpr std::size_t usual_corner_bytes = 128;
        out.expect(usual_corner_bytes * corners.points.size());
        open_object("Geometry", id, 0, "Mesh");
        out.add("Vertices", coordinates);
        out.add("PolygonVertexIndex", corners.written);

        elements.clear();
        std::vector<float> point_numbers;
        point_numbers.reserve(coordinates.size() / 3 * 4);
        for (std::uint32_t point = 0; point < coordinates.size() / 3; ++point) {
            const std::uint32_t green = point / points_per_green;
            point_numbers.insert(point_numbers.end(),
                                 {static_cast<float>(point % points_per_green), static_cast<float>(green), 0, 1});
        }
        write_set(colours, 0, "", point_numbers, corners.points);
        for (const Attribute& attribute : attributes)
            copy_sets(surface, corners, attribute);
        if (material_count > 0)
            copy_material_indices((*surface.geometry)["LayerElementMaterial"], corners, material_count);

        write_layer(out, 0, elements);
        out.close();
    }

    /// Copies numbers, colours and the UV set's name, each in the one type that Assimp is sure to read.
    void copy_properties(const Object& object) {
        out.open("Properties70");
        std::set<std::string_view> seen;
        for (const Record* holder : {object.record, object.defaults ? object.defaults : object.record})
            for (const Record& property : (*holder)["Properties70"].children) {
                const std::string_view name = property.value().text;
                const std::span<const Value> values = property_values(property);
                // Assimp copies names into a buffer of fixed size.
                if (values.empty() || name.size() > 200 || !seen.insert(name).second)
                    continue;
                if (name == "UVSet")
                    out.add("P", name, "KString", "", "", values[0].text);
                else if (values.size() >= 3)
                    out.add("P", name, "Color", "", "", values[0].number, values[1].number, values[2].number);
                else if (!values[0].is_text)
                    out.add("P", name, "double", "", "", values[0].number);
            }
        out.close();
    }

    /// Layered textures and bump nodes hold the texture that has the file.
    static const Object* file_texture(const Object* texture) {
        for (std::size_t depth = 0; texture && depth < limits::nesting; ++depth) {
            if (!(*texture)["RelativeFilename"].value().text.empty() || !(*texture)["FileName"].value().text.empty() ||
                !linked(texture->parts, "Video").empty())
                return texture;
            const std::vector<const Object*> inner = linked(texture->parts, "Texture");
            texture = inner.empty() ? nullptr : inner[0];
        }
        return nullptr;
    }

    void copy_material(const Object& material) {
        open_object("Material", id_of(material), material.index, "");
        out.add("ShadingModel", "phong");
        copy_properties(material);
        out.close();
        for (const Link& link : material.parts) {
            const Object* texture = link.object->kind.ends_with("Texture") ? file_texture(link.object) : nullptr;
            if (!texture || !texture->kind.ends_with("Texture") || link.property.empty() || link.property.size() > 200)
                continue;
            connections.push_back({id_of(*texture), id_of(material), link.property});
            if (!copied.insert(texture).second)
                continue;
            open_object("Texture", id_of(*texture), texture->index, "");
            out.add("RelativeFilename", std::to_string(texture->index));
            copy_properties(*texture);
            out.close();
        }
    }

    /// Each placed copy gets a geometry of its own, since Assimp would give shared ones the first one's materials.
    void copy_surface(const Surface& surface, std::size_t index, const Corners& corners) {
        const std::int64_t model_id = next_id++;
        const std::int64_t geometry_id = next_id++;
        const std::vector<const Object*> materials = linked(surface.model->parts, "Material");
        copy_geometry(surface, corners, geometry_id, materials.size());
        open_object("Model", model_id, index, "Mesh");
        out.add("Version", 232);
        out.close();
        connections.insert(connections.end(), {{model_id, 0}, {geometry_id, model_id}});
        for (const Object* material : materials) {
            connections.push_back({id_of(*material), model_id});
            if (copied.insert(material).second)
                copy_material(*material);
        }
    }
};

} // namespace

Bytes write_surface_copy(Scene& scene, const Document& document, std::span<const Surface> surfaces) {
    CopyWriter writer{scene, document};
    BinaryWriter& out = writer.out;
    out.open("FBXHeaderExtension");
    out.add("FBXVersion", 7500);
    out.close();

    out.open("Objects");
    std::size_t corner_count = 0;
    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        const Corners corners = read_corners(surfaces[index]);
        check_limit(corner_count += corners.points.size(), limits::corners, "polygon corners");
        if (!corners.points.empty())
            writer.copy_surface(surfaces[index], index, corners);
    }
    out.close();
    if (corner_count == 0)
        fail_without_triangles();

    out.open("Connections");
    for (const auto& [part, owner, property] : writer.connections) {
        if (property.empty())
            out.add("C", "OO", part, owner);
        else
            out.add("C", "OP", part, owner, property);
    }
    out.close();
    return out.finish();
}

std::uint32_t control_point(glm::vec4 colour) {
    return static_cast<std::uint32_t>(colour.r) + points_per_green * static_cast<std::uint32_t>(colour.g);
}

} // namespace wingbeat::fbx
