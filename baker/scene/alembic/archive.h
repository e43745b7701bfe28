#pragma once

// An Alembic file in its Ogawa container: a tree of objects, each with a tree of sampled properties. Nothing is read
// until it is asked for.

#include "baker/scene/binary_file.h"

#include <optional>

namespace wingbeat::alembic {

inline constexpr std::string_view ogawa_magic = "Ogawa";

struct Object {
    std::string name;
    std::string metadata;
    std::uint64_t group = 0;
};

enum class Type { boolean, u8, i8, u16, i16, u32, i32, u64, i64, f16, f32, f64, text, wide_text };

/// One that the file lacks has no samples and no parts.
struct Property {
    enum class Kind { compound, scalar, array };

    std::string name;
    std::string metadata;
    std::uint64_t group = 0;
    Kind kind = Kind::compound;
    Type type = Type::boolean;
    std::uint32_t width = 0; ///< Numbers in one value.
    std::uint32_t samples = 0;
    std::uint32_t first_change = 0; ///< The samples before it, and those after the last, are repeats and not stored.
    std::uint32_t last_change = 0;
    std::uint32_t sampling = 0;

    bool changes() const { return samples > 1 && last_change > 0; }
};

struct Block {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// The value of a key in metadata, or nothing.
std::string_view metadata_value(std::string_view metadata, std::string_view key);

Property part_named(std::span<const Property> parts, std::string_view name);

/// All that goes wrong fails with Fault::input.
class Archive {
public:
    explicit Archive(const std::filesystem::path& path);

    std::vector<Object> children(const Object& object);
    std::vector<Property> properties(const Object& object);
    std::vector<Property> parts(const Property& compound);

    /// Where a sample's bytes are. Past the last sample, the last holds.
    Block block(const Property& property, std::uint32_t sample);
    std::vector<double> numbers(const Property& property, std::uint32_t sample = 0);
    std::string text(const Property& property);

    /// Each sample's, in seconds. They rise.
    std::vector<double> times(const Property& property);

    BinaryFile file;
    Object top;
    double frame_rate = 0; ///< 0 if the file does not tell.

private:
    /// Its times repeat every `cycle` seconds.
    struct Sampling {
        double cycle = 0;
        std::vector<double> times;
    };
    struct Cursor;

    std::uint64_t child_count(std::uint64_t group);
    std::uint64_t child(std::uint64_t group, std::uint64_t index, bool is_data);
    Block data(std::uint64_t group, std::uint64_t index);
    Cursor open(Block bytes);
    Cursor headers(std::uint64_t group);
    void read_samplings(Cursor in);
    Property read_property(Cursor& in);
    void spend(std::uint64_t values);

    std::vector<Sampling> samplings;
    std::vector<std::string> shared_metadata = {""};
    std::uint64_t values_read = 0; ///< A small file can name the same data any number of times.
};

} // namespace wingbeat::alembic
