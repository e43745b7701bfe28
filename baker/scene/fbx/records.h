#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The container: a tree of named records, the same whether the file is binary or ASCII.
// Text points into the file's bytes, which must outlive the records.
namespace wingbeat::fbx {

struct Value {
    bool is_text = false;
    double number = 0;
    std::int64_t integer = 0; ///< Exact, for object ids; 0 if the number has a fraction.
    std::string_view text;
};

struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<double> array;
    std::vector<Record> children;

    /// The first child of that name, or an empty record.
    const Record& operator[](std::string_view child_name) const;

    /// A zero if there are too few values.
    Value value(std::size_t index = 0) const { return index < values.size() ? values[index] : Value(); }

    bool exists() const { return !name.empty(); }
};

struct Container {
    bool ascii = false;
    std::int64_t version = 0;
    Record root;
};

inline constexpr std::string_view binary_magic{"Kaydara FBX Binary  \0\x1A", 22};

/// Whether the bytes start as an FBX file does.
bool is_fbx(std::span<const std::uint8_t> file);

/// Fails on damage, past the limits, and on versions before 7000.
Container read_container(std::span<const std::uint8_t> file);

Container read_binary(std::span<const std::uint8_t> file);
Container read_ascii(std::string_view text);
void check_version(std::int64_t version);

} // namespace wingbeat::fbx
