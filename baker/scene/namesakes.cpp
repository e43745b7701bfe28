#include "baker/scene/namesakes.h"

#include "baker/scene/problems.h"

#include <map>

namespace wingbeat {
namespace {

std::string_view bare_name(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

/// Maya calls a slider "deformer.shape", and the deformer's name is no more stable than a namespace.
std::string_view bare_shape_name(std::string_view name) {
    // A short tail, as in Blink.L or Key.001, is part of the name.
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos && name.size() - dot > 4)
        name.remove_prefix(dot + 1);
    return bare_name(name);
}

std::string some_of(const std::set<std::string>& names) {
    constexpr std::size_t most = 8;
    std::string text;
    std::size_t count = 0;
    for (const std::string& name : names)
        if (count++ < most)
            text += fmt::format("{}'{}'", text.empty() ? "" : ", ", name);
    return count > most ? fmt::format("{} and {} more", text, count - most) : text;
}

} // namespace

std::vector<int> match_names(std::span<const Node> own, std::span<const Node> theirs) {
    std::map<std::string_view, std::vector<int>> named;
    for (std::size_t i = 0; i < theirs.size(); ++i)
        named[bare_name(theirs[i].name)].push_back(static_cast<int>(i));
    std::vector<int> matches;
    std::vector<bool> used(theirs.size());
    for (const Node& node : own) {
        const auto likeness = [&](int other) {
            const bool same_parent = theirs[other].parent == (node.parent < 0 ? -1 : matches[node.parent]);
            return std::tuple(theirs[other].name == node.name, same_parent, !used[other]);
        };
        const std::vector<int>& candidates = named[bare_name(node.name)];
        const auto best = std::max_element(candidates.begin(), candidates.end(),
                                           [&](int a, int b) { return likeness(a) < likeness(b); });
        matches.push_back(best == candidates.end() ? -1 : *best);
        if (best != candidates.end())
            used[*best] = true;
    }
    return matches;
}

std::vector<int> match_shapes(std::span<const NamedShape> own, std::span<const NamedShape> theirs,
                              std::span<const int> node_namesakes) {
    std::map<std::string_view, std::vector<int>> named;
    std::map<std::pair<int, int>, int> placed;
    for (int i = 0; i < static_cast<int>(theirs.size()); ++i) {
        named[bare_shape_name(theirs[i].name)].push_back(i);
        placed[{theirs[i].node, theirs[i].place}] = i;
    }
    std::vector<int> matches;
    std::vector<bool> used(theirs.size());
    for (const NamedShape& shape : own) {
        const int node = shape.node < 0 ? -1 : node_namesakes[shape.node];
        const auto likeness = [&](int other) {
            return std::tuple(node >= 0 && theirs[other].node == node, theirs[other].name == shape.name, !used[other]);
        };
        const std::vector<int>& candidates = named[bare_shape_name(shape.name)];
        const auto in_place = placed.find({node, shape.place});
        int match = -1;
        if (node >= 0 && in_place != placed.end() && (shape.name.empty() || theirs[in_place->second].name.empty()))
            match = in_place->second;
        else if (!shape.name.empty() && !candidates.empty())
            match = std::ranges::max(candidates, {}, likeness);
        matches.push_back(match);
        if (match >= 0)
            used[match] = true;
    }
    return matches;
}

std::vector<bool> leaders_among(std::span<const Node> theirs, std::span<const int> namesakes) {
    std::vector<bool> leads(theirs.size());
    for (int node : namesakes)
        for (; node >= 0 && !leads[node]; node = theirs[node].parent)
            leads[node] = true;
    return leads;
}

void report_unmatched(Scene& scene, const std::set<std::string>& unmatched, bool any_matched, std::string_view label) {
    if (!any_matched) {
        std::set<std::string> known;
        for (const Joint& joint : scene.joints)
            known.insert(scene.nodes[joint.node].name);
        fail(Fault::input,
             "none of the bones that it moves is in the model. It moves {}; the model has {}. Export both from the "
             "same skeleton.",
             some_of(unmatched), some_of(known));
    }
    if (!unmatched.empty())
        warn(scene, "'{}' moves bones or shapes that the model lacks: {}. Their motion is left out.", label,
             some_of(unmatched));
}

} // namespace wingbeat
