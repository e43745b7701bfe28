#pragma once

// Cache and Alembic files, written from their formats' descriptions.

#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace wingbeat::test {

using PointFrames = std::vector<std::vector<glm::vec3>>;

std::string pc2_file(const PointFrames& frames, float first_frame = 0, float step = 1);
std::string mdd_file(const PointFrames& frames, const std::vector<float>& times);

/// A Maya cache of the channel sheetShape, with a sample each second from `first` on.
struct MayaCache {
    bool wide = false; ///< .mcx rather than .mc.
    bool doubles = false;
    bool file_a_frame = false;

    std::string description(int first, int last) const;
    std::string data(const PointFrames& frames, int first) const;
};

struct AbcProperty {
    enum Kind { compound, scalar, array };
    enum Type { u8 = 1, i8 = 2, i32 = 6, f32 = 10, f64 = 11, text = 12 };

    std::string name;
    Kind kind = compound;
    Type type = u8;
    unsigned width = 0;
    std::vector<std::string> samples;
    std::string metadata;
    std::vector<AbcProperty> parts;
};

struct AbcObject {
    std::string name;
    std::string metadata;
    std::vector<AbcProperty> properties;
    std::vector<AbcObject> children;
};

template <typename Value>
std::string raw(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

AbcObject abc_mesh(const std::string& name, const PointFrames& frames, const std::vector<int>& sizes,
                   const std::vector<int>& corners);

/// `operations` are Alembic's numbers for them.
AbcObject abc_xform(const std::string& name, const std::vector<int>& operations,
                    const std::vector<std::vector<double>>& samples, const std::vector<AbcObject>& children);

/// All properties are sampled at `times`, which repeat every `cycle` seconds.
std::string abc_file(const std::vector<AbcObject>& objects, double cycle = 1, const std::vector<double>& times = {0});

} // namespace wingbeat::test
