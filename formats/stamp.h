#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wingbeat {

constexpr const char* stamp_file = "stamp.json";

/// A path as a model spells it: this text, or else this stretch of the model's file.
struct QuotedPath {
    std::string text;
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// An attachment that says what a bake was made from, so that it is not made again.
struct Stamp {
    std::string digest;                            ///< Of the program, the options and every input.
    std::string device;                            ///< And its driver. The first release left it out.
    std::vector<std::string> files;                ///< Those the model names, relative to its folder.
    std::vector<std::vector<QuotedPath>> textures; ///< Each is searched for by these paths.
    std::map<std::string, std::string> outputs;    ///< The hash of each other file of the bake.
};

std::string format_stamp(const Stamp& stamp);

/// Empty if the folder has none, or a damaged one.
std::optional<Stamp> read_stamp(const std::filesystem::path& folder);

/// The files of the bake that the folder's stamp belongs to, the manifest last.
std::vector<std::string> stamped_files(const std::filesystem::path& folder);

} // namespace wingbeat
