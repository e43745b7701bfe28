#pragma once

#include <cstddef>

/// What the importer refuses to go past. All are far above real assets; docs/exporting.md lists them.
namespace wingbeat::limits {

inline constexpr std::size_t file_bytes = std::size_t{2000} << 20;
inline constexpr std::size_t nesting = 64;               ///< Of FBX records and JSON values.
inline constexpr std::size_t xml_nesting = 1000;         ///< COLLADA nests an element for each bone of a chain.
inline constexpr std::size_t records = 50'000'000;       ///< FBX records in a file.
inline constexpr std::size_t array_values = 200'000'000; ///< Numbers in one array, once inflated.
inline constexpr std::size_t total_values = 500'000'000; ///< Numbers in all of a file's arrays.
inline constexpr std::size_t corners = 100'000'000;      ///< Triangle corners, counting every placed copy.
inline constexpr std::size_t polygon_corners = 10'000;   ///< Cutting a polygon into triangles takes quadratic time.
inline constexpr std::size_t curve_keys = 10'000'000;    ///< Keys in one curve.
inline constexpr std::size_t total_keys = 100'000'000;   ///< Keys in an FBX file.
inline constexpr std::size_t repeated_keys = 1'000'000;  ///< Key times that repeating curves add to one clip.
inline constexpr std::size_t attribute_sets = 7;         ///< UV sets in a mesh, and colour sets; more are left out.
inline constexpr std::size_t stripped_shapes = 10'000; ///< Morph weights of a glTF node that has no mesh to count them.
inline constexpr std::size_t objects = 1'000'000;      ///< Alembic objects, USD prims or glTF instances.
inline constexpr std::size_t samples = 1'000'000;      ///< Of one cache, or one Alembic property.
inline constexpr double clip_seconds = 1000 * 3600.0;

} // namespace wingbeat::limits
