#include "baker/scene/fbx/document.h"

#include "baker/scene/text.h"

#include <algorithm>
#include <unordered_map>

namespace wingbeat::fbx {
namespace {

/// Binary files write "name\0\1Kind", and ASCII files "Kind::name" with escapes.
std::string object_name(std::string_view written, bool ascii) {
    if (const std::size_t end = written.find(std::string_view("\0\1", 2)); end != std::string_view::npos)
        return valid_utf8(written.substr(0, end));
    if (const std::size_t prefix = written.find("::"); prefix != std::string_view::npos)
        written.remove_prefix(prefix + 2);
    std::string name;
    constexpr std::string_view quote = "&quot;";
    while (!written.empty()) {
        const bool escaped = ascii && written.starts_with(quote);
        name += escaped ? '"' : written[0];
        written.remove_prefix(escaped ? quote.size() : 1);
    }
    return valid_utf8(name);
}

double tick_rate(const Container& container) {
    // From FBX 2019.5 on, a file may count time in a coarser unit that divides more frame rates.
    constexpr std::int64_t original_definition = 127;
    const Record& header = container.root["FBXHeaderExtension"];
    const Record& definition = header["OtherFlags"]["TCDefinition"];
    const bool declared = header["FBXHeaderVersion"].value().integer >= 1004 && definition.exists();
    const bool original = declared ? definition.value().integer == original_definition : container.version < 8000;
    return original ? 46'186'158'000.0 : 141'120'000.0;
}

void connect(Object& part, Object& owner, std::string_view property = {}, bool from_property = false) {
    owner.parts.push_back({&part, property, from_property});
    part.owners.push_back({&owner, property, from_property});
}

/// Up to version 7100 a geometry holds its shapes, and it or its model has a property named after each.
/// This gives a shape the objects that later versions write.
void lift_inline_shape(std::deque<Object>& objects, Object& geometry, const Record& record) {
    const std::string name = valid_utf8(record.value().text);
    const auto add = [&](std::string_view kind, std::string_view type, Object& owner) -> Object& {
        Object& object = objects.emplace_back(
            Object{.index = objects.size(), .record = &record, .kind = kind, .type = type, .name = name});
        connect(object, owner);
        return object;
    };
    Object& slider = add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", geometry));
    add("Geometry", "Shape", slider);

    std::vector<const Object*> holders = linked(geometry.owners, "Model");
    holders.push_back(&geometry);
    for (const Object* holder : holders)
        for (const Link& part : holder->parts)
            if (part.object->kind == "AnimationCurveNode" && part.property == record.value().text)
                connect(objects[part.object->index], slider, "DeformPercent");
}

} // namespace

Document::Document(const Container& source)
    : container(source), settings{.record = &source.root["GlobalSettings"]}, ticks_per_second(tick_rate(source)) {
    std::unordered_map<std::string_view, const Record*> templates;
    for (const Record& definition : source.root["Definitions"].children)
        templates[definition.value().text] = &definition["PropertyTemplate"];

    std::unordered_map<std::int64_t, Object*> by_id;

    for (const Record& record : source.root["Objects"].children) {
        objects.push_back({.index = objects.size(),
                           .record = &record,
                           .defaults = templates[record.name],
                           .kind = record.name,
                           .type = record.value(2).text,
                           .name = object_name(record.value(1).text, source.ascii)});
        if (record.value().integer != 0) // 0 is the scene's root.
            by_id[record.value().integer] = &objects.back();
    }

    // "OO", part, owner. A P in place of an O puts a property's name after that object.
    for (const Record& connection : source.root["Connections"].children) {
        const bool from_property = connection.value().text.starts_with('P');
        const std::size_t owner_at = from_property ? 3 : 2;
        const auto part = by_id.find(connection.value(1).integer);
        const auto owner = by_id.find(connection.value(owner_at).integer);
        if (part != by_id.end() && owner != by_id.end())
            connect(*part->second, *owner->second, connection.value(owner_at + 1).text, from_property);
    }

    // Lifting adds objects, so the geometries are listed first.
    std::vector<Object*> old_geometries;
    for (Object& object : objects)
        if (object.kind == "Geometry" && source.version <= 7100)
            old_geometries.push_back(&object);
    for (Object* geometry : old_geometries)
        for (const Record& child : geometry->record->children)
            if (child.name == "Shape")
                lift_inline_shape(objects, *geometry, child);
}

std::vector<const Object*> linked(std::span<const Link> links, std::string_view kind, std::string_view type) {
    std::vector<const Object*> objects;
    for (const Link& link : links)
        if (!link.from_property && link.object->kind == kind && (type.empty() || link.object->type == type))
            objects.push_back(link.object);
    return objects;
}

std::span<const Value> property_values(const Record& property) {
    constexpr std::size_t first = 4;
    return property.values.size() > first ? std::span(property.values).subspan(first) : std::span<const Value>();
}

std::span<const Value> property(const Object& object, std::string_view name) {
    for (const Record* holder : {object.record, object.defaults}) {
        if (!holder)
            continue;
        const std::vector<Record>& properties = (*holder)["Properties70"].children;
        const auto last = std::find_if(properties.rbegin(), properties.rend(),
                                       [&](const Record& entry) { return entry.value().text == name; });
        if (last != properties.rend())
            return property_values(*last);
    }
    return {};
}

double number_property(const Object& object, std::string_view name, double fallback) {
    const std::span<const Value> values = property(object, name);
    return values.empty() ? fallback : values[0].number;
}

glm::dvec3 vector_property(const Object& object, std::string_view name, glm::dvec3 fallback) {
    const std::span<const Value> values = property(object, name);
    return values.size() < 3 ? fallback : glm::dvec3(values[0].number, values[1].number, values[2].number);
}

} // namespace wingbeat::fbx
