#include "baker/sample/sample.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <glm/gtc/quaternion.hpp>

#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

struct RandomRig {
    Scene scene;
    std::vector<Pose> poses;
};

RandomRig random_rig(unsigned seed, std::uint32_t joints, int cells, std::size_t pose_count) {
    std::mt19937 random(seed);
    const auto number = [&] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); };
    const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
    RandomRig rig;
    for (std::uint32_t joint = 0; joint < joints; ++joint)
        rig.scene.joints[add_node(rig.scene, "bone")].bind = moved(vector());
    Mesh& mesh = add_mesh(rig.scene, 0, sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, cells, cells));
    mesh.influences.clear();
    mesh.morphs = {{.weight = 0}, {.weight = 1}};
    for (std::uint32_t vertex = 0; vertex < mesh.geometry.positions.size(); ++vertex) {
        const std::uint32_t count = 1 + random() % joints, first = random() % joints;
        for (std::uint32_t i = 0; i < count; ++i)
            mesh.influences.push_back(
                {(first + i) % joints, 2.0F * static_cast<float>(count - i) / static_cast<float>(count * (count + 1))});
        mesh.influence_starts[vertex + 1] = static_cast<std::uint32_t>(mesh.influences.size());
        for (MorphTarget& target : mesh.morphs)
            if (random() % 2) {
                target.vertices.push_back(vertex);
                target.positions.push_back(vector());
            }
    }
    rig.poses.resize(pose_count);
    for (Pose& pose : rig.poses) {
        for (std::uint32_t joint = 0; joint < joints; ++joint)
            pose.nodes.push_back(moved(vector()) * turned(0.5 * number(), glm::normalize(vector())) *
                                 glm::dmat4(glm::dmat3(1.2 + 0.3 * number())));
        pose.morph_weights = {number(), number()};
    }
    rig.scene.rest = rig.poses[0];
    return rig;
}

/// Morphing and skinning, the plain way.
std::vector<glm::vec3> oracle(const Scene& scene, const Pose& pose) {
    const Mesh& mesh = scene.meshes[0];
    std::vector<glm::vec3> positions = mesh.geometry.positions;
    for (const MorphTarget& target : mesh.morphs)
        for (std::size_t i = 0; i < target.vertices.size(); ++i)
            positions[target.vertices[i]] += pose.morph_weights[target.weight] * target.positions[i];
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        glm::dvec4 sum(0);
        for (std::uint32_t i = mesh.influence_starts[vertex]; i < mesh.influence_starts[vertex + 1]; ++i) {
            const Joint& joint = scene.joints[mesh.influences[i].joint];
            sum += double{mesh.influences[i].weight} *
                   (pose.nodes[joint.node] * (joint.bind * glm::dvec4(positions[vertex], 1)));
        }
        positions[vertex] = sum;
    }
    return positions;
}

HostSamples sample_all(gpu::Device& device, const Scene& scene, const std::vector<Pose>& poses) {
    return sample_to_host(
        {device, scene}, all_vertices(scene), poses.size(), [&](std::size_t i) { return poses[i]; },
        Channels::with_tangent_frames);
}

float worst_against_oracle(gpu::Device& device, const RandomRig& rig) {
    const HostSamples samples = sample_all(device, rig.scene, rig.poses);
    float worst = 0;
    for (std::size_t pose = 0; pose < rig.poses.size(); ++pose) {
        const std::vector<glm::vec3> expected = oracle(rig.scene, rig.poses[pose]);
        for (std::size_t vertex = 0; vertex < expected.size(); ++vertex)
            worst = std::max(worst, glm::distance(expected[vertex], samples.at(pose, vertex)));
    }
    return worst;
}

glm::mat3 axes_of(glm::vec4 frame) {
    return glm::mat3_cast(glm::quat(frame.w, frame.x, frame.y, frame.z));
}

} // namespace

TEST_CASE("the kernel morphs and skins as plain C++ does") {
    gpu::Device device(validated());
    for (unsigned seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        CHECK(worst_against_oracle(device, random_rig(seed, 2 * seed - 1, 9, 21)) < 1e-5F);
    }
}

TEST_CASE("thousands of weights on a vertex do not run into a driver's cap on loops") {
    gpu::Device device(validated());
    CHECK(worst_against_oracle(device, random_rig(7, 6000, 1, 17)) < 1e-3F);
}

TEST_CASE("small buffers split the work without changing a bit") {
    gpu::Device device(validated());
    const RandomRig rig = random_rig(8, 6, 20, 600);
    const HostSamples whole = sample_all(device, rig.scene, rig.poses);
    device.limits.buffer_bytes = 1 << 20;
    CHECK((sample_all(device, rig.scene, rig.poses).positions == whole.positions));
}

TEST_CASE("the tangent frame follows stretching and mirroring") {
    gpu::Device device(validated());
    Scene scene;
    add_mesh(scene, add_node(scene, "slope"), sheet({0, 0, 0}, {1, 0, -1}, {0, 1, 0}));
    const auto scaled = [](double x) { return Pose{{glm::dmat4(glm::dmat3(x, 0, 0, 0, 1, 0, 0, 0, 1))}}; };
    const HostSamples samples = sample_all(device, scene, {scaled(2), scaled(-1), scaled(0)});
    const glm::vec4 stretched = samples.tangent_frames[0], mirrored = samples.tangent_frames[samples.vertices];
    CHECK(glm::distance(axes_of(stretched)[2], glm::normalize(glm::vec3(1, 0, 2))) < 1e-3F);
    CHECK(glm::distance(axes_of(stretched)[0], glm::normalize(glm::vec3(2, 0, -1))) < 1e-3F);
    CHECK(stretched.w < 0);
    CHECK(glm::distance(axes_of(mirrored)[2], glm::normalize(glm::vec3(-1, 0, 1))) < 1e-3F);
    CHECK(mirrored.w > 0);
    CHECK(glm::length(samples.tangent_frames[2 * samples.vertices]) == Approx(1));
}

TEST_CASE("dual quaternions keep a twisted limb's girth") {
    gpu::Device device(validated());
    Scene scene;
    add_node(scene, "upper");
    Mesh& mesh = add_mesh(scene, add_node(scene, "lower"), sheet({1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 1, 1));
    mesh.influence_starts = {0, 2, 4, 6, 8};
    mesh.influences.clear();
    for (int vertex = 0; vertex < 4; ++vertex)
        mesh.influences.insert(mesh.influences.end(), {{0, 0.5F}, {1, 0.5F}});
    mesh.dual_quaternion_weights = {1, 0, 0.5F, 0};
    const HostSamples samples = sample_all(device, scene, {{{glm::dmat4(1), turned(tau / 3, {0, 1, 0})}}});
    CHECK(glm::distance(samples.at(0, 0), glm::vec3(0.5, 0, -std::sqrt(0.75))) < 1e-5F);
    CHECK(glm::length(samples.at(0, 2) - glm::vec3(0, 1, 0)) == Approx(0.75));
}

TEST_CASE("a pose that is not finite is refused by name") {
    gpu::Device device(validated());
    CHECK(fails_with(Fault::input, "hub", [&] { sample_all(device, rotor(1), {{{moved({0, NAN, 0})}}}); }));
}
