#include "baker/scene/separate_clips.h"

#include "baker/scene/fbx/animation.h"
#include "baker/scene/followers.h"
#include "baker/scene/namesakes.h"
#include "baker/scene/problems.h"
#include "baker/scene/skeleton_fit.h"
#include "baker/scene/visibility.h"

namespace wingbeat {
namespace {

/// What the glTF reader calls a node that has no name.
bool is_only_numbered(std::string_view name) {
    return name.starts_with("node_") && name.find_first_not_of("0123456789", 5) == std::string_view::npos;
}

/// A number is no name, and means the same node only in a file of the same nodes, or at the same place.
void forget_chance_matches(const Scene& own, const Scene& theirs, std::vector<int>& namesakes) {
    const auto is_alike = [](const Node& a, const Node& b) { return a.name == b.name && a.parent == b.parent; };
    if (std::ranges::equal(own.nodes, theirs.nodes, is_alike))
        return;
    for (std::size_t node = 0; node < namesakes.size(); ++node)
        if (namesakes[node] >= 0 && is_only_numbered(own.nodes[node].name) &&
            own.rest.nodes[node] != theirs.rest.nodes[namesakes[node]])
            namesakes[node] = -1;
}

/// Optimisers fold a mesh's offset and scale into the node that holds it, or out of it. So where the file does not move
/// such a node in its parent, the model's own place for it is the one to trust.
void release_still_holders(const Scene& own, const AnimationFile& motion, std::vector<int>& namesakes) {
    const std::vector<int> matched = namesakes;
    for (const Mesh& mesh : own.meshes) {
        const int namesake = matched[mesh.node], parent = own.nodes[mesh.node].parent;
        const int leader = parent < 0 ? -1 : matched[parent];
        int above = namesake;
        while (above >= 0 && above != leader && !motion.moved_nodes.contains(above))
            above = motion.scene.nodes[above].parent;
        if (above == leader)
            namesakes[mesh.node] = -1;
    }
}

void check_matches(Scene& scene, const AnimationFile& motion, std::span<const int> nodes, std::span<const int> shapes,
                   std::string_view label) {
    const Scene& theirs = motion.scene;
    const std::vector<bool> leads = leaders_among(theirs.nodes, nodes);
    std::set<std::string> unmatched;
    bool any_matched = false;
    const auto note = [&](bool is_matched, const std::string& name) {
        any_matched = any_matched || is_matched;
        if (!is_matched)
            unmatched.insert(name);
    };
    for (const std::uint32_t node : motion.moved_nodes)
        note(leads[node], theirs.nodes[node].name);
    for (const std::set<std::uint32_t>& moved : motion.moved_shapes)
        for (const std::uint32_t index : moved) {
            const NamedShape& shape = theirs.shapes[index];
            note(std::ranges::count(shapes, static_cast<int>(index)) > 0,
                 shape.name.empty() && shape.node >= 0
                     ? fmt::format("shape {} of {}", shape.place, theirs.nodes[shape.node].name)
                     : shape.name);
        }
    report_unmatched(scene, unmatched, any_matched, label);
}

/// Everything that turns a pose of theirs into one of the model.
struct Transfer {
    glm::dmat4 world;
    std::vector<Follower> followers;
    std::vector<int> shapes; ///< Theirs for each of the model's, or -1 if the clip leaves it at rest.
    std::vector<float> rest_weights;
    std::shared_ptr<const fbx::Rig> fbx_rig;
};

Pose transfer_pose(const Transfer& transfer, Pose theirs) {
    for (glm::dmat4& node : theirs.nodes)
        node = transfer.world * node;
    Pose pose{follow(transfer.followers, theirs.nodes), transfer.rest_weights};
    for (std::size_t shape = 0; shape < transfer.shapes.size(); ++shape) {
        if (transfer.shapes[shape] < 0)
            continue;
        const float fraction = theirs.morph_weights[transfer.shapes[shape]];
        if (transfer.fbx_rig)
            fbx::set_morph_weights(transfer.fbx_rig->sliders[shape], 100.0 * fraction, pose.morph_weights);
        else
            pose.morph_weights[shape] = fraction;
    }
    return pose;
}

} // namespace

void add_separate_clips(Scene& scene, const AnimationFile& motion, std::string_view label) {
    const Scene& theirs = motion.scene;
    const auto is_empty = [](const std::set<std::uint32_t>& moved) { return moved.empty(); };
    if (motion.moved_nodes.empty() && std::ranges::all_of(motion.moved_shapes, is_empty))
        fail_without_animation();
    std::vector<int> namesakes = match_names(scene.nodes, theirs.nodes);
    forget_chance_matches(scene, theirs, namesakes);
    const std::vector<int> shapes = match_shapes(scene.shapes, theirs.shapes, namesakes);
    check_matches(scene, motion, namesakes, shapes, label);
    const std::vector<int> named_alike = namesakes;
    release_still_holders(scene, motion, namesakes);

    const SkeletonFit fit = fit_skeleton(scene, theirs, namesakes, motion.is_fbx != (scene.fbx_rig != nullptr));
    if (!fit.is_same_skeleton)
        warn(scene,
             "The bones of '{}' lie otherwise than the model's, so its clips may twist the mesh. Export both from the "
             "same skeleton, with the same settings.",
             label);
    Transfer transfer{.world = fit.world, .rest_weights = scene.rest.morph_weights, .fbx_rig = scene.fbx_rig};
    for (std::size_t node = 0; node < namesakes.size(); ++node)
        transfer.followers.push_back(namesakes[node] < 0
                                         ? follower_of_parent(scene, node)
                                         : Follower{.namesake = namesakes[node], .offset = fit.locals[node]});
    for (std::size_t index = 0; index < theirs.clips.size(); ++index) {
        transfer.shapes = shapes;
        std::ranges::replace_if(
            transfer.shapes, [&](int shape) { return !motion.moved_shapes[index].contains(shape); }, -1);
        Clip& clip = scene.clips.emplace_back(theirs.clips[index]);
        transfer_hidden_spans(clip, scene.nodes, named_alike);
        clip.pose_at = [shared = std::make_shared<const Transfer>(transfer), their_pose = clip.pose_at](double time) {
            return transfer_pose(*shared, their_pose(time));
        };
    }
    for (const std::string& warning : theirs.warnings)
        warn(scene, "In '{}': {}", label, warning);
}

} // namespace wingbeat
