#pragma once

#include "base/files.h"

namespace wingbeat::fbx {

/// Writes binary FBX 7500 records into memory, without compression.
class BinaryWriter {
public:
    BinaryWriter();

    /// Starts a record, whose children follow until `close`. A value is text, an int, an int64_t, a double, or a
    /// vector of ints, floats or doubles.
    template <typename... Values>
    void open(std::string_view name, const Values&... values) {
        const std::size_t values_start = start_record(name, sizeof...(values));
        (write_value(values), ...);
        patch(open_records.back() + 2 * sizeof(std::uint64_t), bytes.size() - values_start);
    }

    void close();

    /// A record without children.
    template <typename... Values>
    void add(std::string_view name, const Values&... values) {
        open(name, values...);
        end_record();
    }

    /// Makes room for this many more bytes, which spares copying those so far as they grow.
    void expect(std::size_t count) {
        if (bytes.size() + count > bytes.capacity())
            bytes.reserve(2 * bytes.size() + count);
    }

    Bytes finish();

private:
    std::size_t start_record(std::string_view name, std::uint64_t value_count);
    void end_record();
    void patch(std::size_t position, std::uint64_t number);
    void write_value(std::string_view text);
    void write_value(std::int32_t number);
    void write_value(std::int64_t number);
    void write_value(double number);
    void write_value(const std::vector<std::int32_t>& numbers);
    void write_value(const std::vector<float>& numbers);
    void write_value(const std::vector<double>& numbers);

    Bytes bytes;
    std::vector<std::size_t> open_records;
};

} // namespace wingbeat::fbx
