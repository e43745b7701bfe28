#pragma once

#include <tiny_gltf.h>

// tinygltf leaves extensions as loose values. A member that is absent or of another type reads as the fallback.
namespace wingbeat::gltf {

using tinygltf::Value;

/// Null if there is no such member.
inline Value member(const Value& object, const std::string& name) {
    return object.Has(name) ? object.Get(name) : Value();
}

inline Value extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? Value() : found->second;
}

inline float number_or(const Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

inline int index_or(const Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

inline std::string text_or(const Value& value, const std::string& fallback) {
    return value.IsString() ? value.Get<std::string>() : fallback;
}

inline Value::Array items_of(const Value& array) {
    return array.IsArray() ? array.Get<Value::Array>() : Value::Array();
}

template <typename Vector>
Vector vector_or(const Value& array, Vector vector) {
    for (int i = 0; i < vector.length() && array.ArrayLen() == static_cast<std::size_t>(vector.length()); ++i)
        vector[i] = number_or(array.Get(i), vector[i]);
    return vector;
}

template <typename Vector>
Vector vector_or(const std::vector<double>& numbers, Vector vector) {
    for (int i = 0; i < vector.length() && numbers.size() == static_cast<std::size_t>(vector.length()); ++i)
        vector[i] = static_cast<float>(numbers[i]);
    return vector;
}

} // namespace wingbeat::gltf
