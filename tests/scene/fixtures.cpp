#include "tests/scene/fixtures.h"

#include "baker/scene/fbx/records.h"
#include "baker/scene/text.h"
#include "base/image.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <zlib.h>

#include <algorithm>
#include <bit>

namespace wingbeat::test {
namespace {

std::int64_t ticks(double seconds) {
    return std::llround(seconds * 46'186'158'000.0);
}

template <typename Number>
std::string raw(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string raw_size(std::size_t size, bool wide = false) {
    return wide ? raw<std::uint64_t>(size) : raw(static_cast<std::uint32_t>(size));
}

std::string binary_array(const fbx::Record& record, bool deflate) {
    const bool bits = record.name == "KeyAttrDataFloat";
    const bool whole = bits || record.name == "PolygonVertexIndex";
    const char type = bits ? 'f' : whole ? 'i' : record.name == "KeyTime" ? 'l' : 'd';
    std::string bytes;
    for (const double number : record.array)
        bytes += whole         ? raw(static_cast<std::int32_t>(number))
                 : type == 'l' ? raw(static_cast<std::int64_t>(number))
                               : raw(number);
    if (deflate) {
        uLongf size = compressBound(bytes.size());
        Bytes packed(size);
        compress(packed.data(), &size, as_bytes(bytes).data(), bytes.size());
        bytes = as_text(packed).substr(0, size);
    }
    return type + raw_size(record.array.size()) + raw_size(deflate ? 1 : 0) + raw_size(bytes.size()) + bytes;
}

void write_children(std::string& file, const fbx::Record& parent, bool wide, bool deflate) {
    for (const fbx::Record& record : parent.children) {
        std::string values = record.array.empty() ? "" : binary_array(record, deflate);
        for (const fbx::Value& value : record.values) {
            const std::string text = record.name == "Content" ? decode_base64(value.text) : std::string(value.text);
            if (value.is_text)
                values += value.integer != 0 ? 'C' + text : 'S' + raw_size(text.size()) + text;
            else
                values += static_cast<double>(value.integer) == value.number ? 'L' + raw(value.integer)
                                                                             : 'D' + raw(value.number);
        }
        const std::size_t start = file.size();
        file += raw_size(0, wide) + raw_size(record.array.empty() ? record.values.size() : 1, wide) +
                raw_size(values.size(), wide) + static_cast<char>(record.name.size()) + std::string(record.name) +
                values;
        if (!record.children.empty())
            write_children(file, record, wide, deflate);
        file.replace(start, wide ? 8 : 4, raw_size(file.size(), wide));
    }
    file.append(wide ? 25 : 13, '\0');
}

std::string gltf_json(const Gltf& gltf, std::string_view members, std::string_view uri) {
    return fmt::format(
        R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}"byteLength":{}}}],"bufferViews":[{}],"accessors":[{}],{}}})",
        uri, gltf.buffer.size(), fmt::join(gltf.views, ","), fmt::join(gltf.accessors, ","), members);
}

} // namespace

std::filesystem::path put_file(const ScratchFolder& folder, std::string_view name, std::string_view content) {
    std::filesystem::path path = folder.path / from_utf8(name);
    std::filesystem::create_directories(path.parent_path());
    write_file(path, as_bytes(content));
    return path;
}

Scene import_text(std::string_view name, std::string_view content) {
    return import_scene(put_file(ScratchFolder(), name, content));
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0; };
        const int digit = (byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63;
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string png_row(const Bytes& rgba) {
    return std::string(as_text(encode_png({static_cast<int>(rgba.size() / 4), 1, rgba})));
}

glm::dvec3 posed(const Scene& scene, const Pose& pose, glm::vec3 rest, std::size_t mesh_index) {
    const Mesh& mesh = scene.meshes.at(mesh_index);
    const std::vector<glm::vec3>& positions = mesh.geometry.positions;
    const std::size_t vertex = std::find(positions.begin(), positions.end(), rest) - positions.begin();
    glm::dvec4 shaped(positions.at(vertex), 1);
    for (const MorphTarget& morph : mesh.morphs)
        for (std::size_t entry = 0; entry < morph.vertices.size(); ++entry)
            if (morph.vertices[entry] == vertex)
                shaped += glm::dvec4(morph.positions[entry] * pose.morph_weights.at(morph.weight), 0);
    glm::dvec4 sum(0);
    for (std::uint32_t i = mesh.influence_starts[vertex]; i < mesh.influence_starts[vertex + 1]; ++i) {
        const Joint& joint = scene.joints.at(mesh.influences[i].joint);
        sum += pose.nodes.at(joint.node) * joint.bind * shaped * double{mesh.influences[i].weight};
    }
    return sum;
}

bool is_near(glm::dvec3 a, glm::dvec3 b) {
    const bool close = glm::distance(a, b) < 1e-4;
    if (!close)
        fmt::print(stderr, "({}, {}, {}) is not ({}, {}, {})\n", a.x, a.y, a.z, b.x, b.y, b.z);
    return close;
}

bool warns_of(const Scene& scene, std::string_view words) {
    return std::any_of(scene.warnings.begin(), scene.warnings.end(),
                       [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
}

std::string Fbx::array(std::string_view name, std::string_view numbers) {
    return fmt::format("{}: *{} {{\n a: {}\n}}\n", name, std::count(numbers.begin(), numbers.end(), ',') + 1, numbers);
}

std::string Fbx::property(std::string_view name, std::string_view values) {
    return fmt::format("P: \"{}\", \"\", \"\", \"A\",{}\n", name, values);
}

std::string Fbx::properties(std::string_view list) {
    return fmt::format("Properties70: {{\n{}}}\n", list);
}

int Fbx::add(std::string_view kind, std::string_view name, std::string_view type, std::string_view body, int owner,
             std::string_view owner_property) {
    objects += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}\n}}\n", kind, next_id, name, type, body);
    connect(next_id, owner, owner_property);
    return next_id++;
}

void Fbx::connect(int part, int owner, std::string_view owner_property) {
    connections += owner_property.empty() ? fmt::format("C: \"OO\",{},{}\n", part, owner)
                                          : fmt::format("C: \"OP\",{},{}, \"{}\"\n", part, owner, owner_property);
}

void Fbx::animate(int target, std::string_view property_name, std::string_view part, const std::vector<Key>& keys,
                  int layer, std::string_view extra) {
    std::string times, values, flags, data, runs;
    for (const Key& key : keys) {
        const char* comma = times.empty() ? "" : ",";
        times += fmt::format("{}{}", comma, ticks(key.time));
        values += fmt::format("{}{}", comma, key.value);
        flags += fmt::format("{}{}", comma, key.flags);
        data += fmt::format("{}{},{},{},0", comma, std::bit_cast<std::int32_t>(key.out_slope),
                            std::bit_cast<std::int32_t>(key.next_in_slope), static_cast<std::int32_t>(key.third));
        runs += fmt::format("{}1", comma);
    }
    const int curve_node = add("AnimationCurveNode", "", "", "", layer);
    connect(curve_node, target, property_name);
    add("AnimationCurve", "", "",
        array("KeyTime", times) + array("KeyValueFloat", values) + array("KeyAttrFlags", flags) +
            array("KeyAttrDataFloat", data) + array("KeyAttrRefCount", runs) + std::string(extra),
        curve_node, fmt::format("d|{}", part));
}

std::string Fbx::ascii() const {
    return fmt::format(R"(; FBX project file
FBXHeaderExtension: {{ FBXVersion: {} }}
GlobalSettings: {{ {} }}
Objects: {{
Model: 1, "Model::sheet", "Mesh" {{ {} }}
Geometry: 2, "Geometry::", "Mesh" {{ {} }}
AnimationStack: 3, "AnimStack::flap", "" {{ {} }}
AnimationLayer: 4, "AnimLayer::base", "" {{ }}
{}}}
Connections: {{
C: "OO",2,1
C: "OO",4,3
{}}})",
                       version, properties(property("UnitScaleFactor", "100") + settings), properties(sheet_properties),
                       mesh,
                       properties(property("LocalStart", std::to_string(ticks(start))) +
                                  property("LocalStop", std::to_string(ticks(stop)))),
                       objects, connections);
}

std::string Fbx::binary(bool deflate) const {
    const std::string text = replaced(ascii(), std::to_string(version), "7400");
    std::string file = std::string(fbx::binary_magic) + '\0' + raw(version);
    write_children(file, fbx::read_ascii(text).root, version >= 7500, deflate);
    return file;
}

std::size_t Gltf::add_bytes(std::string_view type, int component, std::string_view bytes, std::size_t count,
                            std::string_view extra) {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
    accessors.push_back(fmt::format(R"({{"bufferView":{},"type":"{}","componentType":{},"count":{}{}}})", views.size(),
                                    type, component, count / width, extra));
    views.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", buffer.size(), bytes.size()));
    buffer.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    return accessors.size() - 1;
}

std::string Gltf::text(std::string_view members) const {
    return gltf_json(*this, members,
                     fmt::format(R"("uri":"data:application/octet-stream;base64,{}",)", to_base64(buffer)));
}

std::string Gltf::glb(std::string_view members) const {
    std::string json = gltf_json(*this, members, "");
    json.append((4 - json.size() % 4) % 4, ' ');
    return "glTF" + raw(2) + raw_size(28 + json.size() + buffer.size()) + raw_size(json.size()) + "JSON" + json +
           raw_size(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

Gltf gltf_triangle() {
    Gltf gltf;
    gltf.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    gltf.add<float>("SCALAR", {0, 2});
    return gltf;
}

} // namespace wingbeat::test
