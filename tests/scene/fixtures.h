#pragma once

#include "baker/scene/import.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>

namespace wingbeat::test {

/// Two corners of the fixtures' triangle.
constexpr glm::vec3 origin{0, 0, 0}, tip{1, 0, 0};

/// Writes a file, and the folders that lead to it.
std::filesystem::path put_file(const ScratchFolder& folder, std::string_view name, std::string_view content);

Scene import_text(std::string_view name, std::string_view content);

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text);
std::string to_base64(std::string_view bytes);

/// A PNG of one row of pixels.
std::string png_row(const Bytes& rgba);

/// Where a pose takes the vertex that rests at `rest`, with linear skinning.
glm::dvec3 posed(const Scene& scene, const Pose& pose, glm::vec3 rest, std::size_t mesh = 0);

bool is_near(glm::dvec3 a, glm::dvec3 b);
bool warns_of(const Scene& scene, std::string_view words);

/// The text of an ASCII FBX file in metres, built up object by object. It starts with the model `sheet`, whose mesh
/// is the triangle (0,0,0), (1,0,0), (0,1,0), and a take of 4 seconds with one empty layer.
struct Fbx {
    static constexpr int sheet = 1, geometry = 2, take = 3, base_layer = 4;
    static constexpr int hold = 0x2, hold_next = 0x102, linear = 0x4, user = 0x408, automatic = 0x108, tcb = 0x208;

    struct Key {
        double time = 0;
        double value = 0;
        int flags = linear;
        float out_slope = 0;
        float next_in_slope = 0;
        std::uint32_t third = 0; ///< The bits of the packed weights, or of a TCB bias.
    };

    int version = 7400;
    std::string settings;
    std::string sheet_properties;
    std::string mesh = array("Vertices", "0,0,0,1,0,0,0,1,0") + array("PolygonVertexIndex", "0,1,-3");
    double start = 0;
    double stop = 4;
    std::string objects;
    std::string connections;
    int next_id = 10;

    static std::string array(std::string_view name, std::string_view numbers);
    static std::string property(std::string_view name, std::string_view values);
    static std::string properties(std::string_view list);

    /// Adds an object that is connected to `owner`, or to one of its properties, and returns its id.
    int add(std::string_view kind, std::string_view name, std::string_view type, std::string_view body, int owner,
            std::string_view owner_property = {});
    void connect(int part, int owner, std::string_view owner_property = {});

    /// Puts a curve on one part (X, Y, Z...) of a property.
    void animate(int target, std::string_view property_name, std::string_view part, const std::vector<Key>& keys,
                 int layer = base_layer, std::string_view extra = {});

    std::string ascii() const;

    /// The same records, with offsets as wide as the version has them.
    std::string binary(bool deflate) const;

    Scene scene() const { return import_text("model.fbx", ascii()); }
};

/// A glTF file built up accessor by accessor.
struct Gltf {
    std::string buffer;
    std::vector<std::string> views;
    std::vector<std::string> accessors;

    /// Adds an accessor and returns its index. Each has a buffer view of its own.
    template <typename Number>
    std::size_t add(std::string_view type, std::initializer_list<Number> numbers, std::string_view extra = {}) {
        const int component = std::is_same_v<Number, float> ? 5126 : sizeof(Number) == 2 ? 5122 : 5121;
        return add_bytes(type, component,
                         {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)},
                         numbers.size(), extra);
    }
    std::size_t add_bytes(std::string_view type, int component, std::string_view bytes, std::size_t count,
                          std::string_view extra);

    /// `members` is the rest of the top-level object.
    std::string text(std::string_view members) const;
    std::string glb(std::string_view members) const;

    Scene scene(std::string_view members) const { return import_text("model.gltf", text(members)); }
};

/// Accessor 0 is the triangle (0,0,0), (1,0,0), (0,1,0), and accessor 1 the times 0 and 2.
Gltf gltf_triangle();

} // namespace wingbeat::test
