#include "formats/manifest.h"

#include "base/error.h"
#include "base/file_names.h"
#include "base/shallow_json.h"
#include "formats/shader_parameters.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace wingbeat {
namespace {

// Floats rather than doubles, so that 0.1F is written as 0.1.
using FloatJson =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

std::vector<std::string> names_of(FrameBlend /*kind*/) {
    return {"linear", "step", "jump", "cubic"};
}

std::vector<std::string> names_of(Encoding /*kind*/) {
    return names_in(encodings);
}

std::vector<std::string> names_of(Engine /*kind*/) {
    return names_in(engines());
}

/// The one list of each record's keys, for writing and for reading. `T` may be const.
template <typename T, typename Field>
void for_each_field(T& x, Field field) {
    using Record = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Record, Box>) {
        field("min", x.min);
        field("max", x.max);
    } else if constexpr (std::is_same_v<Record, DataTexture>) {
        field("file", x.file);
        field("width", x.width);
        field("height", x.height);
    } else if constexpr (std::is_same_v<Record, Page>) {
        field("slots", x.slots);
        field("animation", x.animation);
        field("motion", x.motion);
    } else if constexpr (std::is_same_v<Record, BakedMesh>) {
        field("name", x.name);
        field("material", x.material);
        field("page", x.page);
        field("source", x.source);
    } else if constexpr (std::is_same_v<Record, Storage>) {
        field("origin", x.origin);
        field("step", x.step);
        field("turn_step", x.rotation_step);
        field("table", x.table);
        field("track", x.track);
        field("track_width", x.track_width);
        field("cluster", x.cluster);
        field("terms", x.terms);
        field("turn_terms", x.rotation_terms);
        field("travel", x.travel);
        field("travel_frames", x.travel_frames);
        field("travel_step", x.travel_step);
        field("motion", x.motion);
        field("motion_frames", x.motion_frames);
    } else if constexpr (std::is_same_v<Record, PlaybackError>) {
        field("worst", x.worst);
        field("time", x.time);
        field("normal", x.normal);
        field("diagonal", x.diagonal);
        field("substeps", x.substeps);
        field("limit", x.limit);
        field("normal_limit", x.normal_limit);
    } else if constexpr (std::is_same_v<Record, Socket>) {
        field("name", x.name);
        field("frames", x.frames);
        field("blend", x.blend);
        field("step", x.step);
        field("texture", x.texture);
    } else if constexpr (std::is_same_v<Record, CandidateReport>) {
        field("encoding", x.encoding);
        field("bytes", x.bytes);
        field("fetches", x.fetches);
        field("verdict", x.verdict);
    } else if constexpr (std::is_same_v<Record, Flowmap>) {
        field("material", x.material);
        field("texture", x.texture);
    } else if constexpr (std::is_same_v<Record, BlurVolume>) {
        field("box", x.box);
        field("voxels", x.voxels);
        field("steps", x.steps);
        field("divide", x.divide);
        field("handover", x.handover);
        field("texture", x.texture);
    } else if constexpr (std::is_same_v<Record, BlurPart>) {
        field("name", x.name);
        field("spins", x.spins);
        field("period", x.period);
        field("repeats", x.repeats);
        field("speed", x.speed);
        field("sweep", x.sweep);
        field("meshes", x.meshes);
        field("anchor", x.anchor);
        field("volume", x.volume);
        field("cards", x.cards);
        field("measured", x.measured);
    } else if constexpr (std::is_same_v<Record, BlurCards>) {
        field("mesh", x.mesh_file);
        field("direction_scale", x.direction_scale);
        field("handover", x.handover);
        field("texture", x.texture);
    } else if constexpr (std::is_same_v<Record, TierReport>) {
        field("tier", x.tier);
        field("shutter", x.shutter);
        field("alpha_error", x.alpha_error);
        field("colour_error", x.colour_error);
        field("overdraw", x.overdraw);
        field("vertices", x.vertices);
        field("fetches", x.fetches);
        field("bytes", x.bytes);
    } else if constexpr (std::is_same_v<Record, BakedClip>) {
        field("name", x.name);
        field("duration", x.duration);
        field("loop", x.loop);
        field("period", x.period);
        field("frames", x.frames);
        field("blend", x.blend);
        field("fetches", x.fetches);
        field("bounds", x.bounds);
        field("error", x.error);
        field("storage", x.storage);
        field("sockets", x.sockets);
        field("flowmaps", x.flowmaps);
        field("blur", x.blur);
    } else if constexpr (std::is_same_v<Record, Wind>) {
        field("strongest", x.strongest);
        field("bend", x.bend);
        field("speed", x.speed);
        field("elements", x.elements);
        field("depth", x.depth);
        field("bounds_scale", x.bounds_scale);
        field("origin", x.origin);
        field("step", x.step);
        field("reach", x.reach);
    } else if constexpr (std::is_same_v<Record, Ribbons>) {
        field("meshes", x.meshes);
        field("strips", x.strips);
        field("textures", x.textures);
        field("look", x.look);
        field("overdraw", x.overdraw);
    } else if constexpr (std::is_same_v<Record, decltype(Ribbons::textures)>) {
        field("wave", x[0].name);
        field("pattern", x[1].name);
        field("fade", x[2].name);
        field("bloom", x[3].name);
    } else if constexpr (std::is_same_v<Record, RibbonLook>) {
        field("lag", x.lag);
        field("reach", x.reach);
        field("wave_speed", x.wave_speed);
        field("pattern_speed", x.pattern_speed);
        field("pattern_scale", x.pattern_scale);
        field("brightness", x.brightness);
        field("bloom", x.bloom);
    } else if constexpr (std::is_same_v<Record, Overdraw>) {
        field("mean", x.mean);
        field("peak", x.peak);
    } else if constexpr (std::is_same_v<Record, Lod>) {
        field("file", x.file);
        field("triangles", x.triangles);
        field("error", x.error);
    } else if constexpr (std::is_same_v<Record, Attachment>) {
        field("file", x.file);
    } else {
        field("engine", x.engine);
        field("encoding", x.encoding);
        field("candidates", x.candidates);
        field("scale", x.scale);
        field("lookup_uv_set", x.lookup_uv_set);
        field("meshes", x.meshes);
        field("pages", x.pages);
        field("clips", x.clips);
        field("wind", x.wind);
        field("ribbons", x.ribbons);
        field("lods", x.lods);
        field("attachments", x.attachments);
    }
}

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;
template <typename T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <typename T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;
template <typename T>
concept Vector = std::is_same_v<T, glm::vec<T::length(), typename T::value_type>>;

template <typename T>
concept Tier = std::is_same_v<T, BlurVolume> || std::is_same_v<T, BlurCards>;

template <typename T>
FloatJson store(const T& value) {
    if constexpr (Tier<T>)
        if (!is_baked(value))
            return {};
    if constexpr (Scalar<T>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return names_of(value)[static_cast<std::size_t>(value)];
    } else if constexpr (Vector<T>) {
        return std::vector(&value.x, &value.x + T::length());
    } else if constexpr (Optional<T>) {
        return value ? store(*value) : FloatJson();
    } else if constexpr (List<T>) {
        FloatJson list = FloatJson::array();
        for (const auto& item : value)
            list.push_back(store(item));
        return list;
    } else {
        FloatJson record = FloatJson::object();
        for_each_field(value, [&](const char* key, const auto& field) { record[key] = store(field); });
        if constexpr (std::is_same_v<T, Storage>)
            if (value.rest_step > 0)
                record["rest_step"] = value.rest_step;
        return record;
    }
}

template <typename T>
bool fits(const FloatJson& json) {
    if constexpr (std::is_same_v<T, std::int16_t>)
        return json.is_number_integer() && json >= INT16_MIN && json <= INT16_MAX;
    return json.is_number_unsigned() && json <= (sizeof(T) > 4 ? INT64_MAX : INT32_MAX);
}

template <typename T>
void load(const FloatJson& json, T& value) {
    if (Tier<T> && json.is_null())
        return;
    if constexpr (Scalar<T>) {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
            if (!fits<T>(json))
                fail(Fault::input, "its manifest has {} where a count belongs", json.dump());
        value = json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
        const auto names = names_of(value);
        const auto name = std::find(names.begin(), names.end(), json.get<std::string>());
        if (name == names.end())
            fail(Fault::input, "its manifest has the unknown word {}", json.dump());
        value = static_cast<T>(name - names.begin());
    } else if constexpr (Vector<T>) {
        for (int axis = 0; axis < T::length(); ++axis)
            load(json.at(axis), value[axis]);
    } else if constexpr (Optional<T>) {
        if (!json.is_null())
            load(json, value.emplace());
    } else if constexpr (List<T>) {
        for (const FloatJson& item : json.get_ref<const FloatJson::array_t&>())
            load(item, value.emplace_back());
    } else {
        for_each_field(value, [&](const char* key, auto& field) { load(json.at(key), field); });
        if constexpr (std::is_same_v<T, Storage>)
            value.rest_step = json.value("rest_step", 0.0F);
    }
}

/// For a plant with no frames, "encoding" names the form of its wind.
void load_bake(FloatJson& json, Bake& bake) {
    const auto form = std::ranges::find(wind_forms, json.at("encoding").get<std::string>(), &WindFormRow::name);
    if (form != wind_forms.end())
        json["encoding"] = row_of(bake.encoding).name;
    load(json, bake);
    bake.draft = json.value("draft", false);
    if (form == wind_forms.end())
        return;
    if (!bake.wind)
        fail(Fault::input, "its manifest has the encoding {}, but no wind", form->name);
    bake.wind->form = static_cast<WindForm>(form - wind_forms.begin());
}

/// What the shaders take, ready-made, so that an engine's import script need not pack it.
void add_parameters(const Bake& bake, FloatJson& json) {
    const auto listed = [](const auto& numbers) { return store(std::vector(numbers.begin(), numbers.end())); };
    if (bake.draft)
        json["draft"] = true;
    if (bake.wind)
        json["wind"]["parameters"] = listed(foliage_parameters(bake));
    if (bake.ribbons)
        json["ribbons"]["parameters"] = listed(ribbon_parameters(bake.ribbons->look));
    for (std::size_t index = 0; index < bake.clips.size(); ++index) {
        const BakedClip& clip = bake.clips[index];
        FloatJson& record = json["clips"][index];
        for (std::size_t page = 0; page < clip.storage.size(); ++page)
            record["storage"][page]["parameters"] = listed(clip_parameters(bake, clip, page));
        for (std::size_t socket = 0; socket < clip.sockets.size(); ++socket)
            record["sockets"][socket]["parameters"] = listed(socket_parameters(clip, clip.sockets[socket]));
        for (std::size_t part = 0; part < clip.blur.size(); ++part)
            if (is_baked(clip.blur[part].cards))
                record["blur"][part]["cards"]["columns"] = cards_parameters(clip.blur[part].cards).columns;
    }
}

} // namespace

std::string format_manifest(const Bake& bake) {
    FloatJson json = {
        {"format", "wingbeat"}, {"version", format_version(bake)}, {"texture_bytes", texture_bytes(bake)}};
    json.update(store(bake));
    json["encoding"] = playback_name(bake);
    add_parameters(bake, json);
    return json.dump(2, ' ', false, FloatJson::error_handler_t::replace) + "\n";
}

Bake parse_manifest(std::span<const std::uint8_t> text) {
    Bake bake;
    try {
        FloatJson json = parse_shallow_json<FloatJson>(text);
        if (json.at("format") != "wingbeat")
            fail(Fault::input, "its {} belongs to another program", manifest_file);
        if (json.at("version") != 1 && json.at("version") != newest_format_version)
            fail(Fault::input,
                 "it has format version {}, and this Wingbeat reads up to version {}; a newer Wingbeat opens it",
                 json.at("version").dump(), newest_format_version);
        load_bake(json, bake);
    } catch (const FloatJson::exception& problem) {
        fail(Fault::input, "its {} is damaged ({})", manifest_file, problem.what());
    }
    std::set<std::string> seen;
    for (const std::string& file : bake_files(bake)) {
        if (!is_plain_name(file))
            fail(Fault::input, "its manifest names '{}', which is not a file of a bake", file);
        if (!seen.insert(file).second)
            fail(Fault::input, "its manifest names '{}' twice", file);
    }
    return bake;
}

std::vector<std::string> bake_files(const Bake& bake) {
    std::vector<std::string> files;
    for_each_stored_texture(bake, [&](const DataTexture& texture) { files.push_back(texture.file); });
    for (const BakedClip& clip : bake.clips)
        for (const BlurPart& part : clip.blur)
            if (is_baked(part.cards) && !borrows_blur(bake, part))
                files.push_back(part.cards.mesh_file);
    if (bake.ribbons)
        for (const Picture& texture : bake.ribbons->textures)
            files.push_back(texture.name);
    for (const Lod& lod : bake.lods)
        files.push_back(lod.file);
    for (const Attachment& attachment : bake.attachments)
        files.push_back(attachment.file);
    files.insert(files.end(), {mesh_file, manifest_file});
    return files;
}

} // namespace wingbeat
