#include "tests/faults/mutate.h"

#include "formats/bake_folder.h"
#include "formats/exr.h"
#include "formats/manifest.h"
#include "tests/faults/folders.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace wingbeat::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Not a distribution, whose numbers differ between standard libraries.
template <typename List>
auto any_of(const List& list, std::mt19937& random) {
    return list[random() % list.size()];
}

void list_values(Json& json, const std::string& path, std::vector<std::pair<std::string, Json*>>& values) {
    if (json.is_structured())
        for (const auto& item : json.items())
            // No reader of ours looks at these, and they are half of a manifest.
            if (item.key() != "parameters") {
                values.emplace_back(path + "/" + item.key(), &item.value());
                list_values(item.value(), path + "/" + item.key(), values);
            }
}

Json changed(const Json& value, std::mt19937& random) {
    static const Json strangers = Json::parse(R"([null, true, "", "bone", [], {}, [0], -1, 0.5, 4294967296])");
    if (random() % 8 == 0)
        return any_of(strangers, random);
    if (value.is_number_integer()) {
        const std::int64_t count = value;
        return any_of(std::array<std::int64_t, 8>{0, 1, count + 1, count - 1, 2 * count, count / 2, 65536, INT32_MAX},
                      random);
    }
    if (value.is_number()) {
        const double number = value;
        return any_of(std::array{0.0, -number, 2 * number, number / 2, 1e-30, 1e30, -1e30, 3e38}, random);
    }
    if (value.is_array() && !value.empty()) {
        Json list = value;
        if (random() % 2 == 0)
            list.push_back(value.front());
        else
            list.erase(list.size() - 1);
        return list;
    }
    static const Json words = Json::parse(R"(["dense", "basis", "bone", "pivots", "colours", "unity", "unreal", "cubic",
                                              "jump", "mesh.glb", "animation-0.exr", "lost.exr", "../mesh.glb"])");
    return value.is_boolean() ? Json(!value.get<bool>()) : any_of(words, random);
}

std::string edit_json(std::string& text, std::mt19937& random) {
    Json json = Json::parse(text);
    std::vector<std::pair<std::string, Json*>> values;
    list_values(json, "", values);
    const auto [path, value] = any_of(values, random);
    *value = changed(*value, random);
    text = json.dump();
    return fmt::format("{} = {:.60}", path, value->dump());
}

std::string edit_glb(std::string& file, std::mt19937& random) {
    constexpr std::size_t size_at = 12, text_at = 20;
    std::uint32_t size = 0;
    std::memcpy(&size, &file[size_at], 4);
    if (random() % 3 == 0) {
        // A NaN, an infinity, the largest float, -1, 1000 and the index 1000.
        const std::uint32_t word =
            any_of(std::array{0x7FC00000U, 0x7F800000U, 0x7F7FFFFFU, 0xBF800000U, 0x447A0000U, 1000U, 0U}, random);
        const std::size_t at = text_at + size + random() % (file.size() - text_at - size) / 4 * 4;
        std::memcpy(&file[at], &word, 4);
        return fmt::format("word at {} = {:#x}", at, word);
    }
    std::string text = file.substr(text_at, size), edit = edit_json(text, random);
    file.replace(text_at, size, text);
    size = static_cast<std::uint32_t>(text.size());
    std::memcpy(&file[size_at], &size, 4);
    return edit;
}

/// As a paint program would: the file stays a sound EXR.
std::string edit_texels(const fs::path& folder, const std::string& name, std::mt19937& random) {
    Bake bake = read_manifest(folder);
    const std::uint16_t half = any_of(std::array<std::uint16_t, 5>{0x7E00, 0xFC00, 0x7BFF, 0xBC00, 0}, random);
    const std::size_t at = random() % 128;
    for_each_texture(bake, [&](DataTexture& texture) {
        if (texture.file == name) {
            read_exr(folder / name, texture);
            texture.halves[at % texture.halves.size()] = half;
            write_exr(folder / name, texture);
        }
    });
    return fmt::format("half {} = {:#x}", at, half);
}

std::string damage_bytes(std::string& file, std::mt19937& random) {
    // Headers are where the sizes are.
    const std::size_t at = random() % std::min<std::size_t>(file.size(), random() % 2 == 0 ? 400 : SIZE_MAX);
    if (random() % 4 == 0) {
        file.resize(at);
        return fmt::format("cut at {}", at);
    }
    file[at] = static_cast<char>(file[at] ^ 1 << random() % 8);
    return fmt::format("byte {} = {}", at, static_cast<int>(file[at]));
}

} // namespace

std::string mutate_bake(const fs::path& folder, std::mt19937& random) {
    const std::string name = random() % 3 == 0 ? manifest_file : any_of(bake_files(read_manifest(folder)), random);
    const bool neatly = random() % 4 != 0;
    if (name.ends_with(".exr") && random() % 2 == 0)
        return name + ": " + edit_texels(folder, name, random);
    std::string file = read_text(folder / name);
    const std::string edit = neatly && name.ends_with(".json")  ? edit_json(file, random)
                             : neatly && name.ends_with(".glb") ? edit_glb(file, random)
                                                                : damage_bytes(file, random);
    write_file(folder / name, as_bytes(file));
    return name + ": " + edit;
}

} // namespace wingbeat::test
