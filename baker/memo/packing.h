#pragma once

// Plain data as bytes, field by field. The fields are found by the compiler, so a new one cannot be left out of a key.
// Pointers and functions are skipped. The bytes mean something only to the same build.

#include "base/files.h"

#include <glm/fwd.hpp>

#include <array>
#include <cstring>
#include <functional>
#include <tuple>

namespace wingbeat {
namespace packing {

struct AnyField {
    template <typename T>
    operator T() const;
};

template <typename T, typename... Fields>
constexpr std::size_t field_count() {
    if constexpr (requires { T{Fields()..., AnyField()}; })
        return field_count<T, Fields..., AnyField>();
    else
        return sizeof...(Fields);
}

/// A tuple of references to a struct's fields.
template <typename T>
auto fields_of(T& value) {
    constexpr std::size_t count = field_count<std::remove_const_t<T>>();
    // clang-format off
#define FIELDS(number, ...) if constexpr (count == (number)) { auto& [__VA_ARGS__] = value; return std::tie(__VA_ARGS__); }
    FIELDS(1, a) FIELDS(2, a, b) FIELDS(3, a, b, c) FIELDS(4, a, b, c, d) FIELDS(5, a, b, c, d, e)
    FIELDS(6, a, b, c, d, e, f) FIELDS(7, a, b, c, d, e, f, g) FIELDS(8, a, b, c, d, e, f, g, h)
    FIELDS(9, a, b, c, d, e, f, g, h, i) FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    FIELDS(11, a, b, c, d, e, f, g, h, i, j, k) FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m) FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
#undef FIELDS
    // clang-format on
}

/// Whether its bytes are all there is to it, with no padding among them.
template <typename T>
inline constexpr bool is_solid = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <glm::length_t N, typename T, glm::qualifier Q>
inline constexpr bool is_solid<glm::vec<N, T, Q>> = true;
template <glm::length_t C, glm::length_t R, typename T, glm::qualifier Q>
inline constexpr bool is_solid<glm::mat<C, R, T, Q>> = true;
template <typename T, glm::qualifier Q>
inline constexpr bool is_solid<glm::qua<T, Q>> = true;

template <typename T>
inline constexpr bool is_skipped = std::is_pointer_v<T>;
template <typename T>
inline constexpr bool is_skipped<std::function<T>> = true;

template <typename T>
concept SolidRange = std::ranges::contiguous_range<T> && is_solid<std::ranges::range_value_t<T>>;

template <typename T>
concept Tuple = requires {
    std::tuple_size<T>::value;
};

} // namespace packing

/// Calls `sink(bytes, size)` for all that `value` holds.
template <typename Sink, typename T>
void pack(Sink& sink, const T& value) {
    using namespace packing;
    const auto pack_all = [&](const auto&... parts) { (pack(sink, parts), ...); };
    if constexpr (is_solid<T>) {
        sink(&value, sizeof value);
    } else if constexpr (SolidRange<T>) {
        pack_all(value.size());
        sink(value.data(), value.size() * sizeof *value.data());
    } else if constexpr (std::ranges::range<T>) {
        pack_all(value.size());
        for (const auto& element : value)
            pack_all(element);
    } else if constexpr (Tuple<T>) {
        std::apply(pack_all, value);
    } else if constexpr (!is_skipped<T>) {
        std::apply(pack_all, fields_of(value));
    }
}

template <typename T>
Bytes packed(const T& value) {
    Bytes bytes;
    const auto append = [&](const void* data, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        bytes.insert(bytes.end(), first, first + size);
    };
    pack(append, value);
    return bytes;
}

/// Takes a value from the front of what pack() gave.
template <typename T>
void unpack(std::span<const std::uint8_t>& bytes, T& value) {
    using namespace packing;
    const auto unpack_all = [&](auto&... parts) { (unpack(bytes, parts), ...); };
    const auto take = [&](void* data, std::size_t size) {
        if (size > 0)
            std::memcpy(data, bytes.data(), size);
        bytes = bytes.subspan(size);
    };
    if constexpr (is_solid<T>) {
        take(&value, sizeof value);
    } else if constexpr (std::ranges::range<T>) {
        std::size_t size = 0;
        unpack_all(size);
        value.resize(size);
        if constexpr (SolidRange<T>)
            take(value.data(), size * sizeof *value.data());
        else
            for (auto& element : value)
                unpack_all(element);
    } else if constexpr (Tuple<T>) {
        std::apply(unpack_all, value);
    } else if constexpr (!is_skipped<T>) {
        std::apply(unpack_all, fields_of(value));
    }
}

} // namespace wingbeat
