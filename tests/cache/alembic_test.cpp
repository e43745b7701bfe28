#include "tests/cache/cloth.h"
#include "tests/support/failure.h"

#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// Clockwise, as Alembic has it, so it faces +Z.
AbcObject abc_triangle(const std::vector<float>& heights = {0}) {
    return abc_mesh("sheet", rising_tip(heights), {3}, {0, 2, 1});
}

Scene import_abc(const ScratchFolder& folder, const std::string& file) {
    return import_scene(put_file(folder, "shot.abc", file));
}

AbcProperty visible(const std::string& states) {
    AbcProperty property{"visible", AbcProperty::scalar, AbcProperty::i8, 1};
    for (const char state : states)
        property.samples.emplace_back(1, state);
    return property;
}

} // namespace

TEST_CASE("Alembic's points follow uniform, cyclic and listed times") {
    const ScratchFolder folder;
    const std::vector objects = {abc_triangle({0, 1, 2, 4})};
    CHECK(is_near(played(import_abc(folder, abc_file(objects, 0.5, {10})), 1.25), {1, 0, 3}));
    CHECK(is_near(played(import_abc(folder, abc_file(objects, 1, {2, 2.2})), 1.1), {1, 0, 3}));
    const Scene listed = import_abc(folder, abc_file(objects, std::numeric_limits<double>::max() / 32, {-1, 0, 3, 4}));
    CHECK(is_near(played(listed, 2.5), {1, 0, 1.5}));
    CHECK(listed.clips[0].duration == 5);
    CHECK(listed.clips[0].name == "shot");
}

TEST_CASE("Alembic's transforms turn between their samples, and its instances are placed") {
    const ScratchFolder folder;
    const double half = std::sqrt(0.5);
    const auto tip_under = [&](const std::vector<int>& operations, const std::vector<std::vector<double>>& samples) {
        return played(import_abc(folder, abc_file({abc_xform("arm", operations, samples, {abc_triangle()})})), 0.5);
    };
    CHECK(is_near(tip_under({1, 6, 0}, {{0, 0, 0, 0, 2, 2, 2}, {0, 0, 2, 90, 2, 2, 2}}), {2 * half, 2 * half, 1}));
    CHECK(is_near(tip_under({6}, {{170}, {-170}}), {-1, 0, 0}));
    CHECK(is_near(tip_under({2}, {{0, 1, 0, 0}, {0, 1, 0, 90}}), {half, 0, -half}));
    CHECK(is_near(tip_under({3}, {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                  {0, 3, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1}}),
                  {2 * half, 2 * half, 2}));

    const AbcObject copy{
        "copy", "isInstance=1", {{".instanceSource", AbcProperty::scalar, AbcProperty::text, 1, {"/arm/sheet"}}}};
    const Scene scene = import_abc(folder, abc_file({abc_xform("arm", {1}, {{0, 0, 0}}, {abc_triangle()}),
                                                     abc_xform("other", {1}, {{0, 5, 0}}, {copy})}));
    CHECK(is_near(posed(scene, scene.rest, tip, 1), {1, 5, 0}));
    CHECK(scene.clips.empty());
}

TEST_CASE("an Alembic mesh keeps its outline, facing, UVs and face sets") {
    // An L, which a fan from its first corner would overflow, and a triangle beside it.
    AbcObject mesh = abc_mesh("floor", {{{2, 0, 0}, {0, 0, 0}, {0, 2, 0}, {1, 2, 0}, {1, 1, 0}, {2, 1, 0}, {3, 0, 0}}},
                              {6, 3}, {0, 1, 2, 3, 4, 5, 0, 5, 6});
    mesh.properties[0].parts.push_back(
        {.name = "uv",
         .metadata = "geoScope=fvr",
         .parts = {{".vals", AbcProperty::array, AbcProperty::f32, 2, {raw<float>({0, 0, 0.5F, 0.25F})}},
                   {".indices", AbcProperty::array, AbcProperty::i32, 1, {raw<int>({0, 0, 0, 0, 0, 0, 1, 1, 1})}}}});
    mesh.children = {
        {"trim",
         "schema=AbcGeom_FaceSet_v1",
         {{.name = ".faceset", .parts = {{".faces", AbcProperty::array, AbcProperty::i32, 1, {raw<int>({1})}}}}}}};
    const Scene scene = import_abc({}, abc_file({mesh}));
    REQUIRE(scene.meshes.size() == 2);
    CHECK(scene.materials[scene.meshes[0].material].name == "trim");
    CHECK(scene.meshes[0].geometry.uv_sets.at(0) == std::vector(3, glm::vec2(0.5, 0.75)));
    const Geometry& floor = scene.meshes[1].geometry;
    float area = 0;
    for (std::size_t i = 0; i < floor.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return floor.positions[floor.indices[i + corner]]; };
        const float facing = glm::cross(at(1) - at(0), at(2) - at(0)).z;
        CHECK(facing >= 0);
        area += facing / 2;
    }
    CHECK(area == 3);
}

TEST_CASE("Alembic's visibility is inherited unless an object has its own") {
    AbcObject forced = abc_triangle(), never = abc_triangle();
    forced.properties.push_back(visible("\1"));
    never.properties.push_back(visible(std::string(1, '\0')));
    AbcObject arm = abc_xform("arm", {1}, {{0, 0, 0}}, {abc_triangle(), forced, never});
    arm.properties.push_back(visible(std::string("\xFF\0\xFF", 3)));
    const Scene scene = import_abc({}, abc_file({arm}));
    REQUIRE(scene.meshes.size() == 2);
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(0.99), tip), tip));
    CHECK(is_near(posed(scene, scene.clips[0].pose_at(1), tip), {0.5, 0.5, 0}));
    CHECK(is_near(posed(scene, scene.clips[0].pose_at(1), tip, 1), tip));
}

TEST_CASE("Alembic that cannot be baked is refused with its cause") {
    const auto refused = [](const std::string& file, std::string_view words) {
        return fails_with(Fault::input, words, [&] { import_abc({}, file); });
    };
    AbcObject torn = abc_triangle({0, 1, 2, 3});
    const std::string same = raw<int>({0, 2, 1});
    torn.properties[0].parts[2].samples = {same, same, raw<int>({0, 1, 2}), same};
    CHECK(refused(abc_file({torn}, 1.0 / 24, {10.0 / 24}), "topology of 'sheet' changes at frame 12,"));
    CHECK(refused(abc_file({abc_mesh("sheet", {{origin, tip, tip}, {origin, tip}}, {3}, {0, 1, 2})}), "at frame 1,"));
    CHECK(refused("\x89HDF\r\n", "Export it as Ogawa"));
    CHECK(refused(abc_file({abc_triangle()}).replace(5, 1, "\1"), "did not finish"));
    const AbcObject loop{
        "a", "isInstance=1", {{".instanceSource", AbcProperty::scalar, AbcProperty::text, 1, {"/arm"}}}};
    CHECK(refused(abc_file({abc_xform("arm", {1}, {{0, 0, 0}}, {loop})}), "levels of objects"));
}

TEST_CASE("a damaged Alembic file is read or refused, and nothing worse") {
    const ScratchFolder folder;
    const std::string sound =
        abc_file({abc_xform("arm", {1, 4}, {{0, 0, 0, 0}, {1, 2, 3, 4}}, {abc_triangle({0, 1})})});
    std::mt19937 random(3);
    int refusals = 0;
    for (int round = 0; round < 400; ++round) {
        std::string file = sound;
        file[random() % file.size()] = static_cast<char>(random());
        try {
            import_abc(folder, file);
        } catch (const Error& error) {
            CHECK(error.fault == Fault::input);
            ++refusals;
        }
    }
    CHECK(refusals > 100);
}
