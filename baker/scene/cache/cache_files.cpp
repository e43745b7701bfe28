#include "baker/scene/cache/cache_files.h"

#include "baker/scene/binary_file.h"
#include "baker/scene/cache/maya.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

namespace wingbeat {
namespace {

/// Samples that follow one another from `offset` on. They have no times yet.
StoredCache packed_samples(const BinaryFile& file, std::endian order, std::uint64_t offset, std::uint64_t points,
                           std::uint64_t samples) {
    if (points == 0 || offset > file.size || (file.size - offset) / (12 * points) < samples)
        file.fail_as_damaged(fmt::format("it should hold {} samples of {} points", samples, points));
    check_limit(samples, limits::samples, "samples in a cache");
    StoredCache cache{to_utf8(file.path), {file.path}, order, points};
    for (std::uint64_t sample = 0; sample < samples; ++sample)
        cache.samples.push_back({.offset = offset + 12 * points * sample});
    return cache;
}

StoredCache index_pc2(BinaryFile& file, double frame_rate) {
    StoredCache cache =
        packed_samples(file, std::endian::little, 32, file.number<std::uint32_t>(16), file.number<std::uint32_t>(28));
    const double first_frame = file.number<float>(20), step = file.number<float>(24);
    for (std::size_t sample = 0; sample < cache.samples.size(); ++sample)
        cache.samples[sample].time = (first_frame + step * static_cast<double>(sample)) / frame_rate;
    return cache;
}

StoredCache index_mdd(BinaryFile& file, double frame_rate) {
    constexpr std::endian order = std::endian::big;
    const std::uint64_t samples = file.number<std::uint32_t>(0, order);
    StoredCache cache = packed_samples(file, order, 8 + 4 * samples, file.number<std::uint32_t>(4, order), samples);
    const Bytes times = file.read(8, 4 * samples);
    // Players that go by frames ignore the times, so some writers leave them all zero.
    const bool timed = std::ranges::any_of(times, std::identity());
    for (std::size_t sample = 0; sample < samples; ++sample)
        cache.samples[sample].time =
            timed ? number_at<float>(&times[4 * sample], order) : static_cast<double>(sample) / frame_rate;
    return cache;
}

} // namespace

PointCache open_cache(const std::filesystem::path& file, double frame_rate, std::span<const std::string> channels,
                      Sources& sources) {
    BinaryFile opened(file);
    const auto note = [&](const std::filesystem::path& read) {
        sources.files.push_back(std::filesystem::absolute(read).lexically_proximate(sources.folder));
    };
    const std::string extension = lower_case(to_utf8(file.extension()));
    StoredCache cache;
    if (opened.starts_with("version https://git-lfs")) {
        fail(Fault::input, "'{}' is a Git LFS pointer, not the cache. Run 'git lfs pull'.", to_utf8(file));
    } else if (opened.starts_with("POINTCACHE2")) {
        cache = index_pc2(opened, frame_rate);
    } else if (extension == ".mdd") {
        cache = index_mdd(opened, frame_rate);
    } else if (extension == ".xml" || extension == ".mc" || extension == ".mcx") {
        const std::filesystem::path description =
            extension == ".xml" ? file : std::filesystem::path(file).replace_extension(".xml");
        cache = index_maya_cache(description, channels);
        note(description);
    } else if (extension == ".pc2") {
        opened.fail_as_damaged("it does not start with POINTCACHE2");
    } else {
        fail(Fault::input,
             "'{}' is no .pc2, .mdd or Maya cache. Export one of those, or bake an Alembic or USD file as the model.",
             to_utf8(file));
    }
    std::ranges::for_each(cache.files, note);
    return stream_cache(std::move(cache));
}

} // namespace wingbeat
