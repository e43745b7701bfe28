#pragma once

// An option's value as text for a stamp: equal values give equal text, and different ones different text.

#include "baker/foliage/options.h"
#include "baker/scene/ranges.h"
#include "baker/vat/goals.h"
#include "base/files.h"

#include <fmt/format.h>

#include <optional>

namespace wingbeat {

template <typename Number>
std::string shown(Number number) {
    if constexpr (std::is_enum_v<Number>)
        return std::to_string(static_cast<int>(number));
    else
        return fmt::to_string(number);
}

/// With its length, so that no name reads as two.
inline std::string shown(const std::string& text) {
    return fmt::format("{}:{}", text.size(), text);
}

/// Clips are named after their file; its contents are hashed elsewhere.
inline std::string shown(const std::filesystem::path& file) {
    return shown(to_utf8(file.filename()));
}

inline std::string shown(const Tolerance& tolerance) {
    return fmt::format("{} {}", tolerance.value, tolerance.relative);
}

inline std::string shown(const Height& height) {
    return fmt::format("{} {}", height.value, height.relative);
}

inline std::string shown(const ClipRange& range) {
    return fmt::format("{} {} {} {}", shown(range.name), range.first, range.last, range.in_seconds);
}

inline std::string shown(glm::vec4 numbers) {
    return fmt::format("{} {} {} {}", numbers.x, numbers.y, numbers.z, numbers.w);
}

template <typename Number>
std::string shown(glm::vec<3, Number> numbers) {
    return fmt::format("{} {} {}", numbers.x, numbers.y, numbers.z);
}

template <typename Value>
std::string shown(const std::optional<Value>& value) {
    return value ? shown(*value) : "auto";
}

template <typename Item>
std::string shown(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items)
        text += shown(item) + " ";
    return text;
}

} // namespace wingbeat
