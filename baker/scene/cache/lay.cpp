#include "baker/scene/cache/lay.h"

#include "baker/scene/added_nodes.h"
#include "baker/scene/cache/cache_files.h"
#include "baker/scene/cache/match.h"
#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"

#include <fmt/ranges.h>

#include <map>
#include <numeric>
#include <set>

namespace wingbeat {
namespace {

using Laying = std::pair<const CacheTarget*, CacheMatch>;

/// An OBJ numbers its points through the whole file. A cache may be of them all, or of one object's.
void count_from_own_start(CacheTarget& target) {
    const auto [first, last] = std::ranges::minmax(target.points);
    for (std::uint32_t& point : target.points)
        point -= first;
    target.point_count = last - first + 1;
}

std::vector<CacheTarget> list_targets(Scene& scene, bool is_obj, std::size_t cached_points) {
    // A mesh that an earlier cache took has that one's count.
    const bool as_one = is_obj && scene.meshes[0].cache < 0 && scene.meshes[0].point_count == cached_points;
    std::map<std::uint32_t, CacheTarget> by_node;
    for (Mesh& mesh : scene.meshes) {
        CacheTarget& target = by_node
                                  .try_emplace(as_one ? 0 : mesh.node,
                                               CacheTarget{.holder = {mesh.node}, .point_count = mesh.point_count})
                                  .first->second;
        if (const Joint& joint = scene.joints[mesh.influences[0].joint]; joint.node == mesh.node)
            target.holder = joint;
        target.meshes.push_back(&mesh);
        for (const std::uint32_t index : mesh.geometry.indices)
            target.indices.push_back(static_cast<std::uint32_t>(target.positions.size()) + index);
        target.positions.insert(target.positions.end(), mesh.geometry.positions.begin(), mesh.geometry.positions.end());
        target.points.insert(target.points.end(), mesh.points.begin(), mesh.points.end());
    }
    std::vector<CacheTarget> targets;
    targets.reserve(by_node.size());
    for (auto& [node, target] : by_node) {
        if (is_obj && !as_one && !target.points.empty())
            count_from_own_start(target);
        targets.push_back(std::move(target));
    }
    return targets;
}

[[noreturn]] void fail_to_match(const std::vector<CacheTarget>& targets, const PointCache& cache) {
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> counts;
    for (const CacheTarget& target : std::span(targets).first(std::min(targets.size(), most_listed))) {
        const Mesh& mesh = *target.meshes[0];
        const std::size_t count = target.points.empty() ? target.positions.size() : target.point_count;
        counts.push_back(
            fmt::format("'{}' has {}{}", mesh.name, count, count == cache.points ? ", in another order" : ""));
    }
    fail(Fault::input,
         "the cache has {} points, and fits no mesh: {}. Export both from the same mesh, with the same modifiers; FBX "
         "keeps the order of its points.",
         cache.points, fmt::join(counts, ", "));
}

/// One cache may hold several meshes side by side. Of those that would take the same points, the closest wins.
std::vector<Laying> choose_layings(std::vector<Laying> layings) {
    std::ranges::stable_sort(layings, {}, [](const Laying& laying) { return laying.second.misfit; });
    std::vector<Laying> chosen;
    std::set<std::uint32_t> taken;
    for (const Laying& laying : layings) {
        const auto& [target, match] = laying;
        if (std::ranges::none_of(match.points, [&](std::uint32_t point) { return taken.contains(point); })) {
            taken.insert(match.points.begin(), match.points.end());
            chosen.push_back(laying);
        } else if (match.misfit <= 2 * layings[0].second.misfit || match.is_exact()) {
            fail(Fault::input, "it fits both '{}' and '{}'. Name the cache's file after its mesh.",
                 layings[0].first->meshes[0]->name, target->meshes[0]->name);
        }
    }
    return chosen;
}

void attach_cache(Scene& scene, const CacheTarget& target, const CacheMatch& match, PointCache cache) {
    if (match.turned)
        warn(scene,
             "Cache '{}' seems to have other axes or units than mesh '{}', and is played as it is. Export the mesh at "
             "the cache's first frame, which shows how they line up.",
             cache.name, target.meshes[0]->name);
    if (match.to_mesh != glm::dmat4(1))
        cache.read = [read = cache.read, to_mesh = match.to_mesh](std::size_t sample,
                                                                  std::span<const std::uint32_t> points) {
            std::vector<glm::vec3> positions = read(sample, points);
            for (glm::vec3& position : positions)
                position = to_mesh * glm::dvec4(position, 1);
            return positions;
        };
    std::uint32_t node = target.holder.node;
    if (match.in_world)
        node = add_nodes(scene, {Node()},
                         [place = scene.rest.nodes[node]](Pose& pose, std::optional<std::size_t>, double) {
                             pose.nodes.push_back(place);
                         });
    const std::uint32_t joint = add_joint(scene, node, target.holder.bind);
    auto points = match.points.begin();
    for (Mesh* mesh : target.meshes) {
        const auto count = std::ssize(mesh->geometry.positions);
        mesh->points.assign(points, points + count);
        points += count;
        mesh->point_count = static_cast<std::uint32_t>(cache.points);
        mesh->cache = static_cast<int>(scene.caches.size());
        mesh->influences.assign(count, {joint, 1});
        std::iota(mesh->influence_starts.begin(), mesh->influence_starts.end(), 0);
        mesh->dual_quaternion_weights.clear();
        mesh->morphs.clear();
    }
    scene.caches.push_back(std::move(cache));
}

void lay_on_meshes(Scene& scene, bool is_obj, const std::filesystem::path& file) {
    const auto is_namesake = [&, stem = lower_case(to_utf8(file.stem()))](const CacheTarget& target) {
        return lower_case(target.meshes[0]->name) == stem || lower_case(scene.nodes[target.holder.node].name) == stem;
    };
    std::vector<std::string> channels;
    channels.reserve(scene.meshes.size());
    for (const Mesh& mesh : scene.meshes)
        channels.push_back(mesh.name + "Shape");
    const PointCache cache = open_cache(file, scene.frame_rate, channels, scene.sources);

    const std::vector<CacheTarget> targets = list_targets(scene, is_obj, cache.points);
    std::vector<Laying> layings;
    for (const CacheTarget& target : targets)
        if (auto match = match_cache(scene, target, cache))
            layings.emplace_back(&target, std::move(*match));
    if (layings.empty())
        fail_to_match(targets, cache);
    if (std::ranges::any_of(layings, [&](const Laying& laying) { return is_namesake(*laying.first); }))
        std::erase_if(layings, [&](const Laying& laying) { return !is_namesake(*laying.first); });
    for (const auto& [target, match] : choose_layings(std::move(layings)))
        attach_cache(scene, *target, match, cache);
}

} // namespace

void lay_cache(Scene& scene, const std::filesystem::path& model, const std::filesystem::path& file, double frame_rate) {
    constexpr double blender_default = 24;
    if (frame_rate > 0 || scene.frame_rate == 0)
        scene.frame_rate = frame_rate > 0 ? frame_rate : blender_default;
    try {
        lay_on_meshes(scene, lower_case(to_utf8(model.extension())) == ".obj", file);
    } catch (const Error& error) {
        fail(error.fault, "cannot lay '{}' on '{}': {}", to_utf8(file), to_utf8(model), error.what());
    }
}

} // namespace wingbeat
