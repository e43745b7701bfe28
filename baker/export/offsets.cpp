#include "baker/export/offsets.h"

#include "base/error.h"
#include "base/units.h"

namespace wingbeat {
namespace {

/// The farthest that decoding leaves a vertex from its frame. A blend of two frames is no farther.
double rounding_error(const OffsetCode& code, const Frame& base, std::span<const Frame> frames,
                      ExrPrecision precision) {
    const glm::mat3 back = glm::inverse(code.axes);
    float worst = 0;
    for (const Frame& frame : frames)
        for (std::size_t vertex = 0; vertex < base.positions.size(); ++vertex) {
            glm::vec3 texel = code.encode(frame.positions[vertex] - base.positions[vertex]);
            for (int axis = 0; axis < 3; ++axis)
                texel[axis] = stored_in_exr(texel[axis], precision);
            if (glm::any(glm::isinf(texel)))
                return std::numeric_limits<double>::infinity();
            const glm::vec3 decoded = base.positions[vertex] + back * (code.origin + code.size * texel);
            worst = std::max(worst, glm::distance(decoded, frame.positions[vertex]));
        }
    return worst;
}

} // namespace

ExrPrecision choose_precision(const OffsetCode& code, const Frame& base, std::span<const ExportClip> clips,
                              std::span<const Frame> frames, std::string_view file,
                              std::vector<std::string>& warnings) {
    const auto errors_with = [&](ExrPrecision precision) {
        std::vector<double> errors;
        std::size_t first = 0;
        for (const ExportClip& clip : clips) {
            errors.push_back(clip.error + rounding_error(code, base, frames.subspan(first, clip.frames), precision));
            first += clip.frames;
        }
        return errors;
    };
    ExrPrecision precision = ExrPrecision::half;
    std::vector<double> errors = errors_with(precision);
    for (std::size_t i = 0; i < clips.size() && precision == ExrPrecision::half; ++i)
        if (errors[i] > clips[i].limit) {
            warnings.push_back(fmt::format(
                "{} holds 32-bit floats: import it as such. Cut to halves, clip '{}' {}.", file, clips[i].name,
                std::isinf(errors[i]) ? "overflows" : "errs by up to " + format_length(errors[i])));
            precision = ExrPrecision::full;
        }
    if (precision == ExrPrecision::full)
        errors = errors_with(precision);

    for (std::size_t i = 0; i < clips.size(); ++i)
        if (!clips[i].enforced)
            warnings.push_back(fmt::format("{} plays clip '{}' within {}, at its fixed frame rate.", file,
                                           clips[i].name, format_length(errors[i])));
        else if (errors[i] > clips[i].limit)
            fail(Fault::limit,
                 "{} would play clip '{}' up to {} from its source, over the limit of {}, even with 32-bit floats. "
                 "Raise --max-error, or keep the model nearer the origin.",
                 file, clips[i].name, format_length(errors[i]), format_length(clips[i].limit));
    return precision;
}

} // namespace wingbeat
