#include "baker/cli/values.h"

#include "base/error.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace wingbeat::cli {

glm::vec3 parse_point(std::string_view text) {
    const std::vector<std::string> parts = split_list(text);
    if (parts.size() != 3)
        fail(Fault::usage, "'{}' is not a point. Write it as X,Y,Z in metres, like 1,0.5,-2.", text);
    return {parse_number(parts[0], -1e9, 1e9), parse_number(parts[1], -1e9, 1e9), parse_number(parts[2], -1e9, 1e9)};
}

std::optional<glm::vec3> parse_colour(std::string_view text) {
    if (text == "none")
        return std::nullopt;
    const std::map<std::string_view, std::string_view> names = {
        {"black", "000"}, {"white", "fff"}, {"grey", "808080"}, {"gray", "808080"},
        {"red", "f00"},   {"green", "0f0"}, {"blue", "00f"}};
    const std::optional<glm::vec3> colour = hex_colour(names.contains(text) ? names.at(text) : text);
    if (!colour)
        fail(Fault::usage, "'{}' is not a colour. Give none, black, white, grey, or hex digits like 1e2a38.", text);
    return colour;
}

void require_extension(const std::filesystem::path& output, const std::vector<std::string>& extensions) {
    std::string extension = to_utf8(output.extension());
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    const auto found = std::find(extensions.begin(), extensions.end(), extension);
    // With no extension it may be a device, such as standard output.
    if (found == extensions.end() && !extension.empty())
        fail(Fault::usage, "cannot write '{}' in that format. End the name in {}.", to_utf8(output),
             fmt::join(extensions, " or "));
}

} // namespace wingbeat::cli
