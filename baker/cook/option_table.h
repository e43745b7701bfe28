#pragma once

// Every option of a bake, once. Flags, recipe keys, the library's options and stamps all come from this table.

#include "baker/bake/options.h"
#include "baker/cook/load_scene.h"
#include "baker/ribbon/options.h"

#include <map>

namespace wingbeat {

/// What to make of a model. Each is also a command.
enum class Kind { bake, wind, ribbons };
inline const std::vector<std::string> kind_names = {"bake", "wind", "ribbons"};

/// One bake to make.
struct Asset {
    Kind kind = Kind::bake;
    std::filesystem::path model; ///< Ribbons may have none.
    std::filesystem::path output;
    BakeOptions options;
    MotionOptions motion;
    RibbonOptions ribbons;
};

enum class Takes {
    value, ///< One word or number.
    parts, ///< One text of names parted by commas, for which a recipe may give an array.
    names, ///< Any number of texts.
    path,  ///< One file.
    paths, ///< Any number of files.
};

struct OptionRow {
    std::string name; ///< The recipe's key, and the flag without its dashes.
    std::string shape;
    std::string help;
    std::function<void(Asset&, const std::string& text)> read; ///< Called for each value. Fails with Fault::usage.
    std::function<std::string(const Asset&)> show;             ///< The value in effect, however it was spelled.
    Takes takes = Takes::value;
    bool per_clip = false;   ///< It reads into `options.each_clip`.
    bool is_switch = false;  ///< Its flag takes no value, and stands for "on".
    std::vector<Kind> kinds; ///< Those that it is for; empty is all.
};

const std::vector<OptionRow>& option_table();

inline bool repeats(const OptionRow& row) {
    return row.takes == Takes::names || row.takes == Takes::paths;
}

bool applies(const OptionRow& row, Kind kind);

/// Takes _ for -. Fails with Fault::usage, suggesting the nearest of the table's keys and `other_keys`.
const OptionRow& find_option(std::string_view key, const std::vector<std::string>& other_keys = {});

/// Checked values, as text, by their row's name. In a stack of these, the last that has a key gives all its values.
using Settings = std::map<std::string, std::vector<std::string>>;

inline Settings kind_setting(Kind kind) {
    return {{"kind", {kind_names[static_cast<std::size_t>(kind)]}}};
}

/// Fails with Fault::usage if the row does not take this value, or a second one.
void add_setting(Settings& settings, const OptionRow& row, const std::string& text);

/// Fails with Fault::usage if a setting is for another kind. Those at the bottom of the stack are defaults, and may be.
Asset make_asset(const std::filesystem::path& model, const std::filesystem::path& output,
                 const std::vector<Settings>& stack);

/// All the options in effect, a line each, with no folder's name.
std::string show_options(const Asset& asset);

} // namespace wingbeat
