#include "baker/cook/freshness.h"

#include "baker/cook/paths.h"
#include "baker/cook/version.h"
#include "baker/memo/key.h"
#include "baker/scene/binary_file.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/named_files.h"
#include "baker/scene/text.h"
#include "base/error.h"
#include "base/parallel.h"
#include "formats/commit_folder.h"

#include <algorithm>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

/// In pieces, as a cache may be larger than the memory.
std::string hash_of_file(const fs::path& path) {
    constexpr std::uint64_t piece = 1 << 20;
    Hasher hasher;
    BinaryFile file(path);
    for (std::uint64_t at = 0; at < file.size; at += piece) {
        const Bytes bytes = file.read(at, std::min(piece, file.size - at));
        hasher(bytes.data(), bytes.size());
    }
    return in_digits(hasher.key());
}

std::string hash_if_readable(const fs::path& path) {
    try {
        return hash_of_file(path);
    } catch (const Error&) {
        return "unreadable";
    }
}

/// The model that a stamp's paths are quoted from. Most stamps quote none, so it is read only once one does.
struct QuotedModel {
    fs::path file;
    std::optional<Bytes> bytes;

    std::string_view text() {
        try {
            if (std::error_code problem; !bytes && fs::file_size(file, problem) <= limits::file_bytes)
                bytes = read_file(file);
        } catch (const Error&) {
            return {};
        }
        return bytes ? as_text(*bytes) : std::string_view();
    }
};

/// A path on the artist's machine does not belong in a bake, and the model has it anyway. Nor can JSON hold one in an
/// old code page.
QuotedPath quote(const std::string& path, QuotedModel& model) {
    const bool rooted = path.starts_with('/') || path.starts_with('\\') || path.find(':') != std::string::npos;
    if (rooted || valid_utf8(path) != path)
        if (const std::size_t offset = model.text().find(path); offset != std::string_view::npos)
            return {.offset = offset, .size = path.size()};
    return {.text = valid_utf8(path)};
}

std::string unquote(const QuotedPath& path, QuotedModel& model) {
    if (path.size == 0)
        return path.text;
    const std::string_view text = model.text();
    return std::string(text.substr(std::min(path.offset, text.size()), path.size));
}

/// Fills in the digest of a stamp that says where to look.
Inputs survey(const Asset& asset, QuotedModel& model, Stamp stamp) {
    Inputs inputs;
    if (!asset.model.empty())
        inputs.files = {asset.model};
    std::string record = fmt::format("{}\n{}{}\n", program_version, show_options(asset), hash_if_readable(asset.model));
    const auto add = [&](const fs::path& file) {
        record += hash_if_readable(file) + "\n";
        std::error_code problem;
        if (!fs::is_regular_file(file, problem)) {
            if (const fs::path folder = file.parent_path() / "."; fs::is_directory(folder, problem))
                inputs.folders.insert(folder);
        } else if (std::find(inputs.files.begin(), inputs.files.end(), file) == inputs.files.end()) {
            inputs.files.push_back(file);
        }
    };
    for (const fs::path& animation : asset.motion.animations)
        add(animation);
    for (const fs::path& cache : asset.motion.caches)
        add(cache);
    for (const fs::path& texture : asset.ribbons.textures)
        if (!texture.empty())
            add(texture);
    if (!asset.options.wind.hierarchy.empty())
        add(asset.options.wind.hierarchy);
    for (const std::string& file : stamp.files)
        add(asset.model.parent_path() / from_utf8(file));
    for (const std::vector<QuotedPath>& texture : stamp.textures) {
        std::vector<std::string> paths;
        paths.reserve(texture.size());
        for (const QuotedPath& path : texture)
            paths.push_back(unquote(path, model));
        if (const std::optional<fs::path> file = find_named_file(asset.model, paths)) {
            add(*file);
        } else {
            record += "missing\n";
            for (const fs::path& folder : likely_folders(asset.model, paths))
                inputs.folders.insert(folder);
        }
    }
    stamp.digest = in_digits(key_of(record));
    inputs.stamp = std::move(stamp);
    return inputs;
}

} // namespace

Inputs hash_inputs(const Asset& asset, const Sources& sources) {
    QuotedModel model{asset.model};
    Stamp stamp;
    for (const fs::path& file : sources.files)
        stamp.files.push_back(to_generic_utf8(file));
    for (const std::vector<std::string>& paths : sources.textures) {
        std::vector<QuotedPath>& quoted = stamp.textures.emplace_back();
        for (const std::string& path : paths)
            quoted.push_back(quote(path, model));
    }
    return survey(asset, model, std::move(stamp));
}

void write_stamp(const fs::path& folder, Stamp stamp, std::vector<std::string> files) {
    std::erase(files, stamp_file);
    std::vector<std::string> hashes(files.size());
    parallel_each(files.size(), [&](std::size_t i) { hashes[i] = hash_of_file(folder / from_utf8(files[i])); });
    for (std::size_t i = 0; i < files.size(); ++i)
        stamp.outputs[files[i]] = hashes[i];
    write_file(folder / stamp_file, as_bytes(format_stamp(stamp)));
}

std::optional<Inputs> inputs_if_up_to_date(const Asset& asset, const std::function<std::string()>& device_now) {
    const std::optional<Stamp> stamp = read_stamp(asset.output);
    // What a killed run left is cleared by baking.
    if (std::error_code problem;
        !stamp || fs::exists(commit_folder(asset.output), problem) || fs::exists(lock_file(asset.output), problem))
        return std::nullopt;
    QuotedModel model{asset.model};
    Inputs inputs = survey(asset, model, *stamp);
    if (inputs.stamp.digest != stamp->digest)
        return std::nullopt;
    for (const auto& [file, hash] : stamp->outputs)
        if (hash_if_readable(asset.output / from_utf8(file)) != hash)
            return std::nullopt;
    if (const std::string device = device_now(); !device.empty() && device != stamp->device)
        return std::nullopt;
    return inputs;
}

} // namespace wingbeat
