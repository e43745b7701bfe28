#include "baker/cook/recipe.h"

#include "baker/cook/guides.h"
#include "baker/scene/text.h"
#include "base/error.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

constexpr const char* backslash_advice = "Write paths with /, or put them in 'single quotes'.";

toml::table parse_toml(const fs::path& recipe) {
    const Bytes file = read_file(recipe);
    const std::string_view text = as_text(file);
    if (valid_utf8(text) != text || text.find('\0') != std::string_view::npos)
        fail(Fault::usage, "{}: it is not UTF-8 text, which TOML requires. Save it as UTF-8.", to_utf8(recipe));
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& problem) {
        const std::string_view cause = problem.description();
        const bool escape =
            cause.find("escape") != std::string_view::npos || cause.find("unicode") != std::string_view::npos;
        fail(Fault::usage, "{}:{}: {}. {}", to_utf8(recipe), problem.source().begin.line, cause,
             escape ? backslash_advice
                    : "Write each line like fps = 30 or max-error = \"1mm\", with text in straight quotes.");
    }
}

std::string string_of(const toml::node& node) {
    if (!node.is_string())
        fail(Fault::usage, "this must be text. Put one value in quotes.");
    const std::string& text = node.as_string()->get();
    if (std::any_of(text.begin(), text.end(), [](unsigned char letter) { return letter < ' '; }))
        fail(Fault::usage, "a backslash in double quotes made a control character. {}", backslash_advice);
    return text;
}

/// Recipes travel between systems, so either slash parts folders.
fs::path path_of(const toml::node& node) {
    std::string text = string_of(node);
    if (text.empty())
        fail(Fault::usage, "the path is empty. Name a file or folder.");
    std::replace(text.begin(), text.end(), '\\', '/');
    fs::path path = from_utf8(text);
    if (text.find(":/") == 1 && !path.has_root_name())
        fail(Fault::usage, "'{}' is on a Windows drive. Write it relative to the recipe.", text);
    return path;
}

/// A value as it would be typed after the flag.
std::string text_of(const fs::path& recipe, const OptionRow& row, const toml::node& node) {
    if (row.takes == Takes::path || row.takes == Takes::paths)
        return to_utf8(recipe.parent_path() / path_of(node));
    if (node.is_integer())
        return fmt::to_string(node.as_integer()->get());
    if (node.is_floating_point() && !repeats(row))
        return fmt::to_string(node.as_floating_point()->get());
    if (node.is_boolean() && row.shape.find("off") != std::string::npos)
        return node.as_boolean()->get() ? "on" : "off";
    if (!node.is_string() && row.takes == Takes::value)
        fail(Fault::usage, "this takes one value: {}.", row.shape);
    return string_of(node);
}

void read_setting(const fs::path& recipe, const OptionRow& row, const toml::node& node, Settings& settings) {
    if (!settings.try_emplace(row.name).second)
        fail(Fault::usage, "it is given twice, with - and with _. Keep one.");
    std::vector<std::string> texts;
    if (node.is_array() && row.takes != Takes::value)
        for (const toml::node& item : *node.as_array())
            texts.push_back(text_of(recipe, row, item));
    else
        texts = {text_of(recipe, row, node)};
    if (row.takes == Takes::parts)
        texts = {texts.empty() ? "off" : fmt::format("{}", fmt::join(texts, ","))};
    for (const std::string& text : texts)
        add_setting(settings, row, text);
}

enum class Level { top, asset, clip };

/// What one table says.
struct Section {
    toml::source_region place;
    fs::path model;
    fs::path output;
    Settings settings;
    std::vector<std::pair<std::string, Settings>> overrides;
    std::vector<Guide> guides;
    std::vector<Section> assets;
};

std::vector<std::string> structure_keys(Level level) {
    if (level == Level::clip)
        return {};
    std::vector<std::string> keys = {"model", "output", "override", "guide"};
    if (level == Level::top)
        keys.emplace_back("asset");
    return keys;
}

Section read_section(const fs::path& recipe, const toml::table& table, Level level);

void read_structure(const fs::path& recipe, std::string_view key, const toml::node& node, Section& section) {
    if (key == "model") {
        section.model = recipe.parent_path() / path_of(node);
    } else if (key == "output") {
        section.output = path_of(node);
    } else if (key == "guide") {
        section.guides = read_guides(recipe, node);
    } else if (key == "asset") {
        if (!node.is_array_of_tables())
            fail(Fault::usage, "start each asset with [[asset]], in double brackets.");
        for (const toml::node& asset : *node.as_array())
            section.assets.push_back(read_section(recipe, *asset.as_table(), Level::asset));
    } else {
        if (!node.is_table() || !(node.as_table()->empty() || node.as_table()->is_homogeneous(toml::node_type::table)))
            fail(Fault::usage, "name the clip in the heading, as in [asset.override.Flying].");
        for (const auto& [clip, options] : *node.as_table())
            section.overrides.emplace_back(clip.str(), read_section(recipe, *options.as_table(), Level::clip).settings);
    }
}

void read_key(const fs::path& recipe, std::string_view key, const toml::node& node, Level level, Section& section) {
    if (level == Level::clip && node.is_table())
        fail(Fault::usage, "a clip's name with a dot needs quotes, as in [asset.override.\"Fly.001\"].");
    if (is_guide_key(key) && std::ranges::count(option_table(), key, &OptionRow::name) == 0)
        fail(Fault::usage, "'{}' is a key of a guide. Move it below [[guide]], or [[asset.guide]] in an asset.", key);
    const std::vector<std::string> structure = structure_keys(level);
    const OptionRow* row = std::ranges::count(structure, key) > 0 ? nullptr : &find_option(key, structure);
    try {
        if (!row)
            read_structure(recipe, key, node, section);
        else if (level == Level::clip && !row->per_clip)
            fail(Fault::usage, "it holds for a whole bake. Move it above the clip's heading.");
        else if (node.is_table() && row->name == "clip")
            fail(Fault::usage, "it lists the clips to bake. One clip's options go under [asset.override.NAME].");
        else
            read_setting(recipe, *row, node, section.settings);
    } catch (const PlacedError&) {
        throw;
    } catch (const Error& error) {
        fail(error.fault, "{}: {}", key, error.what());
    }
}

Section read_section(const fs::path& recipe, const toml::table& table, Level level) {
    Section section{.place = table.source()};
    for (const auto& entry : table)
        at(recipe, entry.first.source(), [&] { read_key(recipe, entry.first.str(), entry.second, level, section); });
    return section;
}

/// Ribbons are named after their recipe, so that they do not take the folder of their body's own bake.
fs::path name_of(const fs::path& recipe, const Section& section) {
    return (section.guides.empty() ? section.model : recipe).stem();
}

void check_subject(const Asset& asset) {
    const bool ribbons = asset.kind == Kind::ribbons;
    if (ribbons && asset.ribbons.guides.empty())
        fail(Fault::usage, "ribbons need a guide. Add [[guide]], or [[asset.guide]] in an asset, and then points = "
                           "[[0, 0, 0], [1, 0.5, 0]].");
    if (!ribbons && !asset.ribbons.guides.empty())
        fail(Fault::usage, "guides are for ribbons. Add kind = \"ribbons\", or run 'wingbeat ribbons'.");
    if (asset.model.empty() &&
        !(asset.motion.animations.empty() && asset.motion.caches.empty() && asset.motion.ranges.empty()))
        fail(Fault::usage, "anim, cache and range need a model. Add model = \"FILE\".");
}

Asset asset_of(const fs::path& recipe, const Section& section, const fs::path& output, const Settings& defaults,
               const Settings& flags) {
    Asset asset = make_asset(section.model, output, {defaults, section.settings, flags});
    asset.options.name = to_utf8(name_of(recipe, section));
    asset.ribbons.guides = section.guides;
    at(recipe, section.place, [&] { check_subject(asset); });
    for (const auto& [clip, settings] : section.overrides)
        asset.options.overrides.push_back(
            {clip, make_asset({}, {}, {defaults, section.settings, settings, flags}).options.each_clip});
    return asset;
}

/// The same for any two spellings of one folder, also where the file system ignores case.
std::string identity(const fs::path& folder) {
    std::error_code problem;
    const fs::path absolute = fs::absolute(folder), real = fs::weakly_canonical(absolute, problem);
    return lower_case(to_utf8((problem ? absolute.lexically_normal() : real) / ""));
}

} // namespace

bool names_recipe(const fs::path& path) {
    return lower_case(to_utf8(path.extension())) == ".toml";
}

std::vector<Asset> read_recipe(const fs::path& recipe, const fs::path& output, const Settings& flags, Kind kind) {
    const Section top = read_section(recipe, parse_toml(recipe), Level::top);
    Settings defaults = top.assets.empty() ? Settings() : top.settings;
    defaults.merge(kind_setting(kind));
    const fs::path root = output.empty() ? recipe.parent_path() / top.output : output;
    if (top.assets.empty()) {
        if (top.model.empty() && top.guides.empty() && kind != Kind::ribbons)
            fail(Fault::usage, "{}: it names no model. Add [[asset]] and then model = \"FILE\".", to_utf8(recipe));
        return {asset_of(recipe, top, output.empty() && top.output.empty() ? root / name_of(recipe, top) : root,
                         defaults, flags)};
    }
    if (!top.model.empty())
        fail(Fault::usage, "{}: 'model' stands above the first [[asset]]. Give it an [[asset]] of its own.",
             to_utf8(recipe));
    if (!top.guides.empty())
        fail(Fault::usage, "{}: [[guide]] belongs to no asset. Write [[asset.guide]] below its asset.",
             top.guides[0].place);
    if (!top.overrides.empty())
        fail(Fault::usage, "{}: [override.{}] belongs to no asset. Write [asset.override.{}] below its asset.",
             to_utf8(recipe), top.overrides[0].first, top.overrides[0].first);

    std::vector<Asset> assets;
    std::map<std::string, std::size_t> line_of_folder;
    for (const Section& section : top.assets)
        at(recipe, section.place, [&] {
            if (section.model.empty() && section.guides.empty())
                fail(Fault::usage, "this asset has no model. Add model = \"FILE\".");
            const fs::path folder = root / (section.output.empty() ? name_of(recipe, section) : section.output);
            if (const auto [other, is_new] = line_of_folder.emplace(identity(folder), section.place.begin.line);
                !is_new)
                fail(Fault::usage, "this asset and the one on line {} both bake into '{}'. Give one its own output.",
                     other->second, to_utf8(folder));
            assets.push_back(asset_of(recipe, section, folder, defaults, flags));
        });
    return assets;
}

} // namespace wingbeat
