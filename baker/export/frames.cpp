#include "baker/export/frames.h"

#include "baker/scene/text.h"
#include "base/file_names.h"
#include "base/units.h"

namespace wingbeat {
namespace {

constexpr double still_fps = 30;
constexpr double guide_share_of_diagonal = 0.001;

/// Leaves room, after the seam, for rounding to 32-bit floats.
constexpr double seam_share_of_limit = 0.99;

double seam_gap(const ExportSource& source, std::size_t clip) {
    const Frame first = source.play(clip, 0), last = source.play(clip, source.bake.clips[clip].frames);
    float gap = 0;
    for (std::size_t vertex = 0; vertex < first.positions.size(); ++vertex)
        gap = std::max(gap, glm::distance(first.positions[vertex], last.positions[vertex]));
    return gap;
}

} // namespace

std::size_t count_vertices(const Bake& bake) {
    std::size_t count = 0;
    for (const BakedMesh& mesh : bake.meshes)
        count += mesh.geometry.positions.size();
    return count;
}

ExportClip plan_export(const ExportSource& source, std::size_t clip, std::string_view layout,
                       std::vector<std::string>& warnings) {
    const BakedClip& baked = source.bake.clips[clip];
    ExportClip plan{.index = clip,
                    .name = baked.name,
                    .loop = baked.loop,
                    .fps = baked.duration > 0 ? baked.frames / static_cast<double>(baked.duration) : still_fps,
                    .frames = baked.frames + 1,
                    .error = baked.error.worst,
                    .limit = source.limits[clip],
                    .enforced = source.limits[clip] > 0};
    if (!plan.enforced)
        plan.limit = plan.error + guide_share_of_diagonal * baked.error.diagonal;

    if (baked.blend != FrameBlend::linear)
        warnings.push_back(fmt::format("{}: clip '{}' has stepped keys, but the layout's decoders blend frames, so "
                                       "each step becomes a slide over one frame, outside the error limit. Turn off "
                                       "blending in the material, or shorten the frames with --fps.",
                                       layout, baked.name));
    if (baked.loop) {
        // The first frame stands in for the last, which moves the end of the clip by the gap between them.
        const double gap = seam_gap(source, clip);
        if (plan.error + gap <= seam_share_of_limit * plan.limit) {
            plan.error += gap;
            --plan.frames;
        } else {
            warnings.push_back(fmt::format("{}: clip '{}' ends {} from where it starts, so its loop takes one more "
                                           "frame to get back. Make its last key match its first.",
                                           layout, baked.name, format_length(gap)));
        }
    }
    return plan;
}

void play_frames(const ExportSource& source, const ExportClip& clip, std::vector<Frame>& frames) {
    for (std::uint32_t frame = 0; frame < clip.frames; ++frame)
        frames.push_back(source.play(clip.index, frame));
}

std::string file_name_from(std::string_view text) {
    constexpr std::size_t longest = 64;
    std::string name = valid_utf8(text);
    std::size_t end = std::min(name.size(), longest);
    while (end < name.size() && (name[end] & 0xC0) == 0x80) // Inside a character.
        --end;
    name.resize(end);
    std::ranges::replace_if(name, std::not_fn(is_plain_byte), '_');
    if (name.starts_with('.'))
        name[0] = '_';
    if (is_device_name(name))
        name.insert(name.begin(), '_');
    return name.empty() ? "unnamed" : name;
}

Attachment text_attachment(const std::string& file, const std::string& text) {
    Attachment attachment{file, Bytes(text.begin(), text.end())};
    attachment.contents.push_back('\n');
    return attachment;
}

} // namespace wingbeat
