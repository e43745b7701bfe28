// From settings, as text, to an asset, and back.

#include "baker/cook/option_table.h"
#include "baker/cook/shown.h"
#include "baker/cook/spelling.h"
#include "baker/scene/text.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

std::string show_guide(const Guide& guide) {
    return fmt::format("guide {}; {}; {} {} {} {} {} {} {} {} {}\n", shown(guide.bones), shown(guide.points),
                       shown(guide.attach), guide.strands, guide.segments, shown(guide.width), shown(guide.spread),
                       shown(guide.facing), shown(guide.colour), guide.fill, guide.mirror);
}

} // namespace

const OptionRow& find_option(std::string_view key, const std::vector<std::string>& other_keys) {
    std::string name(key);
    std::replace(name.begin(), name.end(), '_', '-');
    std::vector<std::string> keys = other_keys;
    for (const OptionRow& row : option_table()) {
        if (row.name == name)
            return row;
        keys.push_back(row.name);
    }
    fail(Fault::usage, "unknown key '{}'. Did you mean '{}'?", key, nearest_word(lower_case(name), keys));
}

void add_setting(Settings& settings, const OptionRow& row, const std::string& text) {
    Asset scratch;
    row.read(scratch, text);
    std::vector<std::string>& values = settings[row.name];
    if (!values.empty() && !repeats(row))
        fail(Fault::usage, "it is given twice. Keep one.");
    values.push_back(text);
}

Asset make_asset(const std::filesystem::path& model, const std::filesystem::path& output,
                 const std::vector<Settings>& stack) {
    Asset asset{.model = model, .output = output, .options = {.name = to_utf8(model.stem())}};
    Settings top;
    for (const Settings& settings : stack)
        for (const auto& [name, values] : settings)
            top[name] = values;
    // The table starts with the kind.
    for (const OptionRow& row : option_table()) {
        const auto has_row = [&](const Settings& settings) { return settings.contains(row.name); };
        if (applies(row, asset.kind))
            for (const std::string& text : top[row.name])
                row.read(asset, text);
        else if (!stack.empty() && std::any_of(stack.begin() + 1, stack.end(), has_row))
            fail(Fault::usage, "'{}' does nothing for kind = \"{}\". Leave it out, or run 'wingbeat {}'.", row.name,
                 kind_names[static_cast<std::size_t>(asset.kind)], kind_names[static_cast<std::size_t>(row.kinds[0])]);
    }
    return asset;
}

std::string show_options(const Asset& asset) {
    std::string text = fmt::format("model {}\n", shown(asset.model));
    for (const OptionRow& row : option_table())
        text += fmt::format("{} {}\n", row.name, row.show(asset));
    // Exported ribbons are named after their recipe.
    if (!asset.options.exports.empty())
        text += fmt::format("name {}\n", shown(asset.options.name));
    for (const Guide& guide : asset.ribbons.guides)
        text += show_guide(guide);
    for (const ClipOverride& clip : asset.options.overrides)
        for (const OptionRow& row : option_table())
            if (row.per_clip)
                text += fmt::format("{} {} {}\n", shown(clip.clip), row.name,
                                    row.show({.options = {.each_clip = clip.options}}));
    return text;
}

} // namespace wingbeat
