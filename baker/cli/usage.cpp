#include "baker/cli/usage.h"

#include "baker/cli/values.h"
#include "base/error.h"
#include "formats/manifest.h"

#include <fmt/ranges.h>

namespace wingbeat::cli {

Flag switch_flag(Text name, Text help, bool& on) {
    return {name, "", help, [&on](Text) { on = true; }};
}

Flag path_flag(Text name, Text shape, Text help, std::filesystem::path& path, Given given) {
    const auto read = [&path](Text text) {
        if (text.empty())
            fail(Fault::usage, "the path is empty. Name a file or folder.");
        path = from_utf8(text);
    };
    return {name, shape, help, read, given};
}

Flag path_argument(Text name, Text help, std::filesystem::path& path) {
    return path_flag(name, " ", help, path);
}

Flag bake_argument(Text name, Text help, std::filesystem::path& folder) {
    Flag flag = path_argument(name, help, folder);
    flag.read = [&folder, read = flag.read](Text text) {
        read(text);
        if (folder.filename() == manifest_file)
            folder = folder.has_parent_path() ? folder.parent_path() : ".";
    };
    return flag;
}

Flag word_flag(Text name, const std::vector<std::string>& words, Text help,
               const std::function<void(std::size_t)>& choose) {
    return {name, fmt::format("{}", fmt::join(words, "|")), fmt::format("{} [{}]", help, words.front()),
            [words, choose](Text text) { choose(parse_word(text, words)); }};
}

Flag table_flag(const OptionRow& row, const std::function<void(Text)>& read) {
    if (row.is_switch)
        return {"--" + row.name, "", row.help, [read](Text) { read("on"); }};
    return {"--" + row.name, row.shape, row.help, read, repeats(row) ? Given::any_times : Given::at_most_once};
}

std::vector<Flag> motion_flags(MotionOptions& motion) {
    const auto flag = [&motion](const OptionRow& row) {
        return table_flag(row, [&motion, &row](Text text) {
            Asset asset{.motion = motion};
            row.read(asset, text);
            motion = asset.motion;
        });
    };
    return {flag(find_option("anim")),  flag(find_option("cache")),       flag(find_option("cache-fps")),
            flag(find_option("range")), flag(find_option("root-motion")), flag(find_option("loop-fade"))};
}

Flag take_flag(std::vector<std::string>& clips) {
    return {"--clip", "C", "The take that --range cuts [the only one]", [&clips](Text text) { clips = {text}; }};
}

std::vector<Flag> weather_flags(Weather& weather) {
    const auto read_direction = [&weather](Text text) {
        const glm::vec3 direction = parse_point(text);
        if (glm::length(direction) == 0)
            fail(Fault::usage, "it has no length. For no wind, give --wind 0.");
        weather.direction = glm::normalize(direction);
    };
    return {{"--wind", "STRENGTH", "For a wind bake, where 1 is a storm [0.6]",
             [&weather](Text text) { weather.strength = static_cast<float>(parse_number(text, 0, 2)); }},
            {"--wind-direction", "X,Y,Z", "The way it blows [1,0,0]", read_direction}};
}

std::vector<Flag> picture_flags(Shot& shot) {
    return {{"--size", "N", fmt::format("Pixels a side [{}]", shot.size),
             [&shot](Text text) { shot.size = parse_count(text, 1, 2048); }},
            {"--samples", "N", fmt::format("Samples a pixel; 1 takes its centre [{}]", shot.samples),
             [&shot](Text text) { shot.samples = parse_count(text, 1, 256); }}};
}

} // namespace wingbeat::cli
