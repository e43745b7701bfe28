#include "baker/scene/fbx/records.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"
#include "base/parallel.h"

#include <libdeflate.h>

#include <array>
#include <bit>
#include <functional>
#include <memory>

namespace wingbeat::fbx {
namespace {

Bytes inflate_array(std::span<const std::uint8_t> bytes, std::size_t most) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater)
        throw std::bad_alloc();
    Bytes inflated(most);
    std::size_t size = 0;
    if (libdeflate_zlib_decompress(inflater.get(), bytes.data(), bytes.size(), inflated.data(), most, &size) !=
        LIBDEFLATE_SUCCESS)
        fail_damaged("an array does not inflate");
    inflated.resize(size);
    return inflated;
}

struct BinaryReader {
    std::span<const std::uint8_t> file;
    std::size_t position = 0;
    bool swap_bytes = false;
    bool wide_offsets = false;
    std::size_t record_count = 0;
    std::size_t value_count = 0;
    std::vector<std::function<void()>> fills; ///< Of the arrays, which are inflated side by side at the end.

    std::span<const std::uint8_t> take(std::size_t size) {
        if (size > file.size() - position)
            fail_damaged("a record runs past the end");
        position += size;
        return file.subspan(position - size, size);
    }

    template <typename Number>
    Number load(const std::uint8_t* first) const {
        std::array<std::uint8_t, sizeof(Number)> bytes{};
        std::copy_n(first, bytes.size(), bytes.begin());
        if (swap_bytes)
            std::reverse(bytes.begin(), bytes.end());
        return std::bit_cast<Number>(bytes);
    }

    template <typename Number>
    Number read() {
        return load<Number>(take(sizeof(Number)).data());
    }

    std::uint64_t read_offset() { return wide_offsets ? read<std::uint64_t>() : read<std::uint32_t>(); }

    template <typename Number>
    void read_scalar(Record& record) {
        const auto number = read<Number>();
        Value& value = record.values.emplace_back(Value{.number = static_cast<double>(number)});
        if constexpr (std::is_integral_v<Number>)
            value.integer = number;
    }

    template <typename Number>
    void read_array(Record& record) {
        const std::size_t count = read<std::uint32_t>();
        const bool deflated = read<std::uint32_t>() != 0;
        const std::span<const std::uint8_t> bytes = take(read<std::uint32_t>());
        check_limit(count, limits::array_values, "numbers in one array");
        check_limit(value_count += count, limits::total_values, "numbers");

        constexpr std::size_t best_deflate_ratio = 1032;
        if (count * sizeof(Number) > bytes.size() * (deflated ? best_deflate_ratio : 1))
            fail_damaged("an array is shorter than it says");
        // A record may be moved before its array is filled, but the array's numbers stay where they are.
        static_assert(std::is_nothrow_move_constructible_v<Record>);
        if (!record.array.empty())
            fills.pop_back(); // Of two in one record, the last counts.
        record.array.resize(count);
        if (count > 0)
            fills.emplace_back([this, bytes, deflated, numbers = std::span(record.array)] {
                const Bytes inflated = deflated ? inflate_array(bytes, numbers.size() * sizeof(Number)) : Bytes();
                const std::span<const std::uint8_t> plain = deflated ? inflated : bytes;
                if (plain.size() < numbers.size() * sizeof(Number))
                    fail_damaged("an array is shorter than it says");
                for (std::size_t i = 0; i < numbers.size(); ++i)
                    numbers[i] = static_cast<double>(load<Number>(&plain[i * sizeof(Number)]));
            });
    }

    void read_value(Record& record) {
        switch (read<char>()) {
        case 'B':
        case 'C':
        case 'Z':
            return read_scalar<std::uint8_t>(record);
        case 'Y':
            return read_scalar<std::int16_t>(record);
        case 'I':
            return read_scalar<std::int32_t>(record);
        case 'L':
            return read_scalar<std::int64_t>(record);
        case 'F':
            return read_scalar<float>(record);
        case 'D':
            return read_scalar<double>(record);
        case 'b':
        case 'c':
            return read_array<std::uint8_t>(record);
        case 'i':
            return read_array<std::int32_t>(record);
        case 'l':
            return read_array<std::int64_t>(record);
        case 'f':
            return read_array<float>(record);
        case 'd':
            return read_array<double>(record);
        case 'R':
        case 'S':
            return record.values.push_back({.is_text = true, .text = as_text(take(read<std::uint32_t>()))});
        default:
            fail_damaged("a value has an unknown type");
        }
    }

    /// Returns false at the record of zeros that ends a list.
    bool read_child(Record& parent, std::size_t parent_end, std::size_t depth) {
        const std::uint64_t end = read_offset();
        const std::uint64_t values = read_offset();
        const std::uint64_t value_bytes = read_offset();
        const std::string_view name = as_text(take(read<std::uint8_t>()));
        if (end == 0)
            return false;
        if (end > parent_end || end < position || value_bytes > end - position)
            fail_damaged("a record runs past the end");
        check_limit(depth, limits::nesting, "levels of nesting");
        check_limit(++record_count, limits::records, "records");

        Record& record = parent.children.emplace_back(Record{.name = name});
        const std::size_t values_end = position + value_bytes;
        for (std::uint64_t i = 0; i < values; ++i) {
            check_limit(++value_count, limits::total_values, "numbers");
            read_value(record);
            if (position > values_end)
                fail_damaged("a value runs past the end of its record");
        }
        position = values_end;
        while (position < end && read_child(record, end, depth + 1)) {
        }
        position = end;
        return true;
    }
};

} // namespace

Container read_binary(std::span<const std::uint8_t> file) {
    BinaryReader reader{.file = file};
    reader.take(binary_magic.size());
    const bool big_endian = reader.read<std::uint8_t>() != 0;
    reader.swap_bytes = big_endian != (std::endian::native == std::endian::big);
    Container container{.version = reader.read<std::uint32_t>()};
    check_version(container.version);
    reader.wide_offsets = container.version >= 7500;
    while (reader.read_child(container.root, file.size(), 1)) {
    }
    parallel_each(reader.fills.size(), [&](std::size_t i) { reader.fills[i](); });
    return container;
}

} // namespace wingbeat::fbx
