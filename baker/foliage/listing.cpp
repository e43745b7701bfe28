#include "baker/foliage/listing.h"

#include "baker/foliage/patches.h"
#include "base/shallow_json.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <map>

namespace wingbeat {
namespace {

using nlohmann::json;

constexpr std::array levels = {"trunk", "branch", "twig", "leaf", "rigid", "still"};
constexpr std::size_t rigid_level = 4, still_level = 5;

glm::vec3 vector_of(const json& list) {
    const auto [x, y, z] = list.get<std::array<float, 3>>();
    if (list.size() != 3 || !std::isfinite(x * x + y * y + z * z))
        fail(Fault::input, "{} is not three numbers of a sane size", list.dump());
    return {x, y, z};
}

struct Reader {
    std::size_t vertices;
    std::map<int, const json*> entries;
    std::map<int, int> places; ///< In the plant, by id. -1 for a still one.
    Listing listing{
        {.element_of = std::vector<std::uint32_t>(vertices), .still = std::vector(vertices, true)},
    };

    void claim_vertices(const json& entry) {
        for (const auto& [first, last] : entry.value("vertices", std::vector<std::pair<int, int>>())) {
            if (first < 0 || last < first || static_cast<std::size_t>(last) >= vertices)
                fail(Fault::input, "the model has no vertices {} to {}", first, last);
            for (int vertex = first; vertex <= last; ++vertex) {
                if (!listing.plant.still[vertex])
                    fail(Fault::input, "vertex {} is in another element too", vertex);
                listing.plant.element_of[vertex] = static_cast<std::uint32_t>(listing.plant.elements.size());
                listing.plant.still[vertex] = false;
            }
        }
    }

    /// Its parent has been added.
    int add(const json& entry) {
        const std::string word = entry.at("level");
        const auto level = static_cast<std::size_t>(std::ranges::find(levels, word) - levels.begin());
        if (level == levels.size())
            fail(Fault::input, "its level is '{}', and not one of {}", word, fmt::join(levels, ", "));
        const int parent = entry.at("parent") < 0 ? -1 : places.at(entry.at("parent"));
        if (level == still_level || (level == rigid_level && parent < 0))
            return -1;
        const glm::vec3 axis = vector_of(entry.at("axis"));
        if (glm::length(axis) < 1e-6F)
            fail(Fault::input, "its axis has no length");
        claim_vertices(entry);
        listing.plant.elements.push_back({.pivot = vector_of(entry.at("pivot")),
                                          .axis = glm::normalize(axis),
                                          .length = std::clamp(entry.at("length").get<float>(), 0.0F, 1e9F),
                                          .parent = parent,
                                          .depth = parent < 0 ? 0 : listing.plant.elements[parent].depth + 1,
                                          .level = level == 3 ? PlantLevel::leaf : PlantLevel::branch});
        listing.rigid.push_back(level == rigid_level);
        return static_cast<int>(listing.rigid.size() - 1);
    }

    void add_with_ancestors(int id) {
        std::vector<int> line;
        try {
            for (int next = id; next >= 0 && !places.contains(next); next = entries[id]->at("parent")) {
                if (!entries.contains(next))
                    fail(Fault::input, "its parent, {}, is not listed", next);
                if (line.size() > entries.size())
                    fail(Fault::input, "it is its own ancestor");
                line.push_back(id = next);
            }
            for (; !line.empty(); line.pop_back()) {
                id = line.back();
                const int place = add(*entries[id]);
                places[id] = place;
            }
        } catch (const std::exception& problem) {
            fail(Fault::input, "in element {}, {}", id, problem.what());
        }
    }
};

} // namespace

std::string list_hierarchy(const Plant& plant) {
    std::vector<std::vector<std::array<std::size_t, 2>>> runs(plant.elements.size());
    for (std::size_t vertex = 0; vertex < plant.still.size(); ++vertex) {
        if (plant.still[vertex])
            continue;
        auto& own = runs[plant.element_of[vertex]];
        if (own.empty() || own.back()[1] + 1 != vertex)
            own.push_back({vertex, vertex});
        own.back()[1] = vertex;
    }
    const auto listed = [](glm::vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); };
    std::vector<std::string> lines;
    lines.reserve(plant.elements.size());
    for (const Element& element : plant.elements)
        lines.push_back(fmt::format(
            R"({{"id": {}, "parent": {}, "depth": {}, "level": "{}", "pivot": {}, "axis": {}, "length": {}, "vertices": {}}})",
            lines.size(), element.parent, element.depth, levels[static_cast<std::size_t>(element.level)],
            listed(element.pivot), listed(element.axis), element.length, json(runs[lines.size()]).dump()));
    return fmt::format(
        "{{\"format\": \"wingbeat-hierarchy\", \"version\": 1, \"vertices\": {}, \"elements\": [\n{}\n]}}\n",
        plant.still.size(), fmt::join(lines, ",\n"));
}

Listing read_hierarchy(const std::filesystem::path& file, std::size_t vertices) {
    const Bytes text = read_file(file);
    try {
        const json root = parse_shallow_json<json>(text);
        if (root.at("format") != "wingbeat-hierarchy" || root.at("version") != 1)
            fail(Fault::input, "it is not a wingbeat-hierarchy of version 1");
        if (!root.contains("vertices"))
            fail(Fault::input, "it does not list the elements' vertices");
        if (root["vertices"] != vertices)
            fail(Fault::input, "it is for {} vertices, and the model has {}", root["vertices"].dump(), vertices);
        check_element_count(root.at("elements").size());
        Reader reader{vertices};
        for (const json& entry : root["elements"])
            if (const int id = entry.at("id"); id < 0 || !reader.entries.emplace(id, &entry).second)
                fail(Fault::input, "the id {} is below 0, or is used twice", id);
        for (const auto& [id, entry] : reader.entries)
            reader.add_with_ancestors(id);
        return std::move(reader.listing);
    } catch (const std::exception& problem) {
        fail(Fault::input,
             "--hierarchy: '{}' cannot be used: {}. Correct it, or bake without it and edit a copy of the new "
             "hierarchy.json.",
             to_utf8(file), problem.what());
    }
}

void fit_masks(const WeldedModel& model, const Plant& found, Plant& listed) {
    const auto position = [&](std::size_t vertex) { return model.points[model.point_of[vertex]]; };
    std::vector<std::vector<std::uint32_t>> members(listed.elements.size());
    for (std::uint32_t vertex = 0; vertex < listed.still.size(); ++vertex) {
        listed.still[vertex] = listed.still[vertex] || found.still[vertex];
        if (!listed.still[vertex])
            members[listed.element_of[vertex]].push_back(vertex);
    }
    listed.masks.assign(listed.still.size(), 0);
    for (std::size_t index = 0; index < members.size(); ++index) {
        Element& element = listed.elements[index];
        const auto distance = [&](std::uint32_t vertex) { return glm::distance(position(vertex), element.pivot); };
        const auto is_at = [&](const Element& a, const Element& b) {
            return glm::distance(a.pivot, b.pivot) < 1e-4F * model.scale();
        };
        const std::vector<std::uint32_t>& own = members[index];
        const Element* was = own.empty() ? nullptr : &found.elements[found.element_of[own[0]]];
        const bool same = was && is_at(*was, element) && std::ranges::all_of(own, [&](std::uint32_t vertex) {
                              return found.element_of[vertex] == found.element_of[own[0]];
                          });
        const float farthest = own.empty() ? 0 : distance(std::ranges::max(own, {}, distance));
        for (const std::uint32_t vertex : own)
            listed.masks[vertex] = same ? found.masks[vertex] : distance(vertex) / std::max(farthest, 1e-20F);
        element.solid = was && was->solid && element.level == PlantLevel::leaf;
        element.doubtful = same && was->doubtful;
        if (element.parent < 0)
            continue;
        if (same && was->parent >= 0 && is_at(found.elements[was->parent], listed.elements[element.parent]))
            element.parent_mask = was->parent_mask;
        else if (!members[element.parent].empty())
            element.parent_mask = listed.masks[std::ranges::min(members[element.parent], {}, distance)];
    }
}

} // namespace wingbeat
