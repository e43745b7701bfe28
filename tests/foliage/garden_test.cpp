#include "baker/bake/bake_wind.h"
#include "baker/preview/playback.h"
#include "baker/scene/loop_fade.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "tests/export/readers.h"
#include "tests/foliage/garden.h"
#include "tests/foliage/plants.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

namespace wingbeat::test {
namespace {

using Positions = std::vector<glm::vec4>;
using Region = std::function<bool(glm::vec3)>;

/// A plant baked, written, read back, and played calm and in storms.
struct Storms {
    BakeResult result;
    Bake bake;
    Positions calm;
    std::vector<Positions> poses;

    explicit Storms(const Scene& scene, const BakeOptions& options = {}) {
        gpu::Device device(validated());
        const ScratchFolder folder;
        result = bake_wind(device, scene, options);
        write_bake(folder.path, result.bake);
        bake = convert_bake(read_bake(folder.path), Engine::gltf);
        blow(device);
    }

    void blow(gpu::Device& device) {
        Stage stage = set_stage(device, bake);
        calm = play_wind(stage, bake.clips[0], {.strength = 0}, 0);
        poses.clear();
        for (int storm = 0; storm < 6; ++storm)
            poses.push_back(play_wind(
                stage, bake.clips[0],
                {.direction = {std::cos(storm), 0, std::sin(storm)}, .strength = 1, .gustiness = 0}, 1.3 * storm));
    }

    float most_motion(const Region& region) const {
        float most = -1;
        for (const Positions& pose : poses)
            for (std::size_t vertex = 0; vertex < calm.size(); ++vertex)
                if (region(calm[vertex]))
                    most = std::max(most, glm::distance(pose[vertex], calm[vertex]));
        return most;
    }

    /// The most that two vertices that start within `reach` of each other move relative to each other.
    float widest_opening(float reach) const {
        float widest = -1;
        for (std::size_t a = 0; a < calm.size(); ++a)
            for (std::size_t b = 0; b < a; ++b)
                for (std::size_t i = 0; i < poses.size() && glm::distance(calm[a], calm[b]) < reach; ++i)
                    widest = std::max(widest, glm::distance(poses[i][a] - calm[a], poses[i][b] - calm[b]));
        return widest;
    }

    nlohmann::json hierarchy() const { return read_json(contents_of(result.bake.attachments, "hierarchy.json")); }

    bool warns_of(const std::string& words) const {
        return std::ranges::any_of(result.warnings, [&](const auto& text) { return text.find(words) != text.npos; });
    }
};

Region below(float height) {
    return [height](glm::vec3 point) { return point.y <= height; };
}

Region above(float height) {
    return [height](glm::vec3 point) { return point.y > height; };
}

/// 0.3 m high, and filled to 0.25 m.
const std::vector<glm::vec2> pot_profile = {{0, 0},        {0.12F, 0},     {0.17F, 0.3F},
                                            {0.15F, 0.3F}, {0.15F, 0.25F}, {0, 0.25F}};

Scene potted_fern(glm::vec4 pot_colour = bark_brown, glm::vec4 leaf_colour = leaf_green) {
    Scene scene;
    add_pieces(scene, "a", {lathe(pot_profile), ball({0.1F, 0.26F, 0}, 0.02F), ball({0.3F, 0.03F, 0}, 0.03F)},
               pot_colour);
    add_pieces(scene, "b", fronds({0, 0.24F, 0}, 0.7F), leaf_colour);
    return scene;
}

/// 4 m high. The trunk has rings only at its foot, at the crown's underside and at its tip.
void add_lollipop(Scene& scene, glm::vec3 at) {
    add_pieces(scene, "a", {lathe({{0.15F, 0}, {0.1F, 2}, {0.08F, 3}}, at)}, bark_brown);
    add_pieces(scene, "b", {ball(at + glm::vec3(0, 3, 0), 1), ball(at + glm::vec3(0.9, 2.7, 0), 0.5F)}, leaf_green);
}

TEST_CASE("a pot and its pebbles stay still, whatever their colours") {
    const int colours = GENERATE(0, 1, 2);
    CAPTURE(colours);
    const Storms storms(colours == 0   ? potted_fern()
                        : colours == 1 ? potted_fern(plain_grey, plain_grey)
                                       : potted_fern(leaf_green, leaf_green));
    CHECK(storms.most_motion(below(0.301F)) == 0);
    CHECK(storms.most_motion(above(0.7F)) == Approx(0.15).margin(0.1));
    CHECK(storms.bake.wind->elements == glm::ivec4(0, 0, 0, 8));
    CHECK(storms.result.warnings.empty());
    CHECK(storms.result.notes.at(0).starts_with("held still: 220 vertices of 'a mesh'"));
}

TEST_CASE("a pot that is one surface with its plant stays still") {
    Scene scene;
    std::vector<glm::vec2> profile = pot_profile;
    profile.back().x = 0.02F;
    profile.insert(profile.end(), {{0.02F, 0.45F}, {0.02F, 0.6F}, {0.2F, 0.7F}, {0.2F, 0.9F}, {0, 1}});
    add_pieces(scene, "topiary", {lathe(profile)}, plain_grey);
    const Storms storms(scene);
    CHECK(storms.most_motion(below(0.301F)) == 0);
    CHECK(storms.most_motion(above(0.8F)) > 0.04);
}

TEST_CASE("crowns hang from their trunk, stay on it, and ripple") {
    Scene scene;
    add_lollipop(scene, {});
    const Storms storms(scene), unrippled(scene, {.wind = {.stiffness = {1, 1, 1, 1000}}});
    const nlohmann::json elements = storms.hierarchy().at("elements");
    REQUIRE(elements.size() == 3);
    CHECK((elements[0]["level"] == "trunk" && elements[0]["pivot"][1] < 0.01));
    CHECK((elements[1]["parent"] == 0 && elements[2]["parent"] == 0));
    CHECK(storms.result.notes.empty());
    CHECK(storms.most_motion(below(0)) == 0);
    CHECK(storms.most_motion(above(3.5F)) == Approx(0.4).margin(0.2));
    CHECK(storms.widest_opening(0.11F) < 0.05);
    float ripple = 0;
    for (std::size_t vertex = 0; vertex < storms.calm.size(); ++vertex)
        ripple = std::max(ripple, glm::distance(storms.poses[0][vertex], unrippled.poses[0][vertex]));
    CHECK(ripple == Approx(0.05).margin(0.04));
}

TEST_CASE("a trunk of stout pieces is no stack of pots") {
    Scene scene;
    std::vector<Geometry> pieces;
    pieces.reserve(12);
    for (int piece = 0; piece < 12; ++piece)
        pieces.push_back(lathe({{0, 0}, {0.1F, 0}, {0.12F, 0.26F}, {0, 0.26F}}, {0, 0.25 * piece, 0}));
    add_pieces(scene, "a", pieces, bark_brown);
    add_pieces(scene, "b", fronds({0, 3, 0}, 1.2F), leaf_green);
    const Storms storms(scene);
    CHECK(storms.result.notes.empty());
    CHECK(storms.bake.wind->depth <= 3);
    CHECK(storms.widest_opening(0.03F) < 0.015 * 4);
    CHECK(storms.most_motion(above(3)) > 0.2);
}

TEST_CASE("a bush of cards leans as a whole") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    CAPTURE(seed);
    Scene scene;
    add_pieces(scene, "a", card_bush(seed), leaf_green);
    const Storms storms(scene);
    CHECK(storms.result.warnings.empty());
    // The first storm blows along X.
    glm::vec2 drift(0);
    for (std::size_t vertex = 0; vertex < storms.calm.size(); ++vertex)
        if (storms.calm[vertex].y > 0.8F)
            drift += glm::vec2(storms.poses[0][vertex].x - storms.calm[vertex].x, 1);
    CHECK(drift.x / drift.y > 0.02);
    const nlohmann::json elements = storms.hierarchy().at("elements");
    for (const nlohmann::json& element : elements)
        CHECK((element["parent"] >= 0 || element["pivot"][1] < 0.1));
}

TEST_CASE("leaves keep to a stem that is one long segment") {
    Scene scene;
    add_pieces(scene, "a", {lathe({{0.02F, 0}, {0.02F, 2}})}, leaf_green);
    add_pieces(scene, "b", {sheet({0, 1, 0}, {0.6F, 0.2F, 0}, {0, 0, 0.1F}, 3, 1)}, leaf_green);
    const Storms storms(scene);
    CAPTURE(storms.hierarchy().dump());
    for (const Positions& pose : storms.poses) {
        const auto nearest = [&](glm::vec3 place) {
            const auto gap = [&](glm::vec4 point) { return glm::distance(glm::vec3(point), place); };
            const auto index = std::ranges::min_element(storms.calm, {}, gap) - storms.calm.begin();
            return pose[index] - storms.calm[index];
        };
        CHECK(glm::distance(nearest({0, 1, 0}), nearest({0.02F, 2, 0}) / 2.0F) < 0.015);
    }
}

TEST_CASE("the halves of a frond that nearly meet do not open") {
    Scene scene;
    add_pieces(scene, "a", {sheet({0, 0, 0}, {0, 1, 0.3F}, {0.1F, 0, 0}, 6, 1)}, leaf_green);
    add_pieces(scene, "b", {sheet({-0.0004F, 0, 0}, {0, 1, 0.3F}, {-0.1F, 0, 0}, 6, 1)}, leaf_green);
    const Storms storms(scene);
    CHECK(storms.widest_opening(0.001F) == Approx(0).margin(2e-4));
}

TEST_CASE("each of several plants has its own root and phase") {
    Scene scene;
    add_lollipop(scene, {0, 0, 0});
    add_lollipop(scene, {0, 0, 6});
    const Storms storms(scene);
    CHECK(storms.bake.wind->elements == glm::ivec4(2, 0, 0, 4));
    CHECK(storms.most_motion(below(0)) == 0);
    const std::size_t top = 25, twin = top + storms.calm.size() / 2;
    float difference = 0;
    for (const Positions& pose : storms.poses)
        difference = std::max(difference, glm::distance(pose[top] - storms.calm[top], pose[twin] - storms.calm[twin]));
    CHECK(difference > 0.03);
}

TEST_CASE("the artist says what is still, and which way is up") {
    Scene scene;
    add_lollipop(scene, {});
    const auto on_trunk = [](glm::vec3 point) { return std::hypot(point.x, point.z) < 0.16F && point.y < 3.01F; };
    const Storms by_name(scene, {.wind = {.still = {"a"}}});
    CHECK(by_name.most_motion([&](glm::vec3 point) { return on_trunk(point) && point.x > 0.01F; }) == 0);
    CHECK(by_name.most_motion(above(3.5F)) > 0.05);
    const Storms by_height(scene, {.wind = {.still_below = {0.7, true}}});
    CHECK((by_height.most_motion(below(2.8F)) == 0 && by_height.most_motion(above(3.5F)) > 0.05));
    CHECK(Storms(potted_fern(), {.wind = {.guess_still = false}}).most_motion(below(0.301F)) > 0);
    CHECK(fails_with(Fault::usage, "There are: a, a mesh, a paint, b",
                     [&] { Storms(scene, {.wind = {.still = {"c"}}}); }));
    CHECK(fails_with(Fault::usage, "nothing to move", [&] { Storms(scene, {.wind = {.still = {"a", "b"}}}); }));

    const auto [up, axis] = GENERATE(table<Up, glm::dvec3>(
        {{Up::z, {1, 0, 0}}, {Up::minus_z, {-1, 0, 0}}, {Up::x, {0, 0, -1}}, {Up::minus_x, {0, 0, 1}}}));
    const Storms upright(scene);
    scene.rest.nodes.assign(2, turned(tau / 4, axis));
    const Storms lying(scene, {.wind = {.up = up}});
    CHECK(glm::distance(lying.poses[1][25], upright.poses[1][25]) < 0.02);
}

TEST_CASE("a hanging plant swings from its top, downwind") {
    Scene scene;
    add_pieces(scene, "a", fronds({}, 1), leaf_green);
    scene.rest.nodes = {turned(tau / 2, {1, 0, 0})};
    const Storms storms(scene, {.wind = {.kind = PlantKind::hanging}});
    CHECK(storms.most_motion(above(-0.001F)) < 1e-4);
    float drift = 0;
    for (std::size_t vertex = 0; vertex < storms.calm.size(); ++vertex)
        drift += storms.poses[0][vertex].x - storms.calm[vertex].x;
    CHECK(drift / static_cast<float>(storms.calm.size()) > 0.02);
    CHECK(storms.result.warnings.empty());
}

TEST_CASE("a root in mid-air, a joint that opens and what is no plant get warnings") {
    Scene scene;
    add_lollipop(scene, {});
    CHECK(Storms(scene, {.wind = {.strongest = 2, .stiffness = {1, 1, 1, 0.1F}}}).warns_of("a joint opens"));
    add_pieces(scene, "c", {ball({5, 3, 0}, 0.5F)}, leaf_green);
    CHECK(Storms(scene).warns_of("a root is in mid-air, such as at 5, 2.5"));
    Scene boulder;
    add_pieces(boulder, "a", {ball({0, 1, 0}, 1)}, plain_grey);
    CHECK(Storms(boulder).warns_of("does not look like a plant"));
    CHECK(Storms(boulder, {.wind = {.kind = PlantKind::bush}}).result.warnings.empty());
}

TEST_CASE("an edited hierarchy is baked as it stands") {
    const Scene scene = tree({.children = {1, 1, 1}}).scene;
    const Storms first(scene);
    nlohmann::json json = first.hierarchy();
    nlohmann::json& elements = json["elements"];
    const ScratchFolder folder;
    const auto bake_edited = [&](const std::string& mark = "") {
        write_file(folder.path / "edited.json", as_bytes(mark + json.dump(2)));
        return Storms(scene, {.wind = {.hierarchy = folder.path / "edited.json"}});
    };
    const auto is_refused = [&](const char* words) { return fails_with(Fault::input, words, bake_edited); };

    SECTION("unchanged, but saved with a byte-order mark") {
        const Storms again = bake_edited("\xEF\xBB\xBF");
        for (std::size_t vertex = 0; vertex < first.calm.size(); ++vertex)
            REQUIRE(glm::distance(again.poses[2][vertex], first.poses[2][vertex]) < 1e-5);
    }
    SECTION("a new parent, and a rigid branch") {
        elements[3]["parent"] = 0;
        elements[2]["level"] = "rigid";
        const Storms edited = bake_edited();
        CHECK(edited.bake.wind->elements == glm::ivec4(1, 1, 0, 1));
        CHECK(edited.bake.wind->depth == 1);
    }
    SECTION("a still trunk") {
        elements[0]["level"] = "still";
        const Storms edited = bake_edited();
        CHECK(edited.poses[2][80] == edited.calm[80]);
        CHECK(edited.most_motion(above(0)) > 0.05);
    }
    SECTION("mistakes") {
        elements[1]["parent"] = 2;
        CHECK(is_refused("it is its own ancestor"));
        elements[1]["parent"] = 9;
        CHECK(is_refused("in element 1, its parent, 9, is not listed"));
        elements[1]["parent"] = 0;
        elements[1]["level"] = "bough";
        CHECK(is_refused("not one of trunk"));
        elements[1]["level"] = "branch";
        elements[1]["vertices"] = {{0, 1}};
        CHECK(is_refused("in another element too"));
        json["vertices"] = 5;
        CHECK(is_refused("it is for 5 vertices"));
    }
}

TEST_CASE("depth is capped, and the last LOD plays the trunk alone") {
    const Scene scene = tree({.children = {2, 2, 2, 2, 2}}).scene;
    Storms storms(scene, {.lods = 2, .engine = Engine::unity});
    CHECK((storms.bake.wind->depth == 3 && storms.bake.clips[0].fetches == 5));
    Storms rigid(scene, {.lods = 2, .wind = {.stiffness = {1, 1e6F, 1e6F, 1e6F}, .trunk_lod = 0}});
    gpu::Device device(validated());
    const auto difference_at = [&](std::size_t lod) {
        for (Storms* one : {&storms, &rigid}) {
            one->bake.meshes[0].geometry = one->bake.lods[lod].meshes.at(0);
            one->blow(device);
        }
        float most = 0;
        for (std::size_t vertex = 0; vertex < storms.calm.size(); ++vertex)
            most = std::max(most, glm::distance(storms.poses[1][vertex], rigid.poses[1].at(vertex)));
        return most;
    };
    CHECK(difference_at(0) > 0.05);
    CHECK(difference_at(1) < 1e-4);
}

TEST_CASE("a sway that almost loops is faded into a loop, and keeps its lengths") {
    Scene scene = tree({.children = {1, 1, 1}}).scene;
    add_clip(scene, 4, [](double time) { return std::vector{turned(0.1 * std::sin(tau * time / 3.8), {0, 0, 1})}; });
    const Clip before = scene.clips[0];
    fade_into_loops(scene, 1);
    const auto tip = [](const Clip& clip, double time) { return clip.pose_at(time).nodes[0] * glm::dvec4(0, 6, 0, 0); };
    CHECK(tip(scene.clips[0], 2.9) == tip(before, 2.9));
    CHECK(glm::distance(tip(scene.clips[0], 3.99999), tip(before, 0)) < 1e-4);
    CHECK(glm::length(tip(scene.clips[0], 3.5)) == Approx(6));
    // Half-way, half of the mismatch is gone.
    CHECK(glm::distance(tip(scene.clips[0], 3.5), tip(before, 3.5)) ==
          Approx(0.3 * std::sin(tau * 4 / 3.8)).epsilon(0.01));
    CHECK(Storms(scene, {.clips = {"0"}}).bake.clips[0].loop);
}

} // namespace
} // namespace wingbeat::test
