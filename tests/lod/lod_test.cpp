#include "baker/lod/lods.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <meshoptimizer.h>

#include <random>
#include <set>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

constexpr int cells = 24;

Geometry square() {
    return sheet({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, cells, cells);
}

/// Flat at rest. Its right side curls toward +Z in the first clip, and its top in the second.
Scene curling(const std::vector<Geometry>& pieces) {
    Scene scene;
    add_node(scene, "sheet");
    for (const Geometry& piece : pieces) {
        Mesh& mesh = add_mesh(scene, 0, piece);
        for (std::uint32_t axis = 0; axis < 2; ++axis) {
            MorphTarget& morph = mesh.morphs.emplace_back(MorphTarget{.weight = axis});
            for (std::uint32_t vertex = 0; vertex < piece.positions.size(); ++vertex) {
                morph.vertices.push_back(vertex);
                morph.positions.emplace_back(
                    0, 0, std::sin(3 * std::max(piece.positions[vertex][static_cast<int>(axis)], 0.0F)) / 2);
            }
        }
    }
    scene.rest = {{glm::dmat4(1)}, {0, 0}};
    for (int axis = 0; axis < 2; ++axis)
        scene.clips.push_back({"curl " + std::to_string(axis), 1, {0, 1}, {}, [=](double time) {
                                   Pose pose{{glm::dmat4(1)}, {0, 0}};
                                   pose.morph_weights[axis] = static_cast<float>(time);
                                   return pose;
                               }});
    return scene;
}

BakeOptions plain() {
    return {.each_clip = {.accuracy = {.fps = 2}, .blur = false}, .mode = Mode::dense, .flow = false};
}

/// How much of the silhouette is wrong, at the end of the worse clip, when other meshes play the bake's textures.
double silhouette_error(Baked& baked, const std::vector<Geometry>& meshes) {
    Bake other = baked.bake;
    for (std::size_t i = 0; i < meshes.size(); ++i)
        other.meshes[i].geometry = meshes[i];
    Stage stage = set_stage(baked.device, other);
    double worst = 0;
    for (std::size_t clip = 0; clip < 2; ++clip) {
        Shot shot = plain_shot(clip == 0 ? glm::vec3(0.1, 1, 0.3) : glm::vec3(1, 0.1, 0.3), Tier::sharp, 1, 0);
        shot.clip = clip;
        worst = std::max(worst, alpha_error(render(stage, shot), render(baked.stage, shot)));
    }
    return worst;
}

Geometry flat_shaded(const Geometry& smooth) {
    Geometry split{.uv_sets = {{}}};
    for (const std::uint32_t vertex : smooth.indices) {
        const auto index = static_cast<std::uint32_t>(split.indices.size());
        split.indices.push_back(index);
        split.positions.push_back(smooth.positions[vertex]);
        split.normals.push_back(glm::normalize(glm::vec3(0, 0.01 * (index / 3 % 7), 1)));
        split.tangents.push_back(smooth.tangents[vertex]);
        split.uv_sets[0].push_back(smooth.uv_sets[0][vertex]);
    }
    return split;
}

float area_of(const Geometry& mesh) {
    float area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::vec3 apex = mesh.positions[mesh.indices[i]];
        area += glm::length(
            glm::cross(mesh.positions[mesh.indices[i + 1]] - apex, mesh.positions[mesh.indices[i + 2]] - apex));
    }
    return area / 2;
}

} // namespace

TEST_CASE("a sheet that is flat at rest keeps the edges that it bends on") {
    Baked baked(curling({square()}), plain());
    const Geometry& full = baked.bake.meshes[0].geometry;
    const std::vector<Lod> lods = make_lods(baked.device, baked.bake, 2);
    REQUIRE(lods.size() == 2);
    CHECK(lods[1].file == "lod-2.glb");
    CHECK(lods[0].triangles == Approx(cells * cells).epsilon(0.05));
    CHECK(lods[1].triangles == Approx(cells * cells / 2.0).epsilon(0.05));

    const Geometry& coarse = lods[1].meshes.at(0);
    CHECK(coarse.indices.size() == 3 * lods[1].triangles);
    CHECK(std::set(coarse.indices.begin(), coarse.indices.end()).size() == coarse.positions.size());
    for (std::size_t i = 0; i < coarse.positions.size(); ++i) {
        const auto same = std::ranges::find(full.positions, coarse.positions[i]);
        REQUIRE(same != full.positions.end());
        CHECK(full.uv_sets.back()[same - full.positions.begin()] == coarse.uv_sets.back()[i]);
    }

    Geometry at_rest = full;
    at_rest.indices.resize(meshopt_simplify(at_rest.indices.data(), full.indices.data(), full.indices.size(),
                                            &full.positions[0].x, full.positions.size(), sizeof(glm::vec3),
                                            coarse.indices.size(), 1, 0, nullptr));
    const double error = silhouette_error(baked, lods[1].meshes), rest_error = silhouette_error(baked, {at_rest});
    CAPTURE(error, rest_error, lods[0].error, lods[1].error);
    CHECK(error < 0.03);
    CHECK(error < rest_error / 3);
    CHECK(lods[1].error < 0.04);

    // The sheet's height is known on paper, and its slope is at most 1.5, which bounds the distance both ways.
    float off = 0;
    for (int axis = 0; axis < 2; ++axis)
        for (std::size_t i = 0; i < coarse.indices.size(); i += 3) {
            const auto height = [](float at) { return std::sin(3 * std::max(at, 0.0F)) / 2; };
            glm::vec2 middle(0);
            for (const std::uint32_t vertex : std::span(coarse.indices).subspan(i, 3))
                middle += glm::vec2(coarse.positions[vertex][axis], height(coarse.positions[vertex][axis])) / 3.0F;
            off = std::max(off, std::abs(middle.y - height(middle.x)));
        }
    CHECK(lods[1].error > off / 2 - 0.004); // The full mesh's own chords are up to 4 mm off.
}

TEST_CASE("meshes that meet do not crack apart, and none becomes empty") {
    const Geometry speck = sheet({-0.5, -0.5, 0.2}, {0.001, 0, 0}, {0, 0.001, 0}, 2, 2);
    Baked baked(curling({sheet({-1, -1, 0}, {2, 0, 0}, {0, 1.25, 0}, 16, 10),
                         sheet({-1, 0.25, 0}, {2, 0, 0}, {0, 0.75, 0}, 16, 6), speck}),
                plain());
    for (const Lod& lod : make_lods(baked.device, baked.bake, 3)) {
        std::array<std::set<float>, 2> seams;
        for (std::size_t mesh = 0; mesh < 2; ++mesh)
            for (const glm::vec3& position : lod.meshes.at(mesh).positions)
                if (position.y == 0.25F)
                    seams[mesh].insert(position.x);
        CHECK(seams[0] == seams[1]);
        CHECK(seams[0].size() >= 2);
        CHECK(!lod.meshes.at(2).indices.empty());
        if (lod.file == "lod-3.glb")
            CHECK(seams[0].size() < 17);
    }
}

TEST_CASE("split vertices do not stop a mesh from simplifying") {
    Geometry mesh = flat_shaded(sheet({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, 12, 12));
    float area = 4;
    SECTION("by their normals") {}
    SECTION("by their UVs too") {
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
            mesh.uv_sets[0][vertex].x += static_cast<float>(vertex - vertex % 3);
    }
    SECTION("into a front and a back") {
        const Geometry front = mesh;
        for (std::size_t vertex = front.positions.size(); vertex-- > 0;) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(front.positions[vertex]);
            mesh.normals.emplace_back(0, 0, -1);
            mesh.normals[vertex] = {0, 0, 1};
            mesh.tangents.push_back(front.tangents[vertex]);
            mesh.uv_sets[0].push_back(front.uv_sets[0][vertex]);
        }
        area = 8;
    }
    Baked baked(curling({mesh}), plain());
    const Lod lod = make_lods(baked.device, baked.bake, 1).at(0);
    CHECK(6 * lod.triangles == Approx(mesh.indices.size()).epsilon(0.05));
    CHECK(area_of(lod.meshes[0]) == Approx(area).epsilon(0.01));
    CHECK(lod.error < 0.05);
}

TEST_CASE("alpha-cut cards keep their outlines") {
    Scene scene = curling({square(), sheet({-0.9, -0.9, 0.2}, {0.01, 0, 0}, {0, 0.02, 0}, 4, 4)});
    scene.materials[1].alpha_mode = AlphaMode::mask;
    Baked baked(scene, plain());
    const Geometry card = make_lods(baked.device, baked.bake, 3).back().meshes.at(1);
    CHECK(card.indices.size() / 3 <= 8);
    CHECK(area_of(card) == Approx(0.0002).epsilon(0.001));
}

TEST_CASE("a tree of cards is thinned to each count, and keeps its trunk and whole leaves") {
    std::vector<Geometry> pieces = {sheet({-0.02, -1, 0}, {0.04, 0, 0}, {0, 1.8, 0}, 1, 8), {.uv_sets = {{}}}};
    Geometry& leaves = pieces[1];
    std::mt19937 random(3);
    std::uniform_real_distribution<float> anywhere(-0.8F, 0.8F);
    for (int leaf = 0; leaf < 200; ++leaf) {
        const Geometry card =
            sheet({anywhere(random), 0.5F + anywhere(random) / 2, anywhere(random)}, {0.1, 0, 0}, {0, 0.1, 0}, 1, 1);
        for (const std::uint32_t index : card.indices)
            leaves.indices.push_back(static_cast<std::uint32_t>(leaves.positions.size()) + index);
        std::ranges::copy(card.positions, std::back_inserter(leaves.positions));
        std::ranges::copy(card.normals, std::back_inserter(leaves.normals));
        std::ranges::copy(card.tangents, std::back_inserter(leaves.tangents));
        std::ranges::copy(card.uv_sets[0], std::back_inserter(leaves.uv_sets[0]));
    }
    Scene scene = curling(pieces);
    scene.materials[1].alpha_mode = AlphaMode::mask;
    Baked baked(scene, plain());
    double wanted = 416;
    for (const Lod& lod : make_lods(baked.device, baked.bake, 4)) {
        CHECK(lod.triangles == Approx(wanted /= 2).epsilon(0.06).margin(2));
        const auto [foot, top] =
            std::ranges::minmax(lod.meshes[0].positions, {}, [](glm::vec3 point) { return point.y; });
        CHECK(top.y - foot.y > 1.3);
        CHECK(2 * lod.meshes[1].indices.size() == 3 * lod.meshes[1].positions.size());
    }
}

TEST_CASE("seams do not stop a level short of its count, and no triangle smears across them") {
    // Islands of two by two cells, each with its paint in a unit square of its own.
    Geometry mesh = flat_shaded(square());
    for (std::size_t first = 0; first < mesh.positions.size(); first += 3) {
        const glm::vec3 middle = (mesh.positions[first] + mesh.positions[first + 1] + mesh.positions[first + 2]) / 3.0F;
        for (std::size_t corner = first; corner < first + 3; ++corner)
            mesh.uv_sets[0][corner] =
                0.1F + 0.8F * mesh.uv_sets[0][corner] + glm::floor(6.0F * (glm::vec2(middle) + 1.0F));
    }
    Baked baked(curling({mesh}), plain());
    double wanted = 2 * cells * cells;
    for (const Lod& lod : make_lods(baked.device, baked.bake, 5)) {
        CHECK(lod.triangles == Approx(wanted /= 2).epsilon(0.06).margin(2));
        const Geometry& coarse = lod.meshes[0];
        const auto island = [&](std::size_t corner) { return glm::floor(coarse.uv_sets[0][coarse.indices[corner]]); };
        for (std::size_t corner = 0; corner < coarse.indices.size(); ++corner)
            CHECK(island(corner) == island(corner / 3 * 3));
    }
}
