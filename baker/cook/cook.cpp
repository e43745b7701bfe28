#include "baker/cook/cook.h"

#include "baker/bake/bake_wind.h"
#include "baker/bake/loop_error.h"
#include "baker/cook/freshness.h"
#include "baker/cook/version.h"
#include "baker/memo/cache_folder.h"
#include "baker/ribbon/ribbons.h"
#include "base/current_error.h"
#include "formats/bake_folder.h"
#include "formats/manifest.h"

#include <chrono>
#include <future>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

BakeResult bake_kind(gpu::Device& device, const Asset& asset, Scene scene, const BakeOptions& options,
                     const Progress& progress, const Spool& spool, Memo& memo) {
    if (asset.kind == Kind::ribbons)
        return bake_ribbons(device, std::move(scene), asset.ribbons, options, progress, spool);
    if (asset.kind == Kind::wind)
        return bake_wind(device, std::move(scene), options, progress, spool);
    return bake_scene(device, std::move(scene), options, progress, spool, &memo);
}

struct MemoFile {
    fs::path folder;
    Key name, tag;
};

/// A draft has its own, so that a first look does not cost the next real bake what the last one knew.
MemoFile memo_file_for(const Kitchen& kitchen, const Asset& asset) {
    std::error_code ignored;
    return {kitchen.device_options.cache_folder,
            key_of(to_utf8(fs::weakly_canonical(asset.output / manifest_file, ignored)), asset.options.draft),
            key_of(std::string(program_version), kitchen.device->identity)};
}

Inputs bake_asset(Kitchen& kitchen, const Asset& asset, Cooked& result) {
    const bool bodiless = asset.kind == Kind::ribbons && asset.model.empty();
    if (!bodiless)
        kitchen.before_import(asset);
    // Loading a driver takes as long as reading a small model.
    std::future<std::unique_ptr<gpu::Device>> opening;
    if (!kitchen.device)
        opening = std::async(std::launch::async, [&] { return std::make_unique<gpu::Device>(kitchen.device_options); });
    const fs::file_time_type start = fs::file_time_type::clock::now();
    BakeOptions options = asset.options;
    Scene scene = bodiless ? Scene() : load_scene(asset.model, asset.motion, options.clips, kitchen.guard);
    // Like a named clip, a range is baked even if nothing moves in it.
    if (!asset.motion.ranges.empty() && options.clips.empty())
        for (std::size_t clip = 0; clip < scene.clips.size(); ++clip)
            options.clips.push_back(std::to_string(clip));
    Inputs inputs = hash_inputs(asset, scene.sources);
    // A file saved between being read and being hashed must not pass for the one that was baked.
    for (const fs::path& file : inputs.files) {
        std::error_code problem;
        if (const auto saved = fs::last_write_time(file, problem);
            saved > start && saved < fs::file_time_type::clock::now())
            inputs.stamp.digest.clear();
    }

    check_output_folder(asset.output);
    if (opening.valid())
        kitchen.device = opening.get();
    inputs.stamp.device = kitchen.device->identity;
    const MemoFile memo_file = memo_file_for(kitchen, asset);
    // With no bake to replace, a bake starts afresh, so that removing its folder is a clean build.
    Memo memo = kitchen.force || !read_stamp(asset.output)
                    ? Memo()
                    : read_memo(read_cached(memo_file.folder, memo_file.name, memo_file.tag));
    BakeWriter writer(asset.output);
    result.notes = describe_loop_fades(*kitchen.device, scene, options);
    BakeResult baked = bake_kind(
        *kitchen.device, asset, std::move(scene), options, kitchen.progress,
        [&](DataTexture& texture) { writer.spool(texture); }, memo);
    baked.bake.attachments.push_back({.file = stamp_file});
    result.bytes_on_disk = writer.commit(
        baked.bake, [&](double fraction) { kitchen.progress("Writing", fraction); },
        [&](const fs::path& staging) { write_stamp(staging, inputs.stamp, bake_files(baked.bake)); });
    if (!memo.used.empty())
        write_cached(memo_file.folder, memo_file.name, memo_file.tag, write_memo(std::move(memo)));
    result.manifest = parse_manifest(as_bytes(format_manifest(baked.bake)));
    result.warnings = std::move(baked.warnings);
    std::ranges::move(baked.notes, std::back_inserter(result.notes));
    result.device = kitchen.device->name;
    return inputs;
}

/// Empty on a machine that could not bake, which keeps what another made.
std::string identity_of(Kitchen& kitchen) {
    try {
        if (!kitchen.device_identity)
            kitchen.device_identity = gpu::chosen_adapter(kitchen.device_options.choice).identity;
    } catch (const Error&) {
        kitchen.device_identity = "";
    }
    return *kitchen.device_identity;
}

void keep_bake(const fs::path& folder, Cooked& result) {
    result.manifest = read_manifest(folder);
    std::error_code problem;
    for (const std::string& file : bake_files(result.manifest))
        if (const std::uintmax_t size = fs::file_size(folder / from_utf8(file), problem); !problem)
            result.bytes_on_disk += size;
    // Build tools go by time. If the folder is read-only, they only ask again.
    fs::last_write_time(folder / manifest_file, fs::file_time_type::clock::now(), problem);
}

} // namespace

Cooked cook(Kitchen& kitchen, const Asset& asset) {
    const auto start = std::chrono::steady_clock::now();
    Cooked result{.model = asset.model, .output = asset.output};
    try {
        kitchen.progress("Reading", 0);
        std::optional<Inputs> kept =
            kitchen.force ? std::nullopt : inputs_if_up_to_date(asset, [&] { return identity_of(kitchen); });
        if (kept)
            keep_bake(asset.output, result);
        Inputs inputs = kept ? *kept : bake_asset(kitchen, asset, result);
        result.status = kept ? CookStatus::up_to_date : CookStatus::baked;
        result.inputs = std::move(inputs.files);
        result.watched = std::move(inputs.folders);
    } catch (const std::exception&) {
        result.error = current_error();
    }
    // It may be lost, and the next asset deserves a new one.
    if (result.error && result.error->fault == Fault::device)
        kitchen.device.reset();
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::vector<Cooked> cook_all(Kitchen& kitchen, const std::vector<Asset>& assets,
                             const std::function<void(const Cooked&)>& on_cooked) {
    std::vector<Cooked> results;
    std::optional<Error> interruption;
    for (const Asset& asset : assets) {
        if (interruption) {
            results.push_back({.model = asset.model, .output = asset.output, .error = interruption});
            continue;
        }
        const Cooked& result = results.emplace_back(cook(kitchen, asset));
        if (result.error && result.error->fault == Fault::interrupted)
            interruption = result.error;
        else
            on_cooked(result);
    }
    return results;
}

std::optional<Error> overall_error(const std::vector<Cooked>& results) {
    std::optional<Error> worst;
    std::size_t failures = 0;
    for (const Cooked& result : results)
        if (result.error) {
            ++failures;
            if (!worst || result.error->fault > worst->fault)
                worst = result.error;
        }
    if (worst && results.size() > 1 && worst->fault != Fault::interrupted)
        return Error(worst->fault, fmt::format("{} of {} assets failed.", failures, results.size()));
    return worst;
}

} // namespace wingbeat
