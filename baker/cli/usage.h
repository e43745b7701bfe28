#pragma once

// What a command takes, as plain data. Only arguments.cpp knows the parser.

#include "baker/cook/option_table.h"
#include "baker/preview/shot.h"

namespace wingbeat::cli {

using Text = const std::string&;

enum class Given { at_most_once, once, any_times };

struct Flag {
    std::string name;  ///< With no dashes, a positional argument.
    std::string shape; ///< Of its value, for the help. Empty for a switch.
    std::string help;
    std::function<void(Text value)> read; ///< Called each time that it appears. Fails with Fault::usage.
    Given given = Given::at_most_once;
    std::string needs;    ///< An earlier flag.
    std::string excludes; ///< An earlier flag.
};

/// Its flags refer to the command that they fill in.
struct Usage {
    std::vector<Flag> flags;
    std::string footer;

    Usage& add(const std::vector<Flag>& more) {
        flags.insert(flags.end(), more.begin(), more.end());
        return *this;
    }
};

Flag switch_flag(Text name, Text help, bool& on);
Flag path_flag(Text name, Text shape, Text help, std::filesystem::path& path, Given given = Given::once);
Flag path_argument(Text name, Text help, std::filesystem::path& path);

/// Takes a bake's manifest for its folder, since that is the file that a build tool knows.
Flag bake_argument(Text name, Text help, std::filesystem::path& folder);

/// Takes one of `words`, the first by default, and gives `choose` its index.
Flag word_flag(Text name, const std::vector<std::string>& words, Text help,
               const std::function<void(std::size_t)>& choose);

Flag table_flag(const OptionRow& row, const std::function<void(Text)>& read);

/// --anim, --cache, --cache-fps, --range, --root-motion and --loop-fade.
std::vector<Flag> motion_flags(MotionOptions& motion);

/// --clip, for a command that needs one only to go with --range.
Flag take_flag(std::vector<std::string>& clips);

/// --wind and --wind-direction.
std::vector<Flag> weather_flags(Weather& weather);

/// --size and --samples.
std::vector<Flag> picture_flags(Shot& shot);

} // namespace wingbeat::cli
