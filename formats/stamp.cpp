#include "formats/stamp.h"

#include "base/error.h"
#include "base/file_names.h"
#include "formats/manifest.h"

#include <nlohmann/json.hpp>

namespace wingbeat {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QuotedPath, text, offset, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Stamp, digest, device, files, textures, outputs)

std::string format_stamp(const Stamp& stamp) {
    return nlohmann::json(stamp).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::optional<Stamp> read_stamp(const std::filesystem::path& folder) {
    try {
        auto stamp = nlohmann::json::parse(read_file(folder / stamp_file)).get<Stamp>();
        for (const auto& output : stamp.outputs)
            if (!is_plain_name(output.first))
                return std::nullopt;
        if (stamp.outputs.contains(manifest_file))
            return stamp;
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

std::vector<std::string> stamped_files(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    if (const std::optional<Stamp> stamp = read_stamp(folder)) {
        for (const auto& output : stamp->outputs)
            if (output.first != manifest_file)
                files.push_back(output.first);
        files.insert(files.end(), {stamp_file, manifest_file});
    }
    return files;
}

} // namespace wingbeat
