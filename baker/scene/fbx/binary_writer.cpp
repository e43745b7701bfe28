#include "baker/scene/fbx/binary_writer.h"

#include "baker/scene/fbx/records.h"

#include <cstring>

namespace wingbeat::fbx {
namespace {

/// Three 64-bit numbers and a name's length. One of all zeros ends a list of records.
constexpr std::size_t header_size = 25;

template <typename Items>
void append_all(Bytes& bytes, const Items& items) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
    bytes.insert(bytes.end(), first, first + items.size() * sizeof items[0]);
}

template <typename... Numbers>
void append(Bytes& bytes, Numbers... numbers) {
    (append_all(bytes, std::span(&numbers, 1)), ...);
}

template <typename Number>
void append_array(Bytes& bytes, char type, const std::vector<Number>& numbers) {
    const auto count = static_cast<std::uint32_t>(numbers.size());
    append(bytes, type, count, std::uint32_t{0}, static_cast<std::uint32_t>(count * sizeof(Number)));
    append_all(bytes, numbers);
}

} // namespace

BinaryWriter::BinaryWriter() : bytes(binary_magic.begin(), binary_magic.end()) {
    append(bytes, '\0', std::uint32_t{7500});
}

void BinaryWriter::close() {
    bytes.resize(bytes.size() + header_size);
    end_record();
}

Bytes BinaryWriter::finish() {
    bytes.resize(bytes.size() + header_size);
    return std::move(bytes);
}

std::size_t BinaryWriter::start_record(std::string_view name, std::uint64_t value_count) {
    open_records.push_back(bytes.size());
    append(bytes, std::uint64_t{0}, value_count, std::uint64_t{0}, static_cast<std::uint8_t>(name.size()));
    append_all(bytes, name);
    return bytes.size();
}

void BinaryWriter::end_record() {
    patch(open_records.back(), bytes.size());
    open_records.pop_back();
}

void BinaryWriter::patch(std::size_t position, std::uint64_t number) {
    std::memcpy(&bytes[position], &number, sizeof number);
}

void BinaryWriter::write_value(std::string_view text) {
    append(bytes, 'S', static_cast<std::uint32_t>(text.size()));
    append_all(bytes, text);
}

void BinaryWriter::write_value(std::int32_t number) {
    append(bytes, 'I', number);
}

void BinaryWriter::write_value(std::int64_t number) {
    append(bytes, 'L', number);
}

void BinaryWriter::write_value(double number) {
    append(bytes, 'D', number);
}

void BinaryWriter::write_value(const std::vector<std::int32_t>& numbers) {
    append_array(bytes, 'i', numbers);
}

void BinaryWriter::write_value(const std::vector<float>& numbers) {
    append_array(bytes, 'f', numbers);
}

void BinaryWriter::write_value(const std::vector<double>& numbers) {
    append_array(bytes, 'd', numbers);
}

} // namespace wingbeat::fbx
