#include "baker/foliage/still.h"

#include "baker/foliage/greenery.h"
#include "baker/foliage/parts.h"
#include "base/error.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

float width_of(const Box& box) {
    return std::min(box.size().x, box.size().z);
}

bool is_over(glm::vec3 point, const Box& box, float margin) {
    const glm::vec3 outside = glm::abs(point - glm::clamp(point, box.min, box.max));
    return std::max(outside.x, outside.z) <= margin;
}

struct Guesser {
    const Scene& scene;
    const WeldedModel& model;
    const std::vector<Part> parts;
    const bool hanging;
    const float height = model.scale(), ground = model.box.min.y;
    const float area = area_where([](const Part&) { return true; });
    const float green_area = area_where([](const Part& part) { return part.green; });
    /// Whether the colours tell the plant from the rest.
    const bool coloured = green_area > 0.03F * area&& green_area < 0.995F * area;
    /// The name of a whole model's one mesh says nothing of its parts.
    const bool one_node =
        std::ranges::all_of(scene.meshes, [&](const Mesh& mesh) { return mesh.node == scene.meshes[0].node; });
    /// For each part, the height up to which it is still.
    std::vector<std::optional<float>> held = std::vector<std::optional<float>>(parts.size());

    template <typename Test>
    float area_where(Test test) const {
        float sum = 0;
        for (const Part& part : parts)
            sum += test(part) ? part.area : 0;
        return sum;
    }

    bool is_named(std::uint32_t index, bool (*names)(const std::string&)) const {
        const Mesh& mesh = scene.meshes[index];
        return names(scene.materials[mesh.material].name) ||
               (!one_node && (names(mesh.name) || names(scene.nodes[mesh.node].name)));
    }

    bool is_wood(const Part& part) const {
        return std::ranges::any_of(part.meshes, [&](std::uint32_t mesh) { return is_named(mesh, names_wood); });
    }

    /// "GroundIvy" is green, and "PlantPot" is not. A slender trunk may share the ground's "Dirt".
    bool is_named_base(const Part& part) const {
        const float tall = part.box.size().y;
        if (tall > 0.15F * height &&
            section_of(model.points, part.triangles, part.box.min.y + 0.4F * tall).width < 0.3F * tall)
            return false;
        return std::ranges::all_of(part.meshes, [&](std::uint32_t mesh) {
            return is_named(mesh, names_base) && !is_named(mesh, names_wood) &&
                   !(part.green && is_named(mesh, names_plant));
        });
    }

    /// Up to `top` it is a ring all round, and is not slender.
    bool is_stout(const Part& part, float top) const {
        std::vector<float> widths;
        for (const float share : {0.15F, 0.4F, 0.65F, 0.9F}) {
            const CrossSection cut = section_of(model.points, part.triangles, std::lerp(part.box.min.y, top, share));
            if (cut.length < 2.4F * cut.width)
                return false;
            widths.push_back(cut.width / std::max(top - part.box.min.y, 1e-20F));
        }
        std::ranges::sort(widths);
        return widths[0] > 0.15F && widths[1] > std::max(0.3F, 0.45F * widths[3]) && widths[3] > 0.42F;
    }

    /// A piece of a trunk: one of its own colour goes on from it, and is nearly as thick.
    bool goes_on(const Part& part) const {
        const float top = part.box.max.y,
                    own = section_of(model.points, part.triangles, top - 0.1F * part.box.size().y).width;
        return std::ranges::any_of(parts, [&](const Part& next) {
            if (next.green != part.green || next.box.min.y > top + 0.02F * height ||
                next.box.max.y < top + 0.4F * part.box.size().y)
                return false;
            const CrossSection cut = section_of(model.points, next.triangles, top + 0.15F * part.box.size().y);
            return cut.width > 0.6F * own && cut.length > 2.4F * cut.width && is_over(cut.box.centre(), part.box, 0);
        });
    }

    /// The highest level at which a stout part ends in a rim, or narrows at once to a stem.
    std::optional<float> rim_of(const Part& part) const {
        constexpr int steps = 100;
        const float step = height / steps;
        for (int level = 7 * steps / 10; level > 2; --level) {
            const float at = ground + step * static_cast<float>(level);
            if (at - step > part.box.max.y || at - step < part.box.min.y)
                continue;
            const CrossSection below = section_of(model.points, part.triangles, at - step);
            if (below.length < 2.4F * below.width || below.width < 0.08F * height)
                continue;
            const CrossSection above = section_of(model.points, part.triangles, at);
            const float widest = section_of(model.points, part.triangles, std::lerp(part.box.min.y, at, 0.6F)).width;
            if (above.length < 0.5F * below.length && below.width > 0.65F * widest && is_stout(part, at - step))
                return std::min(at, part.box.max.y);
        }
        return std::nullopt;
    }

    /// Up to what height a part that stands on something is a base.
    std::optional<float> base_top(const Part& part) const {
        const float top = part.box.max.y, tall = part.box.size().y;
        const bool low = top < ground + 0.85F * height;
        if (low && top < ground + 0.15F * height && tall < 0.2F * width_of(part.box) &&
            width_of(part.box) > 0.4F * height && part.area > 0.5F * part.box.size().x * part.box.size().z)
            return top;
        if ((coloured && part.green) || part.area < 1e-4F * area)
            return std::nullopt;
        const bool wood = is_wood(part);
        if (low && !wood && is_stout(part, top) && (coloured || tall < 0.12F * height) && !goes_on(part))
            return top;
        const std::optional<float> rim = wood || part.area < 0.01F * area ? std::nullopt : rim_of(part);
        return rim && !(rim == top && goes_on(part)) ? rim : std::nullopt;
    }

    /// A pot on legs, or on ropes: large and stout, with the greenery above it or trailing from it.
    bool is_raised_pot(const Part& part) const {
        if (!coloured || part.green || part.area < 0.08F * area || is_wood(part) || !is_stout(part, part.box.max.y))
            return false;
        const float above = area_where([&](const Part& leaf) { return leaf.green && leaf.box.min.y > part.box.min.y; });
        // The underside of a crown is as wide as its greenery, and a pot is wider than what grows out of it.
        const auto covers = [&](const Part& leaf) {
            const float rim = part.box.max.y - 0.01F * height;
            return leaf.green && section_of(model.points, leaf.triangles, rim).width > 0.9F * width_of(part.box);
        };
        return hanging || (above > 0.7F * green_area && rim_of(part) && std::ranges::none_of(parts, covers));
    }

    void hold(std::size_t index, std::optional<float> top, std::vector<std::size_t>& bases) {
        held[index] = top;
        if (top)
            bases.push_back(index);
    }

    void guess() {
        constexpr std::size_t most_bases = 256;
        std::vector<std::size_t> bases;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const Part& part = parts[index];
            const bool low = hanging || part.box.max.y < ground + 0.85F * height;
            if ((low && is_named_base(part)) || is_raised_pot(part))
                hold(index, part.box.max.y, bases);
            else if (part.box.min.y < ground + 0.04F * height && !hanging)
                hold(index, base_top(part), bases);
        }
        // Then the soil and pebbles in each, the legs under it, and a pot that stands on it.
        for (std::size_t next = 0; next < std::min(bases.size(), most_bases); ++next) {
            const Box box = parts[bases[next]].box;
            const float top = *held[bases[next]];
            for (std::size_t index = 0; index < parts.size(); ++index) {
                const Part& part = parts[index];
                if (held[index] || (coloured && part.green) || part.box.min.y > top + 0.02F * height ||
                    !is_over(part.box.centre(), box, 0.1F * width_of(box)))
                    continue;
                if (part.box.max.y < top + 0.03F * height || hanging)
                    held[index] = part.box.max.y;
                else
                    hold(index, base_top(part), bases);
            }
        }
    }
};

void hold_guessed(Guesser guesser, std::vector<bool>& still) {
    guesser.guess();
    for (std::size_t part = 0; part < guesser.parts.size(); ++part)
        if (const std::optional<float> top = guesser.held[part])
            for (const glm::uvec3 triangle : guesser.parts[part].triangles)
                for (const std::uint32_t point : {triangle.x, triangle.y, triangle.z})
                    still[point] = still[point] || guesser.model.points[point].y <= *top;
}

void hold_named(const Scene& scene, const WeldedModel& model, const std::string& name, std::vector<bool>& still) {
    std::set<std::string> known;
    std::size_t first = 0;
    for (const Mesh& mesh : scene.meshes) {
        const std::set names = {mesh.name, scene.nodes[mesh.node].name, scene.materials[mesh.material].name};
        known.insert(names.begin(), names.end());
        for (std::size_t vertex = 0; names.contains(name) && vertex < mesh.geometry.positions.size(); ++vertex)
            still[model.point_of[first + vertex]] = true;
        first += mesh.geometry.positions.size();
    }
    known.erase("");
    if (!known.contains(name))
        fail(Fault::usage, "--still: there is no mesh or material '{}'. There are: {}", name, fmt::join(known, ", "));
}

} // namespace

float still_height(const Box& model, const WindOptions& options) {
    const Height& below = options.still_below;
    return model.min.y + static_cast<float>(below.value) * (below.relative ? model.size().y : 1);
}

std::vector<bool> find_still(const Scene& scene, const WeldedModel& model, const std::vector<bool>& green,
                             const WindOptions& options) {
    std::vector<bool> still(model.points.size());
    const auto is_all_still = [&] {
        return std::ranges::all_of(model.triangles,
                                   [&](glm::uvec3 at) { return still[at.x] && still[at.y] && still[at.z]; });
    };
    if (options.guess_still) {
        // A pot may differ from its plant only in material, or be of several itself.
        for (const PartBorders borders : {PartBorders::colour_and_mesh, PartBorders::colour})
            hold_guessed({scene, model, cut_parts(model, green, borders), options.kind == PlantKind::hanging}, still);
        if (is_all_still())
            still.assign(still.size(), false);
    }
    for (const std::string& name : options.still)
        hold_named(scene, model, name, still);
    for (std::size_t point = 0; options.still_below.value > 0 && point < still.size(); ++point)
        still[point] = still[point] || model.points[point].y <= still_height(model.box, options);
    if (is_all_still())
        fail(Fault::usage, "--still and --still-below leave nothing to move. Hold less of the model still.");
    return still;
}

} // namespace wingbeat
