#include "baker/bake/bake_wind.h"
#include "baker/gpu/compute.h"
#include "blow.comp.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "include/wingbeat/reader.h"
#include "tests/foliage/plants.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

#include <glm/mat3x4.hpp>

#include <random>

namespace wingbeat::test {
namespace {

/// As in blow.comp.
struct Moment {
    Weather weather{.strength = 1, .gustiness = 0};
    glm::vec3 place{0};
    float stillness = 0;
    glm::vec2 clock{0}, padding{0};
};

struct Blown {
    glm::vec3 position;
    float gust;
    glm::vec4 normal, before;
};

/// A plant baked, written, read back, and played by the shipped shader as its engine has imported it.
struct Planted {
    gpu::Device device{validated()};
    Bake bake;
    std::vector<glm::vec3> still; ///< By the model's own vertex numbers, as are the poses.

    explicit Planted(const Scene& scene, const BakeOptions& options = {}) {
        const ScratchFolder folder;
        write_bake(folder.path / "out", bake_wind(device, scene, options).bake);
        bake = as_imported(read_bake(folder.path / "out"));
        still.resize(scene.meshes[0].geometry.positions.size());
        for (const BakedMesh& mesh : bake.meshes)
            for (std::size_t i = 0; i < mesh.source_vertices.size(); ++i)
                still[mesh.source_vertices[i]] = mesh.geometry.positions[i];
    }

    std::vector<std::vector<Blown>> blow(const std::vector<Moment>& moments) {
        std::vector poses(moments.size(), std::vector<Blown>(still.size()));
        Stage stage = set_stage(device, bake);
        for (const BakedMesh& mesh : bake.meshes) {
            const Geometry& geometry = mesh.geometry;
            std::vector<glm::mat3x4> given;
            for (std::size_t i = 0; i < geometry.positions.size(); ++i)
                given.emplace_back(glm::vec4(geometry.positions[i], geometry.uv_sets.back()[i].x),
                                   glm::vec4(geometry.normals[i], geometry.uv_sets.back()[i].y),
                                   geometry.colour_sets.empty() ? glm::vec4(0) : geometry.colour_sets[0][i]);
            const struct {
                ClipParameters clip;
                FoliageParameters foliage;
                std::uint32_t count;
            } parameters{clip_parameters(bake, bake.clips[0], mesh.page), foliage_parameters(bake),
                         static_cast<std::uint32_t>(given.size())};
            const gpu::Buffer results = gpu::create_buffer(device, sizeof(Blown) * given.size() * moments.size());
            // The colours form must not need its texture.
            gpu::dispatch(device, {shaders::blow_comp}, {given.size() * moments.size(), 64}, parameters,
                          {tint_set(bake) > 0 ? stage.dots : texture_of(stage, bake.pages[mesh.page].animation),
                           gpu::upload(device, given), gpu::upload(device, moments), results});
            const std::vector<Blown> blown = gpu::download<Blown>(device, results);
            for (std::size_t i = 0; i < blown.size(); ++i)
                poses[i / given.size()][mesh.source_vertices[i % given.size()]] = blown[i];
        }
        return poses;
    }
};

/// Level winds from all sides, at random times.
std::vector<Moment> storms(int count, float strength = 1) {
    std::mt19937 random(7);
    std::vector<Moment> moments(count);
    for (Moment& moment : moments) {
        const double angle = tau * static_cast<double>(random() % 16) / 16;
        moment.weather.direction = {std::cos(angle), 0, std::sin(angle)};
        moment.weather.strength = strength;
        moment.clock = split_clock(static_cast<double>(random() % 10000000) / 100);
    }
    return moments;
}

BakeOptions in_form(WindForm form) {
    return {.wind = {.form = form}};
}

constexpr std::size_t ring = 7, tube = 13 * ring; ///< Vertices of tree().

glm::vec3 ring_middle(const std::vector<Blown>& pose, std::size_t first) {
    glm::vec3 sum(0);
    for (std::size_t i = 0; i + 1 < ring; ++i)
        sum += pose[first + i].position / 6.0F;
    return sum;
}

/// The distance from a point to the middle line of the tube whose vertices start at `first`.
float gap_to_tube(const std::vector<Blown>& pose, std::size_t first, glm::vec3 point) {
    float gap = 1e9;
    for (std::size_t at = first; at + ring < first + tube; at += ring) {
        const glm::vec3 a = ring_middle(pose, at), span = ring_middle(pose, at + ring) - a;
        gap = std::min(gap, glm::distance(point, a + span * std::clamp(glm::dot(point - a, span) / glm::dot(span, span),
                                                                       0.0F, 1.0F)));
    }
    return gap;
}

TEST_CASE("roots stay planted, and the bounds are tight round every pose") {
    const WindForm form = GENERATE(WindForm::pivots, WindForm::colours);
    const int plant = GENERATE(0, 1, 2);
    const float strongest = plant == 1 ? 2.0F : 1.0F;
    CAPTURE(form, plant);
    const Grown grown = plant == 2 ? grass(60) : tree({.seed = 3U + plant, .children = {6, 2, 2}, .rings = 4});
    Planted planted(grown.scene, {.wind = {.form = form, .strongest = strongest}});
    Box reached;
    float root_motion = 0;
    // A wind past the strongest must count as the strongest.
    for (const std::vector<Blown>& pose : planted.blow(storms(1200, 5)))
        for (std::size_t vertex = 0; vertex < pose.size(); ++vertex) {
            reached.add(pose[vertex].position);
            if (std::abs(planted.still[vertex].y) < 1e-6F)
                root_motion = std::max(root_motion, glm::distance(pose[vertex].position, planted.still[vertex]));
        }
    CHECK(root_motion < 1e-6);
    const Box bounds = planted.bake.clips[0].bounds;
    Box still;
    for (const glm::vec3& position : planted.still)
        still.add(position);
    for (int axis = 0; axis < 3; ++axis) {
        CAPTURE(axis);
        CHECK((bounds.min[axis] <= reached.min[axis] && reached.max[axis] <= bounds.max[axis]));
        CHECK(bounds.size()[axis] / reached.size()[axis] <= 1.15);
        const float half = planted.bake.wind->bounds_scale * still.size()[axis] / 2;
        CHECK((still.centre()[axis] - half <= reached.min[axis] && reached.max[axis] <= still.centre()[axis] + half));
    }
    CHECK(reached.size().x > 1.1 * still.size().x);
}

TEST_CASE("joints do not open, branches keep their length, and normals turn") {
    const WindForm form = GENERATE(WindForm::pivots, WindForm::colours);
    CAPTURE(form);
    // One line of descent: a trunk, a branch, a twig and a leaf.
    const Grown grown = tree({.children = {1, 1, 1}, .curve = 0.01F});
    Planted planted(grown.scene, in_form(form));
    std::vector<Moment> moments = storms(200);
    for (Moment& moment : moments)
        moment.weather.gustiness = 0.5F;
    float gap = 0, stretch = 0, slant = 0, turned = 0;
    for (const std::vector<Blown>& pose : planted.blow(moments)) {
        gap = std::max({gap, gap_to_tube(pose, 0, ring_middle(pose, tube)),
                        gap_to_tube(pose, tube, ring_middle(pose, 2 * tube)),
                        gap_to_tube(pose, 2 * tube, (pose[3 * tube].position + pose[3 * tube + 1].position) / 2.0F)});
        for (std::size_t element = 0; element < 3; ++element) {
            const std::size_t root = element * tube, tip = root + tube - ring;
            const glm::vec3 span = ring_middle(pose, tip) - ring_middle(pose, root);
            stretch = std::max(stretch, std::abs(glm::length(span) / grown.elements[element].length - 1));
            slant = std::max(slant, std::abs(glm::dot(glm::vec3(pose[tip].normal), glm::normalize(span))));
            turned = std::max(turned, std::abs(glm::dot(glm::vec3(pose[tip].normal), grown.elements[element].axis)));
        }
    }
    // The trunk's straight segments, half a metre long, cut a millimetre inside its curve.
    CHECK(gap < (form == WindForm::pivots ? 1.2e-3 : 4e-3));
    CHECK(stretch < (form == WindForm::pivots ? 1e-3 : 0.05));
    CHECK(turned > 0.05);
    if (form == WindForm::pivots)
        CHECK(slant < 0.015);
}

TEST_CASE("a welded tree's seams stay shut") {
    Planted planted(tree({.welded = true, .rigging = Rigging::bones, .rings = 30}).scene);
    const std::vector<Blown> pose = planted.blow(storms(1))[0];
    std::map<std::array<float, 3>, glm::vec3> moved_to;
    for (std::size_t vertex = 0; vertex < pose.size(); ++vertex) {
        const glm::vec3 from = planted.still[vertex];
        REQUIRE(moved_to.try_emplace({from.x, from.y, from.z}, pose[vertex].position).first->second ==
                pose[vertex].position);
    }
    CHECK(moved_to.size() < pose.size());
}

float farthest_apart(const std::vector<Blown>& pose, const std::function<glm::vec3(std::size_t)>& other) {
    float distance = 0;
    for (std::size_t vertex = 0; vertex < pose.size(); ++vertex)
        distance = std::max(distance, glm::distance(pose[vertex].position, other(vertex)));
    return distance;
}

Scene swaying_tree() {
    Scene scene = tree({.children = {3, 2, 2}}).scene;
    add_clip(scene, 2, [](double time) { return std::vector{turned(0.1 * std::sin(tau * time / 2), {0, 0, 1})}; });
    return scene;
}

TEST_CASE("every form varies by instance, knows its last position, and fades out smoothly") {
    const int form = GENERATE(0, 1, 2);
    CAPTURE(form);
    Planted planted(swaying_tree(), form == 2 ? BakeOptions{.clips = {"0"}} : in_form(static_cast<WindForm>(form)));
    // A year in.
    const Moment now{.weather = {.strength = 0.9F}, .clock = {3e7F, 0.35F}};
    std::vector<Moment> moments(5, now);
    moments[1].clock.y -= 0.1F;
    moments[2].place = {4, 0, 3};
    moments[3].stillness = 0.99F;
    moments[4].stillness = 1;
    const auto poses = planted.blow(moments);
    const auto still = [&](std::size_t vertex) { return planted.still[vertex]; };
    CHECK(farthest_apart(poses[1], [&](std::size_t v) { return poses[0][v].before; }) < 1e-5);
    const float step = farthest_apart(poses[1], [&](std::size_t v) { return poses[0][v].position; });
    CHECK((step > 0.002 && step < 0.3));
    CHECK(farthest_apart(poses[2], [&](std::size_t v) { return poses[0][v].position; }) > 0.05);
    CHECK(farthest_apart(poses[3], still) < 0.015);
    CHECK(farthest_apart(poses[4], still) == 0);

    Box reached;
    for (const std::vector<Blown>& pose : planted.blow(storms(100, 2)))
        for (const Blown& vertex : pose)
            reached.add(vertex.position);
    reached.add(planted.bake.clips[0].bounds);
    CHECK(reached.size() == planted.bake.clips[0].bounds.size());
}

TEST_CASE("gusts travel downwind at their speed") {
    Planted planted(grass(1).scene);
    const Weather weather{.direction = {0.6F, 0, 0.8F}, .strength = 1, .gustiness = 0.8F, .gust_speed = 7};
    std::vector<Moment> moments;
    for (int second = 0; second < 200; ++second)
        for (const float later : {0.0F, 1.5F})
            moments.push_back({weather, 7 * later * weather.direction, 0, {second, later}});
    const auto poses = planted.blow(moments);
    float least = 1, most = 0;
    for (std::size_t i = 0; i < poses.size(); i += 2) {
        CHECK(poses[i][0].gust == Approx(poses[i + 1][0].gust).margin(1e-3));
        least = std::min(least, poses[i][0].gust);
        most = std::max(most, poses[i][0].gust);
    }
    CHECK((least >= 0.2F && least < 0.35F && most > 0.85F && most <= 1));
}

TEST_CASE("stiffness and speed act on their own level") {
    const Scene scene = tree({.children = {1, 1, 1}}).scene;
    Planted usual(scene), stiff(scene, {.wind = {.stiffness = {1000, 1, 1, 1}}}),
        quick(scene, {.wind = {.speed = {2, 1, 1, 1}}});
    const std::size_t top = tube - 1, branch_tip = 2 * tube - 1;
    const std::vector<Blown> held = stiff.blow({{.clock = {3, 0}}})[0];
    CHECK(glm::distance(held[top].position, stiff.still[top]) < 1e-3);
    CHECK(glm::distance(held[branch_tip].position, stiff.still[branch_tip]) > 0.02);
    CHECK(glm::distance(quick.blow({{.clock = {3, 0}}})[0][top].position,
                        usual.blow({{.clock = {6, 0}}})[0][top].position) < 1e-4);
}

TEST_CASE("pages and engines do not change the motion") {
    const WindForm form = GENERATE(WindForm::pivots, WindForm::colours);
    const Scene scene = tree({.children = {4, 2, 2}, .rings = 30}).scene;
    const Moment moment{.clock = {5, 0.5F}};
    const std::vector<Blown> plain = Planted(scene, in_form(form)).blow({moment})[0];
    Planted paged(scene, {.largest_texture = 16, .wind = {.form = form}});
    CHECK((paged.bake.pages.size() > 1 || form == WindForm::colours));
    CHECK(farthest_apart(plain, [pose = paged.blow({moment})[0]](std::size_t v) { return pose[v].position; }) == 0);

    // A mirror reverses the sideways push, so the two agree in how far the top of the trunk leans downwind.
    for (const Engine engine : {Engine::unity, Engine::unreal}) {
        const Conventions conventions = conventions_of(engine);
        Moment converted = moment;
        converted.weather.direction = conventions.axes * moment.weather.direction;
        Planted planted(scene, {.engine = engine, .wind = {.form = form}});
        const std::size_t top = 30 * ring;
        const glm::vec3 position = conventions.axes * planted.blow({converted})[0][top].position / conventions.units;
        CHECK(position.x == Approx(plain[top].position.x).margin(0.003));
    }
}

TEST_CASE("a tree that was exported in mid sway is baked as it was modelled") {
    const Scene modelled = tree({.children = {3, 2, 2}, .rigging = Rigging::bones}).scene;
    Scene exported = modelled;
    for (std::size_t bone = 1; bone < exported.nodes.size(); ++bone)
        exported.rest.nodes[bone] = turned(0.05, {0, 0, 1}) * exported.rest.nodes[bone];
    exported.clips = {{.name = "sway", .pose_at = [&](double) { return exported.rest; }}};
    const Planted planted(exported);
    for (std::size_t vertex = 0; vertex < planted.still.size(); ++vertex)
        REQUIRE(glm::distance(planted.still[vertex], modelled.meshes[0].geometry.positions[vertex]) < 1e-5);
}

TEST_CASE("the reader library keeps the wind's colours apart from the artist's, in LODs too") {
    Scene scene = grass(20).scene;
    scene.meshes[0].geometry.colour_sets = {std::vector(scene.meshes[0].geometry.positions.size(), glm::vec4(0.25F))};
    gpu::Device device(validated());
    const ScratchFolder folder;
    write_bake(
        folder.path,
        bake_wind(device, scene, {.lods = 1, .engine = Engine::unreal, .wind = {.form = WindForm::colours}}).bake);
    const reader::Bake bake = reader::load(folder.path);
    REQUIRE(bake.wind.size() == 20);
    CHECK(bake.wind[17] == 1); // Y is up again.
    for (const reader::Geometry& geometry : {bake.meshes[0].geometry, bake.meshes[0].lods.at(0)}) {
        CHECK(geometry.colours == std::vector(geometry.tangents.size(), 0.25F));
        for (std::size_t vertex = 0; vertex < geometry.positions.size() / 3; ++vertex)
            REQUIRE((geometry.wind_colours.at(4 * vertex + 2) == 0) == (geometry.positions[3 * vertex + 1] == 0));
    }
}

TEST_CASE("options that cannot work together are refused") {
    gpu::Device device(validated());
    CHECK(fails_with(Fault::usage, "as it was authored",
                     [&] { bake_wind(device, swaying_tree(), {.clips = {"0"}, .wind = {.strongest = 2}}); }));
    CHECK(fails_with(Fault::usage, "pivot-painter",
                     [&] { bake_wind(device, swaying_tree(), {.exports = {Export::houdini}}); }));
    CHECK(fails_with(Fault::usage, "wingbeat wind",
                     [&] { bake_scene(device, swaying_tree(), {.exports = {Export::pivot_painter}}); }));
    CHECK(fails_with(Fault::limit, "--max-texture-size",
                     [&] { bake_wind(device, tree().scene, {.largest_texture = 16}); }));
}

} // namespace
} // namespace wingbeat::test
