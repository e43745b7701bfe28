#include "baker/cook/report.h"

#include "baker/cook/paths.h"
#include "baker/cook/version.h"
#include "formats/manifest.h"

#include <nlohmann/json.hpp>

namespace wingbeat {
namespace {

using Json = nlohmann::ordered_json;

Json with_outcome(Json json, const std::optional<Error>& error) {
    json["exit_code"] = error ? static_cast<int>(error->fault) : 0;
    json["error"] = error ? Json(error->what()) : Json();
    return json;
}

Json describe(const Cooked& result) {
    constexpr const char* statuses[] = {"baked", "up-to-date", "failed"};
    Json json = with_outcome({{"model", to_generic_utf8(result.model)},
                              {"output", to_generic_utf8(result.output)},
                              {"status", statuses[static_cast<int>(result.status)]}},
                             result.error);
    json["warnings"] = result.warnings;
    json["notes"] = result.notes;
    json["seconds"] = result.seconds;
    json["device"] = result.device.empty() ? Json() : Json(result.device);
    json["inputs"] = Json::array();
    for (const std::filesystem::path& input : result.inputs)
        json["inputs"].push_back(to_generic_utf8(input));
    json["bytes_on_disk"] = result.bytes_on_disk;
    json["manifest"] = result.error ? Json() : Json::parse(format_manifest(result.manifest));
    return json;
}

} // namespace

std::string format_report(const std::vector<Cooked>& results, const std::optional<Error>& error) {
    Json json = with_outcome({{"format", "wingbeat-report"}, {"version", 1}, {"program", program_version}}, error);
    json["assets"] = Json::array();
    for (const Cooked& result : results)
        json["assets"].push_back(describe(result));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace wingbeat
