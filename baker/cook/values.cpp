#include "baker/cook/values.h"

#include "baker/scene/text.h"
#include "base/error.h"

#include <fmt/ranges.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

namespace wingbeat {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<double> to_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

} // namespace

double parse_number(std::string_view text, double least, double most) {
    const std::optional<double> value = to_number(text);
    if (!value)
        fail(Fault::usage, "'{}' is not a number. Write it like 0.25, with a point and no unit.", text);
    if (*value < least || *value > most)
        fail(Fault::usage, "{} is out of range. Give a number from {:g} to {:g}.", text, least, most);
    return *value;
}

int parse_count(std::string_view text, int least, int most) {
    const std::optional<double> value = to_number(text);
    if (!value || *value != std::floor(*value) || *value < least || *value > most)
        fail(Fault::usage, "'{}' will not do. Give a whole number from {} to {}.", text, least, most);
    return static_cast<int>(*value);
}

std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t comma = std::min(text.find(',', start), text.size());
        parts.emplace_back(trimmed(text.substr(start, comma - start)));
        start = comma + 1;
    }
    if (std::find(parts.begin(), parts.end(), "") != parts.end())
        fail(Fault::usage, "'{}' has an empty item. Separate the items with single commas.", text);
    return parts;
}

std::optional<glm::vec3> hex_colour(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    unsigned value = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 3 && digits.size() != 6) || std::from_chars(digits.data(), end, value, 16).ptr != end)
        return std::nullopt;
    const unsigned bits = digits.size() == 3 ? 4 : 8, most = (1U << bits) - 1;
    return glm::vec3(value >> 2 * bits, value >> bits & most, value & most) / static_cast<float>(most);
}

glm::vec3 parse_light(std::string_view text) {
    const std::optional<glm::vec3> colour = hex_colour(text);
    if (!colour)
        fail(Fault::usage, "'{}' is not a colour. Give hex digits in quotes, like \"#ffe8b8\".", text);
    return glm::convertSRGBToLinear(*colour);
}

Tolerance parse_tolerance(std::string_view text) {
    for (const auto& [unit, factor] :
         {std::pair<std::string_view, double>{"%", 0.01}, {"mm", 0.001}, {"cm", 0.01}, {"m", 1}})
        if (text.ends_with(unit))
            if (const auto value = to_number(text.substr(0, text.size() - unit.size())); value && *value > 0)
                return {*value * factor, unit == "%"};
    fail(Fault::usage, "'{}' is not a distance. Give a positive number with %, mm, cm or m, like 0.1% or 1mm.", text);
}

std::size_t parse_bytes(std::string_view text) {
    const std::string lower = lower_case(std::string(trimmed(text)));
    if (lower == "none")
        return 0;
    for (const auto& [unit, factor] : {std::pair<std::string_view, double>{"kib", 0x1p10},
                                       {"mib", 0x1p20},
                                       {"gib", 0x1p30},
                                       {"kb", 1e3},
                                       {"mb", 1e6},
                                       {"gb", 1e9},
                                       {"b", 1},
                                       {"", 1}})
        if (lower.ends_with(unit))
            if (const auto value = to_number(lower.substr(0, lower.size() - unit.size())))
                if (const double bytes = *value * factor;
                    bytes >= 1 && bytes <= 1e15 && (factor > 1 || bytes == std::floor(bytes)))
                    return static_cast<std::size_t>(std::llround(bytes));
    fail(Fault::usage,
         "'{}' is not a size. Give none, a whole number of bytes, or a number with kB, MB, GB, KiB, MiB or GiB.", text);
}

ClipRange parse_range(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::string_view ends = trimmed(text.substr(equals + 1));
    const std::size_t dash = ends.find('-', 1); // A timeline may start below frame 0.
    if (equals != std::string_view::npos && equals > 0 && dash != std::string_view::npos) {
        const bool in_seconds = ends.ends_with('s');
        const auto number = [&](std::string_view end) {
            return to_number(end.substr(0, end.size() - (in_seconds && end.ends_with('s') ? 1 : 0)));
        };
        const auto first = number(ends.substr(0, dash)), last = number(ends.substr(dash + 1));
        if (first && last)
            return {std::string(text.substr(0, equals)), *first, *last, in_seconds};
    }
    fail(Fault::usage, "'{}' is not a range. Write it like flap=10-34 in frames, or flap=0.5s-2s.", text);
}

std::size_t parse_word(std::string_view text, const std::vector<std::string>& words) {
    const auto found = std::find(words.begin(), words.end(), text == "color" ? "colour" : text);
    if (found == words.end())
        fail(Fault::usage, "'{}' is not known. Give one of: {}.", text, fmt::join(words, ", "));
    return found - words.begin();
}

} // namespace wingbeat
