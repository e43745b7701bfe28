#pragma once

#include "baker/bake/bake.h"
#include "baker/cook/option_table.h"
#include "base/error.h"

#include <set>

namespace wingbeat {

/// What the assets of one run share.
struct Kitchen {
    gpu::DeviceOptions device_options;
    bool force = false; ///< Bakes even what is up to date.
    Progress progress = ignore_progress;
    std::function<void(const Asset&)> before_import = [](const Asset&) {}; ///< It may throw to refuse the asset.
    ImportGuard guard = [](const std::filesystem::path&, const std::function<void()>& read) { read(); };
    std::unique_ptr<gpu::Device> device;        ///< Made by the first asset that needs one.
    std::optional<std::string> device_identity; ///< Asked for by the first that may be up to date.
};

enum class CookStatus { baked, up_to_date, failed };

/// How one asset fared.
struct Cooked {
    std::filesystem::path model;
    std::filesystem::path output;
    CookStatus status = CookStatus::failed;
    std::optional<Error> error;
    std::vector<std::string> warnings, notes;
    std::vector<std::filesystem::path> inputs; ///< Every file read, unless it failed.
    std::set<std::filesystem::path> watched;   ///< Folders in which a missing input may turn up.
    Bake manifest;                             ///< Without geometry or texels.
    std::uintmax_t bytes_on_disk = 0;
    double seconds = 0;
    std::string device; ///< Empty unless it was baked.
};

/// Brings an asset's folder up to date, and leaves its manifest newer than its inputs. An Error ends up in the result.
Cooked cook(Kitchen& kitchen, const Asset& asset);

/// Cooks each asset, whatever became of the last, and tells `on_cooked`. After an interruption the rest fail untried.
std::vector<Cooked> cook_all(Kitchen& kitchen, const std::vector<Asset>& assets,
                             const std::function<void(const Cooked&)>& on_cooked);

/// What a run amounts to: nothing if all went well, else the fault with the highest exit code.
std::optional<Error> overall_error(const std::vector<Cooked>& results);

} // namespace wingbeat
