#include "baker/scene/cache/maya.h"

#include "baker/scene/binary_file.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <pugixml.hpp>

#include <charconv>

namespace wingbeat {
namespace {

constexpr double maya_ticks_per_second = 6000;

/// Times are in ticks.
struct MayaChannel {
    std::string name;
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::int64_t step = 0; ///< 0 if its samples are irregular.
    std::int64_t frame = 0;

    double frame_of(std::int64_t tick) const { return static_cast<double>(tick) / static_cast<double>(frame); }
};

MayaChannel choose_channel(const BinaryFile& description, pugi::xml_node root, std::span<const std::string> wanted) {
    std::vector<MayaChannel> all;
    for (const pugi::xml_node channel : root.child("Channels")) {
        const std::string meaning = lower_case(channel.attribute("ChannelInterpretation").value());
        const bool regular = std::string_view(channel.attribute("SamplingType").value()) == "Regular";
        if (meaning == "positions" || meaning == "points")
            all.push_back({channel.attribute("ChannelName").value(), channel.attribute("StartTime").as_int(),
                           channel.attribute("EndTime").as_int(),
                           regular ? std::max(channel.attribute("SamplingRate").as_int(), 0) : 0,
                           std::max(root.child("cacheTimePerFrame").attribute("TimePerFrame").as_int(250), 1)});
    }
    if (const auto named = std::ranges::find_first_of(all, wanted, {}, &MayaChannel::name); named != all.end())
        return *named;
    if (all.size() != 1)
        fail(Fault::input,
             "cache '{}' has {} channels of positions, and none is named for the mesh. Cache one mesh to a file.",
             to_utf8(description.path), all.size());
    return all[0];
}

/// Adds the channel's samples in one file. It is an IFF whose groups are FOR4, or FOR8 if its sizes have 64 bits.
void index_chunks(const std::filesystem::path& path, const MayaChannel& channel, StoredCache& cache) {
    BinaryFile file(path);
    const bool wide = file.starts_with("FOR8");
    if (!wide && !file.starts_with("FOR4"))
        file.fail_as_damaged("it does not start as a Maya cache does");
    const std::uint64_t word = wide ? 8 : 4;
    std::int64_t tick = 0;
    bool is_ours = false;
    for (std::uint64_t at = 0; at < file.size;) {
        const Bytes header = file.read(at, 2 * word);
        const std::string_view tag = as_text(header).substr(0, 4);
        const std::uint64_t size = wide ? number_at<std::uint64_t>(&header[word], cache.order)
                                        : number_at<std::uint32_t>(&header[word], cache.order);
        at += 2 * word;
        if (tag.starts_with("FOR")) {
            at += 4; // Its type. Its chunks follow.
            continue;
        }
        file.require(at, size);
        if (tag == "STIM" || tag == "TIME") {
            tick = file.number<std::int32_t>(at, cache.order);
        } else if (tag == "CHNM") {
            is_ours = size == channel.name.size() + 1 && as_text(file.read(at, size - 1)) == channel.name;
        } else if ((tag == "FVCA" || tag == "DVCA") && is_ours && tick >= channel.start && tick <= channel.end) {
            const std::size_t points = size / (tag == "DVCA" ? 24 : 12);
            if (!cache.samples.empty() && points != cache.points)
                fail_on_topology(to_utf8(path), channel.frame_of(tick), 1);
            cache.points = points;
            cache.samples.push_back({static_cast<double>(tick) / maya_ticks_per_second,
                                     static_cast<std::uint32_t>(cache.files.size()), at, tag == "DVCA"});
        }
        at += (size + word - 1) / word * word;
    }
    cache.files.push_back(path);
}

/// NAMEFrame12.mc and NAMEFrame12Tick125.mc, in order. An earlier export may have left others among them.
std::vector<std::filesystem::path> frame_files(const std::filesystem::path& description, const MayaChannel& channel,
                                               const std::string& extension) {
    const std::string prefix = to_utf8(description.stem()) + "Frame";
    std::vector<std::pair<std::int64_t, std::filesystem::path>> found;
    for (const auto& entry : std::filesystem::directory_iterator(description.parent_path() / ".")) {
        const std::string name = to_utf8(entry.path().stem());
        if (!name.starts_with(prefix) || entry.path().extension() != extension)
            continue;
        const char* const end = name.data() + name.size();
        std::int32_t frame = 0, extra = 0;
        std::from_chars_result read = std::from_chars(name.data() + prefix.size(), end, frame);
        if (std::string_view(read.ptr, end).starts_with("Tick"))
            read = std::from_chars(read.ptr + 4, end, extra);
        const std::int64_t tick = frame * channel.frame + extra;
        if (read.ec == std::errc() && read.ptr == end && tick >= channel.start && tick <= channel.end &&
            (channel.step == 0 || (tick - channel.start) % channel.step == 0 || tick == channel.end))
            found.emplace_back(tick, description.parent_path() / entry.path().filename());
    }
    std::sort(found.begin(), found.end());
    std::vector<std::filesystem::path> files;
    files.reserve(found.size());
    for (const auto& [tick, file] : found)
        files.push_back(file);
    return files;
}

void require_every_sample(const StoredCache& cache, const MayaChannel& channel) {
    std::int64_t due = channel.start;
    for (const StoredSample& sample : cache.samples) {
        const std::int64_t tick = std::llround(sample.time * maya_ticks_per_second);
        // A step is rounded to whole ticks.
        if (channel.step > 0 && tick > due + channel.step / 2)
            break;
        due = tick + (channel.step > 0 ? channel.step : channel.frame);
    }
    if (due <= channel.end)
        fail(Fault::input,
             "cache '{}' lacks frame {:.6g}, of {:.6g} to {:.6g}. Copy all of its files, or export it again.",
             cache.name, channel.frame_of(due), channel.frame_of(channel.start), channel.frame_of(channel.end));
}

} // namespace

StoredCache index_maya_cache(const std::filesystem::path& description, std::span<const std::string> channels) {
    BinaryFile file(description);
    const Bytes text = file.read(0, std::min<std::uint64_t>(file.size, 64 << 20));
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed)
        file.fail_as_damaged(parsed.description());
    const pugi::xml_node root = document.child("Autodesk_Cache_File"), type = root.child("cacheType");
    const MayaChannel channel = choose_channel(file, root, channels);
    const std::string extension = std::string_view(type.attribute("Format").value()) == "mcx" ? ".mcx" : ".mc";

    StoredCache cache{.name = to_utf8(description), .order = std::endian::big};
    if (std::string_view(type.attribute("Type").value()) == "OneFilePerFrame")
        for (const std::filesystem::path& frame : frame_files(description, channel, extension))
            index_chunks(frame, channel, cache);
    else
        index_chunks(std::filesystem::path(description).replace_extension(extension), channel, cache);
    if (cache.files.size() == 1)
        cache.name = to_utf8(cache.files[0]);
    require_every_sample(cache, channel);
    return cache;
}

} // namespace wingbeat
