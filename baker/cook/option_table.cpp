#include "baker/cook/option_table.h"

#include "baker/cook/shown.h"
#include "baker/cook/values.h"
#include "baker/sample/timeline.h"
#include "base/error.h"
#include "formats/ribbons.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace wingbeat {
namespace {

using Text = const std::string&;

/// A row that sets one field. `field` finds it in an Asset, const or not.
template <typename Field, typename Parse>
OptionRow value_row(Text name, Text shape, Text help, Field field, Parse parse) {
    return {name, shape, help, [=](Asset& asset, Text text) { field(asset) = parse(text); },
            [=](const Asset& asset) { return shown(field(asset)); }};
}

/// A row that adds to a vector.
template <typename Field, typename Parse>
OptionRow list_row(Text name, Text shape, Text help, Field field, Parse parse, Takes takes = Takes::names) {
    return {name,
            shape,
            help,
            [=](Asset& asset, Text text) { field(asset).push_back(parse(text)); },
            [=](const Asset& asset) { return shown(field(asset)); },
            takes};
}

/// A row that takes one of `words`, the first by default, in the order of the field's enumerators.
template <typename Field>
OptionRow word_row(Text name, const std::vector<std::string>& words, Text help, Field field) {
    using Choice = std::remove_reference_t<std::invoke_result_t<Field, Asset&>>;
    return value_row(name, fmt::format("{}", fmt::join(words, "|")), fmt::format("{} [{}]", help, words.front()), field,
                     [words](Text text) { return static_cast<Choice>(parse_word(text, words)); });
}

OptionRow per_clip(OptionRow row) {
    row.per_clip = true;
    return row;
}

OptionRow only_for(const std::vector<Kind>& kinds, OptionRow row) {
    row.kinds = kinds;
    return row;
}

OptionRow as_switch(OptionRow row) {
    row.is_switch = true;
    return row;
}

OptionRow taking(Takes takes, OptionRow row) {
    row.takes = takes;
    return row;
}

auto count(int least, int most) {
    return [=](Text text) { return parse_count(text, least, most); };
}

auto number(double least, double most) {
    return [=](Text text) { return parse_number(text, least, most); };
}

std::string as_written(Text text) {
    if (text.empty())
        fail(Fault::usage, "the name is empty. Give one, or leave the option out.");
    return text;
}

bool parse_switch(Text text) {
    return parse_word(text, {"on", "off"}) == 0;
}

Height parse_height(Text text) {
    if (text == "0" || text == "none")
        return {};
    const Tolerance distance = parse_tolerance(text);
    return {distance.value, distance.relative};
}

void read_blur(Asset& asset, Text text) {
    ClipOptions& clip = asset.options.each_clip;
    clip.blur = text != "off";
    if (text != "off" && text != "on" && text != "auto")
        clip.blur_parts = split_list(text);
}

std::string show_blur(const Asset& asset) {
    return shown(asset.options.each_clip.blur) + " " + shown(asset.options.each_clip.blur_parts);
}

std::size_t parse_blur_bytes(Text text) {
    const std::size_t bytes = parse_bytes(text);
    if (bytes < std::size_t{32} << 10 || bytes > std::size_t{16} << 20)
        fail(Fault::usage, "'{}' is outside 32KiB to 16MiB. For no blur, give --blur off.", text);
    return bytes;
}

BlurTiers parse_blur_tiers(Text text) {
    std::array<bool, 2> given{};
    for (const std::string& word : split_list(text))
        given.at(parse_word(word, {"volume", "cards"})) = true;
    return given[0] && given[1] ? BlurTiers::both : (given[0] ? BlurTiers::volume : BlurTiers::cards);
}

void read_exports(Asset& asset, Text text) {
    std::vector<Export>& exports = asset.options.exports;
    for (const std::string& word : split_list(text))
        exports.push_back(static_cast<Export>(parse_word(word, {"openvat", "houdini", "png", "pivot-painter"})));
    std::sort(exports.begin(), exports.end());
    exports.erase(std::unique(exports.begin(), exports.end()), exports.end());
}

/// One factor for every level of a plant, or one for each.
glm::vec4 parse_factors(Text text) {
    const std::vector<std::string> parts = split_list(text);
    if (parts.size() != 1 && parts.size() != 4)
        fail(Fault::usage, "'{}' is not one number, or four for the trunk, branches, twigs and leaves.", text);
    glm::vec4 factors;
    for (int level = 0; level < 4; ++level)
        factors[level] = static_cast<float>(parse_number(parts[level % parts.size()], 0.1, 1000));
    return factors;
}

template <typename Field>
OptionRow factors_row(Text name, Text help, Field field) {
    return taking(Takes::parts,
                  value_row(name, "X[,X,X,X]", help + ": of all, or of trunk, branches, twigs and leaves [1]", field,
                            parse_factors));
}

glm::dvec3 parse_pull(Text text) {
    const std::vector<std::string> parts = split_list(text);
    if (parts.size() != 3)
        fail(Fault::usage, "'{}' is not a direction. Give three numbers, like 0,0.2,-0.1.", text);
    return {parse_number(parts[0], -4, 4), parse_number(parts[1], -4, 4), parse_number(parts[2], -4, 4)};
}

OptionRow texture_row(std::size_t index, Text help) {
    const auto field = [index](auto& asset) -> auto& {
        return asset.ribbons.textures[index];
    };
    const std::string name = fmt::format("{}-texture", ribbon_texture_names[index]);
    return taking(Takes::path, value_row(name, "FILE", "Replaces " + help, field, from_utf8));
}

#define FIELD(member) ([](auto& asset) -> auto& { return asset.member; })

std::vector<OptionRow> bake_rows() {
    const std::vector<Kind> bake = {Kind::bake}, animated = {Kind::bake, Kind::ribbons};
    return {
        word_row("kind", kind_names, "What to make", FIELD(kind)),
        only_for(bake, as_switch(value_row("draft", "on|off",
                                           "A quick first look: ten times the error, a rough blur, and no flow or LODs",
                                           FIELD(options.draft), parse_switch))),
        list_row("clip", "C", "A name, or an index from 0; repeatable [all clips]", FIELD(options.clips), as_written),
        list_row("anim", "FILE", "Adds an FBX or glTF file's clips, matched by bone name; repeatable",
                 FIELD(motion.animations), from_utf8, Takes::paths),
        list_row("cache", "FILE", "Plays a .pc2, .mdd or Maya cache on the mesh that it fits; repeatable",
                 FIELD(motion.caches), from_utf8, Takes::paths),
        value_row("cache-fps", "N", "The frame rate of a .pc2 that --cache names [the model's, or 24]",
                  FIELD(motion.cache_fps), number(0.001, 100000)),
        list_row("range", "NAME=FIRST-LAST", "Cuts a clip from the take, by frames or as 0.5s-2s; repeatable",
                 FIELD(motion.ranges), parse_range),
        word_row("root-motion", {"keep", "remove"}, "remove plays each clip in place", FIELD(motion.root_motion)),
        per_clip(value_row("max-error", "1mm|0.1%", "How far playback may stray; % is of a pose's diagonal [0.1%]",
                           FIELD(options.each_clip.accuracy.max_error), parse_tolerance)),
        per_clip(value_row("max-normal-error", "DEGREES", "How far normals may turn, at the 99th percentile [5]",
                           FIELD(options.each_clip.accuracy.max_normal_error), number(0.01, 180))),
        only_for(animated, word_row("mode", {"auto", "vertex", "dense", "bone"},
                                    "The encodings to choose from; vertex needs no weights", FIELD(options.mode))),
        value_row("max-fetches", "N", "Texels that one vertex may read, tangent frame included [32]",
                  FIELD(options.max_fetches), count(1, 1024)),
        value_row("max-bytes", "SIZE", "A budget for all data textures, such as 500kB or 2MiB [none]",
                  FIELD(options.max_bytes), parse_bytes),
        value_row("max-texture-size", "N", "Texels a side, from 16 to 16384 [4096]", FIELD(options.largest_texture),
                  count(16, 16384)),
        per_clip(value_row("fps", "N|auto", "Fixes the frame rate; the error is then reported, not enforced [auto]",
                           FIELD(options.each_clip.accuracy.fps),
                           [](Text text) { return text == "auto" ? 0 : parse_number(text, 0.001, 100000); })),
        per_clip(value_row("substeps", "N", "Samples a frame, for the error, bounds and motion [8]",
                           FIELD(options.each_clip.accuracy.substeps), count(1, most_substeps))),
        per_clip(word_row("loop", {"auto", "on", "off"}, "auto loops a clip that ends as it starts",
                          FIELD(options.each_clip.loop))),
        value_row("loop-fade", "SECONDS", "Makes clips loop, by fading their ends to their starts over this long [0]",
                  FIELD(motion.loop_fade), number(0, 3600)),
        list_row("exclude", "MESH", "Leaves a mesh out; repeatable", FIELD(options.excluded), as_written),
        value_row("scale", "X", "Multiplies every length [1]", FIELD(options.scale), number(1e-6, 1e6)),
        only_for(bake, per_clip({"blur", "auto|off|PART,...",
                                 "A part is a bone, mesh, material or mask such as colour:r; auto,PART adds one and "
                                 "auto,-PART takes one away [auto]",
                                 read_blur, show_blur, Takes::parts})),
        only_for(bake, value_row("card-columns", "N", "Columns of quads along each card's path [32]",
                                 FIELD(options.blur.card_columns), count(8, 256))),
        only_for(bake, value_row("blur-bytes", "SIZE", "A budget for each clip's blur, from 32KiB to 16MiB [1MiB]",
                                 FIELD(options.blur.bytes), parse_blur_bytes)),
        only_for(bake, taking(Takes::parts, value_row("blur-tiers", "volume,cards", "The tiers to bake [volume,cards]",
                                                      FIELD(options.blur.tiers), parse_blur_tiers))),
        only_for(bake, value_row("flow", "on|off", "The flowmaps and the per-vertex motion [on]", FIELD(options.flow),
                                 parse_switch)),
        value_row("lods", "N", "Simplified meshes that share the textures, up to 8 [0]", FIELD(options.lods),
                  count(0, 8)),
        only_for(animated, list_row("socket", "BONE", "Bakes a bone's transform, for things that follow it; repeatable",
                                    FIELD(options.sockets), as_written)),
        {"export", "LAYOUT", "Also writes openvat, houdini, png or, for wind, pivot-painter; repeatable, or a list",
         read_exports, [](const Asset& asset) { return shown(asset.options.exports); }, Takes::names},
        word_row("engine", names_in(engines()), "Whose axes, units and UVs the texels follow", FIELD(options.engine)),
    };
}

std::vector<OptionRow> wind_rows() {
    const std::vector<std::string> channels = {"auto", "off", "r", "g", "b", "a"};
    return {
        word_row("form", {"pivots", "colours"}, "colours needs no vertex texture fetch", FIELD(options.wind.form)),
        value_row("strongest", "X", "The strongest wind that it will play, where 1 is a storm [1]",
                  FIELD(options.wind.strongest), number(0.01, 2)),
        factors_row("stiffness", "Divides the bending", FIELD(options.wind.stiffness)),
        factors_row("speed", "Multiplies the pace", FIELD(options.wind.speed)),
        word_row("mask", channels, "The vertex colour in which the mask is painted", FIELD(options.wind.mask)),
        word_row("phase", channels, "The same for the leaves' phase", FIELD(options.wind.phase)),
        word_row("plant", {"auto", "tree", "palm", "bush", "grass", "hanging"}, "Its kind", FIELD(options.wind.kind)),
        word_row("up", {"y", "z", "x", "-y", "-z", "-x"}, "The axis that it grows along, which becomes +Y",
                 FIELD(options.wind.up)),
        list_row("still", "NAME", "Holds a mesh or a material still; repeatable", FIELD(options.wind.still),
                 as_written),
        value_row("still-below", "20cm|25%", "Holds all still up to this height above the lowest point [none]",
                  FIELD(options.wind.still_below), parse_height),
        value_row("guess-still", "on|off", "Finds pots, rocks and ground, and holds them still [on]",
                  FIELD(options.wind.guess_still), parse_switch),
        taking(Takes::path, value_row("hierarchy", "FILE", "Bakes from an edited copy of hierarchy.json",
                                      FIELD(options.wind.hierarchy), from_utf8)),
        value_row("trunk-lod", "N|off", "The first LOD that plays the trunk alone [the last, of two or more]",
                  FIELD(options.wind.trunk_lod), [](Text text) { return text == "off" ? 0 : parse_count(text, 1, 8); }),
    };
}

std::vector<OptionRow> ribbon_rows() {
    return {
        value_row("colour", "HEX", "Of the strands [ffe8b8]", FIELD(ribbons.colour), parse_light),
        value_row("brightness", "X", "Multiplies their light [2]", FIELD(ribbons.brightness), number(0, 100)),
        value_row("bloom-colour", "HEX", "Of the glow around them [ffaa50]", FIELD(ribbons.bloom_colour), parse_light),
        value_row("bloom", "X", "Multiplies that glow [1]", FIELD(ribbons.bloom), number(0, 100)),
        value_row("pan", "X", "Waves that run down a strand each second [0.5]", FIELD(ribbons.pan), number(0, 100)),
        taking(Takes::parts,
               value_row("gravity", "X,Y,Z", "Which way the tips lean; a length of 1 is 45 degrees [0,0.15,-0.1]",
                         FIELD(ribbons.dynamics.gravity), parse_pull)),
        value_row("trail", "SECONDS", "How long a tip takes to follow its root in a clip [0.25]",
                  FIELD(ribbons.dynamics.trail), number(0.02, 5)),
        value_row("flutter", "X", "How much the strips wave of their own accord [1]", FIELD(ribbons.dynamics.flutter),
                  number(0, 5)),
        value_row("lag", "SECONDS", "How far the tips trail a moving instance, at run time [0.12]", FIELD(ribbons.lag),
                  number(0, 5)),
        value_row("seed", "N", "Another number gives other strands [0]", FIELD(ribbons.seed), count(0, 1000000)),
        texture_row(0, "the wave that pans along each strand"),
        texture_row(1, "the pattern that multiplies it"),
        texture_row(2, "the mask that fades a strip's ends and edges"),
        texture_row(3, "the mask that sets and tints the bloom"),
    };
}

#undef FIELD

std::vector<OptionRow> make_table() {
    std::vector<OptionRow> table = bake_rows();
    for (const OptionRow& row : wind_rows())
        table.push_back(only_for({Kind::wind}, row));
    for (const OptionRow& row : ribbon_rows())
        table.push_back(only_for({Kind::ribbons}, row));
    return table;
}

} // namespace

const std::vector<OptionRow>& option_table() {
    static const std::vector<OptionRow> table = make_table();
    return table;
}

bool applies(const OptionRow& row, Kind kind) {
    return row.kinds.empty() || std::ranges::count(row.kinds, kind) > 0;
}

} // namespace wingbeat
