#include "baker/view/live.h"

#include "baker/view/page.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"

#include <fmt/format.h>

#include <chrono>

namespace wingbeat {
namespace {

constexpr const char* version_script = "view-version.js"; ///< As in follow.js.

} // namespace

void write_live_page(const std::filesystem::path& folder) {
    const std::string version = fmt::to_string(std::chrono::system_clock::now().time_since_epoch().count());
    const NamedBake bake{folder_name(folder), convert_bake(read_bake(folder), Engine::gltf)};
    write_file(folder / usual_page, as_bytes(viewer_page({&bake, 1}, bake.name, version)));
    write_file(folder / version_script,
               as_bytes(fmt::format("dispatchEvent(new CustomEvent('baked', {{ detail: '{}' }}));\n", version)));
}

bool has_live_page(const std::filesystem::path& folder) {
    std::error_code missing;
    return std::filesystem::exists(folder / version_script, missing);
}

void end_live_page(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::remove(folder / version_script, ignored);
}

} // namespace wingbeat
