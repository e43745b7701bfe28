#pragma once

#include "baker/scene/scene.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {

// import_scene puts the file's name before these messages.

[[noreturn]] inline void fail_damaged(std::string_view evidence) {
    fail(Fault::input, "the file is damaged or cut short ({}). Copy or export it again.", evidence);
}

[[noreturn]] inline void fail_without_triangles() {
    fail(Fault::input, "it has no triangles. Export the mesh along with its skeleton, as polygons, and not hidden.");
}

[[noreturn]] inline void fail_without_animation() {
    fail(Fault::input, "it has no animation. Export it again with animation switched on.");
}

[[noreturn]] inline void fail_on_bad_position(std::string_view mesh) {
    fail(Fault::input, "mesh '{}' has a position that is not a finite number. Repair it and export again.", mesh);
}

inline void check_limit(std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit)
        fail(Fault::input, "it has {} {}, and the limit is {}. If the file is not damaged, export less of the scene.",
             count, what, limit);
}

/// An index read from a file, checked against the number of things that it may name.
template <typename Index>
std::uint32_t checked_index(Index index, std::size_t count, std::string_view what) {
    if (!(index >= 0 && static_cast<double>(index) < static_cast<double>(count)))
        fail_damaged(fmt::format("it refers to {} {}, of {}", what, index, count));
    return static_cast<std::uint32_t>(index);
}

template <typename Item>
const Item& checked_item(const std::vector<Item>& items, int index, std::string_view what) {
    return items[checked_index(index, items.size(), what)];
}

/// Adds a warning, unless the scene has it already.
template <typename... Args>
void warn(Scene& scene, fmt::format_string<Args...> message, Args&&... args) {
    std::string text = fmt::format(message, std::forward<Args>(args)...);
    if (std::find(scene.warnings.begin(), scene.warnings.end(), text) == scene.warnings.end())
        scene.warnings.push_back(std::move(text));
}

inline void warn_of_missing_bone(Scene& scene, std::string_view mesh) {
    warn(scene, "Mesh '{}' is skinned to a bone that is not in the file. Export the whole skeleton.", mesh);
}

} // namespace wingbeat
