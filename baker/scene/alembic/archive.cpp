#include "baker/scene/alembic/archive.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <glm/gtc/packing.hpp>

#include <utility>

namespace wingbeat::alembic {
namespace {

constexpr std::uint64_t data_bit = std::uint64_t{1} << 63;
constexpr std::uint32_t inline_metadata = 0xFF;

template <typename Number>
std::vector<double> widen(const Bytes& bytes) {
    std::vector<double> numbers(bytes.size() / sizeof(Number));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = static_cast<double>(number_at<Number>(&bytes[i * sizeof(Number)]));
    return numbers;
}

std::vector<double> widen_halves(const Bytes& bytes) {
    std::vector<double> numbers = widen<std::uint16_t>(bytes);
    for (double& number : numbers)
        number = glm::unpackHalf1x16(static_cast<std::uint16_t>(number));
    return numbers;
}

} // namespace

struct Archive::Cursor {
    Bytes bytes;
    std::size_t at = 0;

    std::size_t left() const { return bytes.size() - at; }

    std::span<const std::uint8_t> take(std::size_t count) {
        if (count > left())
            fail_damaged("a list of headers ends early");
        return std::span(bytes).subspan(std::exchange(at, at + count), count);
    }

    template <typename Number>
    Number number() {
        return number_at<Number>(take(sizeof(Number)).data());
    }

    /// A property's header gives all of its counts in 8, 16 or 32 bits.
    std::uint32_t count(std::uint32_t size) {
        return size == 0 ? number<std::uint8_t>() : size == 1 ? number<std::uint16_t>() : number<std::uint32_t>();
    }

    std::string text(std::size_t size) { return valid_utf8(as_text(take(size))); }
};

std::string_view metadata_value(std::string_view metadata, std::string_view key) {
    while (!metadata.empty()) {
        const std::string_view entry = metadata.substr(0, metadata.find(';'));
        if (entry.starts_with(key) && entry.substr(key.size()).starts_with('='))
            return entry.substr(key.size() + 1);
        metadata.remove_prefix(std::min(entry.size() + 1, metadata.size()));
    }
    return {};
}

Property part_named(std::span<const Property> parts, std::string_view name) {
    const auto found = std::ranges::find(parts, name, &Property::name);
    return found == parts.end() ? Property() : *found;
}

Archive::Archive(const std::filesystem::path& path) : file(path) {
    if (!file.starts_with(ogawa_magic))
        fail_damaged("it does not start as an Alembic file does");
    if (file.number<std::uint8_t>(5) != 0xFF)
        fail(Fault::input, "its export did not finish. Wait for that, or export it again.");
    const auto root = file.number<std::uint64_t>(8);
    if (open(data(root, 0)).number<std::uint32_t>() != 0)
        fail(Fault::input, "it is of a later version of Ogawa than Wingbeat knows. Export it as Alembic 1.8.");
    Cursor about = open(data(root, 3));
    top = {"", about.text(about.left()), child(root, 2, false)};
    read_samplings(open(data(root, 4)));
    for (Cursor in = open(data(root, 5)); in.left() > 0 && shared_metadata.size() < inline_metadata;)
        shared_metadata.push_back(in.text(in.number<std::uint8_t>()));
}

void Archive::read_samplings(Cursor in) {
    while (in.left() > 0) {
        in.take(4); // The most samples that any property has.
        Sampling sampling{in.number<double>()};
        for (auto count = in.number<std::uint32_t>(); count > 0; --count)
            sampling.times.push_back(in.number<double>());
        if (sampling.times.empty())
            fail_damaged("a time sampling has no times");
        // The first is the library's own, of one sample a second.
        if (!samplings.empty() && frame_rate == 0 && sampling.cycle > 1e-6 && sampling.cycle <= 1)
            frame_rate = std::round(1e6 / sampling.cycle) / 1e6;
        samplings.push_back(std::move(sampling));
    }
    for (const char* key : {"_ai_DCC_FPS", "FramesPerTimeUnit"})
        if (const double stated = std::strtod(std::string(metadata_value(top.metadata, key)).c_str(), nullptr);
            stated > 0 && stated < 1e6)
            frame_rate = stated;
}

void Archive::spend(std::uint64_t values) {
    check_limit(values, limits::array_values, "values in one array");
    check_limit(values_read += values, limits::total_values, "values besides its points' samples");
}

std::uint64_t Archive::child_count(std::uint64_t group) {
    return group == 0 ? 0 : file.number<std::uint64_t>(group);
}

std::uint64_t Archive::child(std::uint64_t group, std::uint64_t index, bool is_data) {
    constexpr std::uint64_t cost_of_a_seek = 16;
    spend(cost_of_a_seek);
    if (index >= std::min(child_count(group), file.size))
        fail_damaged("a group has too few entries");
    const auto entry = file.number<std::uint64_t>(group + 8 + 8 * index);
    if ((entry >= data_bit) != is_data)
        fail_damaged("a group has an entry of the wrong kind");
    return entry & ~data_bit;
}

Block Archive::data(std::uint64_t group, std::uint64_t index) {
    const std::uint64_t at = child(group, index, true);
    const Block bytes = at == 0 ? Block() : Block{at + 8, file.number<std::uint64_t>(at)};
    file.require(bytes.offset, bytes.size);
    return bytes;
}

Archive::Cursor Archive::open(Block bytes) {
    spend(bytes.size);
    return {file.read(bytes.offset, bytes.size)};
}

/// A group's last entry describes the others.
Archive::Cursor Archive::headers(std::uint64_t group) {
    const std::uint64_t count = child_count(group);
    return count < 2 ? Cursor() : open(data(group, count - 1));
}

std::vector<Object> Archive::children(const Object& object) {
    constexpr std::size_t closing_hashes = 32;
    std::vector<Object> found;
    for (Cursor in = headers(object.group); in.left() > closing_hashes;) {
        Object next{in.text(in.number<std::uint32_t>())};
        const auto index = in.number<std::uint8_t>();
        next.metadata = index == inline_metadata ? in.text(in.number<std::uint32_t>())
                                                 : checked_item(shared_metadata, index, "metadata");
        next.group = child(object.group, found.size() + 1, false);
        found.push_back(std::move(next));
    }
    return found;
}

std::vector<Property> Archive::properties(const Object& object) {
    return child_count(object.group) == 0 ? std::vector<Property>() : parts({.group = child(object.group, 0, false)});
}

Property Archive::read_property(Cursor& in) {
    const auto info = in.number<std::uint32_t>();
    const auto bits = [&](int first, int count) { return info >> first & ((1U << count) - 1); };
    const std::uint32_t size = bits(2, 2);
    Property property{.kind = static_cast<Property::Kind>(std::min(bits(0, 2), 2U))};
    if (property.kind != Property::Kind::compound) {
        property.type = static_cast<Type>(checked_index(bits(4, 4), 14, "type"));
        property.width = bits(12, 8);
        property.samples = in.count(size);
        const bool states_changes = bits(9, 1) != 0, is_constant = bits(11, 1) != 0;
        property.first_change = states_changes ? in.count(size) : is_constant ? 0 : 1;
        property.last_change = states_changes ? in.count(size) : is_constant ? 0 : property.samples - 1;
        property.sampling = bits(8, 1) != 0 ? in.count(size) : 0;
    }
    property.name = in.text(in.count(size));
    property.metadata = bits(20, 8) == inline_metadata
                            ? in.text(in.count(size))
                            : checked_item(shared_metadata, static_cast<int>(bits(20, 8)), "metadata");
    return property;
}

std::vector<Property> Archive::parts(const Property& compound) {
    std::vector<Property> found;
    for (Cursor in = compound.kind == Property::Kind::compound ? headers(compound.group) : Cursor(); in.left() > 0;) {
        Property next = read_property(in);
        next.group = child(compound.group, found.size(), false);
        found.push_back(std::move(next));
    }
    return found;
}

Block Archive::block(const Property& property, std::uint32_t sample) {
    if (property.samples == 0)
        return {};
    const std::uint64_t stored = !property.changes() || sample < property.first_change
                                     ? 0
                                     : std::min(sample, property.last_change) - property.first_change + 1;
    // An array's samples alternate with their dimensions, and each starts with its hash.
    constexpr std::uint64_t hash_bytes = 16;
    const Block whole = data(property.group, property.kind == Property::Kind::array ? 2 * stored : stored);
    return whole.size < hash_bytes ? Block() : Block{whole.offset + hash_bytes, whole.size - hash_bytes};
}

std::vector<double> Archive::numbers(const Property& property, std::uint32_t sample) {
    constexpr std::vector<double> (*by_type[])(const Bytes&) = {
        widen<std::uint8_t>, widen<std::uint8_t>,  widen<std::int8_t>,  widen<std::uint16_t>,
        widen<std::int16_t>, widen<std::uint32_t>, widen<std::int32_t>, widen<std::uint64_t>,
        widen<std::int64_t>, widen_halves,         widen<float>,        widen<double>};
    if (property.type >= Type::text)
        fail_damaged(fmt::format("property '{}' holds text, and should hold numbers", property.name));
    const Block bytes = block(property, sample);
    spend(bytes.size / 4);
    return by_type[static_cast<int>(property.type)](file.read(bytes.offset, bytes.size));
}

std::string Archive::text(const Property& property) {
    Cursor in = open(block(property, 0));
    const std::string all = in.text(in.left());
    return all.substr(0, all.find('\0'));
}

std::vector<double> Archive::times(const Property& property) {
    check_limit(property.samples, limits::samples, "samples of one property");
    spend(sizeof(double) * property.samples);
    const Sampling& sampling = samplings[checked_index(property.sampling, samplings.size(), "time sampling")];
    std::vector<double> all;
    for (std::size_t sample = 0; sample < property.samples; ++sample) {
        const std::size_t cycles = sample / sampling.times.size();
        const double time =
            sampling.times[sample % sampling.times.size()] + sampling.cycle * static_cast<double>(cycles);
        if (!(std::abs(time) < limits::clip_seconds) || (sample > 0 && time <= all.back()))
            fail_damaged(fmt::format("the times of property '{}' do not rise", property.name));
        all.push_back(time);
    }
    return all;
}

} // namespace wingbeat::alembic
