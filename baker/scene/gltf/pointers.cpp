#include "baker/scene/gltf/pointers.h"

#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace wingbeat::gltf {
namespace {

/// Where a pointer goes on after `/LIST/INDEX/`.
std::optional<std::pair<std::size_t, std::string>> within(std::string_view pointer, std::string_view list) {
    if (!pointer.starts_with(list))
        return std::nullopt;
    std::size_t index = 0;
    const char* const end = pointer.data() + pointer.size();
    const auto [next, problem] = std::from_chars(pointer.data() + list.size(), end, index);
    if (problem != std::errc() || next == end)
        return std::nullopt;
    return std::pair(index, std::string(next + 1, end));
}

/// A mesh's weights are those of every node that has none of its own.
nlohmann::json targets_of(const nlohmann::json& nodes, const std::string& pointer) {
    nlohmann::json targets = nlohmann::json::array();
    if (const auto in_node = within(pointer, "/nodes/")) {
        targets.push_back({{"node", in_node->first}, {"path", in_node->second}});
    } else if (const auto in_mesh = within(pointer, "/meshes/"); in_mesh && in_mesh->second.starts_with("weights")) {
        for (std::size_t node = 0; node < nodes.size(); ++node)
            if (nodes.at(node).value("mesh", nlohmann::json()) == in_mesh->first && !nodes.at(node).contains("weights"))
                targets.push_back({{"node", node}, {"path", in_mesh->second}});
    } else {
        targets.push_back({{"node", 0}, {"path", other_path}});
    }
    return targets;
}

} // namespace

std::string resolve_pointers(std::string_view json) {
    try {
        nlohmann::json document = nlohmann::json::parse(json);
        if (!document.contains("animations") || !document.contains("nodes"))
            return std::string(json);
        const nlohmann::json::json_pointer place("/target/extensions/KHR_animation_pointer/pointer");
        for (nlohmann::json& animation : document["animations"]) {
            nlohmann::json channels = nlohmann::json::array();
            for (const nlohmann::json& channel : animation.at("channels"))
                if (channel.contains(place))
                    for (const nlohmann::json& target : targets_of(document["nodes"], channel.at(place)))
                        channels.push_back({{"sampler", channel.at("sampler")}, {"target", target}});
                else
                    channels.push_back(channel);
            animation["channels"] = std::move(channels);
        }
        return document.dump();
    } catch (const nlohmann::json::exception& problem) {
        fail_damaged(valid_utf8(std::string_view(problem.what()).substr(0, 200)));
    }
}

} // namespace wingbeat::gltf
