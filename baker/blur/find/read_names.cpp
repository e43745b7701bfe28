#include "baker/blur/find/names.h"
#include "baker/blur/find/piece.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// A name that covers more of the model than this names the creature, as "Goldwing" or "Redtail" might. A butterfly is
/// nearly all wing, but its shape leaves no doubt.
constexpr double widest_part = 0.9;

void add(Meaning& to, const Meaning& more) {
    to.wing |= more.wing;
    to.rotor |= more.rotor;
    to.other_part |= more.other_part;
}

/// What each node's name, and each mesh's and its material's, says of the surface that it covers.
struct Labels {
    std::vector<Meaning> nodes;
    std::vector<Meaning> meshes;
    std::vector<int> empty_wings; ///< Nodes named as wings that carry nothing.
};

Labels read_labels(const Scene& scene, const Figure& figure) {
    std::vector<double> nodes(scene.nodes.size()), meshes(scene.meshes.size()), materials(scene.materials.size());
    double total = 0;
    for (std::size_t triangle = 0; triangle < figure.areas.size(); ++triangle) {
        const std::uint32_t mesh = figure.sources[triangle].mesh;
        for (double* sum :
             {&nodes[figure.carriers[triangle]], &meshes[mesh], &materials[scene.meshes[mesh].material], &total})
            *sum += figure.areas[triangle];
    }
    const auto part_named = [&](const std::string& name, double area) {
        return area <= widest_part * total ? meaning_of(name) : Meaning();
    };
    Labels labels{.nodes = std::vector<Meaning>(nodes.size())};
    for (std::size_t node = nodes.size(); node-- > 0;) {
        labels.nodes[node] = part_named(scene.nodes[node].name, nodes[node]);
        if (nodes[node] == 0 && labels.nodes[node].wing)
            labels.empty_wings.push_back(static_cast<int>(node));
        if (scene.nodes[node].parent >= 0)
            nodes[scene.nodes[node].parent] += nodes[node];
    }
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const Mesh& mesh = scene.meshes[index];
        add(labels.meshes.emplace_back(part_named(mesh.name, meshes[index])),
            part_named(scene.materials[mesh.material].name, materials[mesh.material]));
    }
    return labels;
}

/// Rigs often keep the name on an empty control, and key the mesh alike. Lends such a name to the limbs beside it.
void lend_names(const Scene& scene, const Pieces& pieces, Labels& labels) {
    const auto turn = [&](int node, std::size_t pose) {
        const auto local = [&](const Pose& at) {
            return (inverse(frame_of(at, scene.nodes[node].parent)) * frame_of(at, node)).rotation;
        };
        return local(pieces.poses[pose]) * glm::conjugate(local(pieces.poses[0]));
    };
    for (const int control : labels.empty_wings)
        for (const Piece& piece : pieces.list) {
            if (piece.limb.root == world_node || piece.limb.parent != scene.nodes[control].parent)
                continue;
            double apart = 0, moved = 0;
            for (std::size_t pose = 1; pose < pieces.poses.size(); ++pose) {
                apart += 1 - std::abs(glm::dot(turn(control, pose), turn(piece.limb.root, pose)));
                moved += 1 - std::abs(turn(control, pose).w);
            }
            labels.nodes[piece.limb.root].wing |= apart < moved / 4; // They agree to half of the angle.
        }
}

/// A duck swims in one clip and flies in the next. A fish is in the water even when it is idle.
void read_setting(const Scene& scene, const Clip& clip, Traits& traits) {
    const auto flies = [](const auto& named) { return meaning_of(named.name).flight; };
    const auto swims = [](const auto& named) { return meaning_of(named.name).water; };
    const auto in_model = [&](auto says) {
        return std::ranges::any_of(scene.meshes, says) || std::ranges::any_of(scene.materials, says);
    };
    if (swims(clip))
        traits.in_water = 1;
    else if (std::ranges::none_of(scene.clips, flies) && (std::ranges::any_of(scene.clips, swims) || in_model(swims)))
        traits.in_water = 0.5F;
    else
        traits.in_flight = flies(clip) || in_model(flies);
}

} // namespace

void read_names(const Scene& scene, const Clip& clip, const Figure& figure, Pieces& pieces) {
    Labels labels = read_labels(scene, figure);
    lend_names(scene, pieces, labels);
    Traits setting;
    read_setting(scene, clip, setting);
    for (Piece& piece : pieces.list) {
        Traits& traits = piece.traits;
        traits.in_flight = setting.in_flight;
        traits.in_water = setting.in_water;
        for (const auto& [triangle, fraction] : piece.probes) {
            Meaning meaning = labels.meshes[figure.sources[triangle].mesh];
            for (auto node = static_cast<int>(figure.carriers[triangle]); node >= 0; node = scene.nodes[node].parent) {
                // A group called "Wings" names all in it, but a wing may grow from a bone called "Neck".
                Meaning label = labels.nodes[node];
                label.other_part &= piece.limb.root == world_node ? node == static_cast<int>(figure.carriers[triangle])
                                                                  : node >= piece.limb.root;
                add(meaning, label);
            }
            traits.named_wing += meaning.wing ? fraction : 0;
            traits.named_rotor += meaning.rotor ? fraction : 0;
            traits.named_other += meaning.other_part && !meaning.wing && !meaning.rotor ? fraction : 0;
        }
    }
}

} // namespace wingbeat
