#include "baker/scene/assimp/obj_points.h"

#include "baker/scene/problems.h"
#include "base/pick.h"

#include <sstream>

namespace wingbeat::assimp {
namespace {

constexpr std::size_t points_per_green = 4096;

} // namespace

NumberedObj number_obj(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::istringstream lines(std::string(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)));
    NumberedObj obj;
    for (std::string line; std::getline(lines, line); obj.text += line + '\n') {
        std::istringstream words(line);
        std::string kind, x, y, z;
        if (!(words >> kind) || kind != "v" || !(words >> x >> y >> z))
            continue;
        const std::size_t point = obj.colours.size();
        line = fmt::format("v {} {} {} {} {} 0", x, y, z, point % points_per_green, point / points_per_green);
        glm::vec4 colour(1);
        const bool coloured = static_cast<bool>(words >> colour.r >> colour.g >> colour.b);
        obj.colours.push_back(coloured ? colour : glm::vec4(1));
        obj.has_colours = obj.has_colours || coloured;
    }
    return obj;
}

void recover_points(const NumberedObj& obj, Mesh& mesh) {
    std::vector<std::vector<glm::vec4>>& sets = mesh.geometry.colour_sets;
    if (sets.empty())
        return;
    for (const glm::dvec4 number : sets[0])
        mesh.points.push_back(checked_index(number.r + points_per_green * number.g, obj.colours.size(), "point"));
    mesh.point_count = static_cast<std::uint32_t>(obj.colours.size());
    sets.assign(obj.has_colours ? 1 : 0, pick(obj.colours, mesh.points));
}

} // namespace wingbeat::assimp
