#include "baker/scene/fbx/transform.h"
#include "baker/scene/import_limits.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"

#include <bit>
#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

Clip slide(const std::vector<Fbx::Key>& keys, std::string_view extra = {}, double start = 0, double stop = 4) {
    Fbx file{.start = start, .stop = stop};
    file.animate(Fbx::sheet, "Lcl Translation", "X", keys, Fbx::base_layer, extra);
    return file.scene().clips.at(0);
}

Approx x_at(const Clip& clip, double time) {
    return Approx(clip.pose_at(time).nodes[0][3].x).margin(1e-6);
}

bool same_times(const std::vector<double>& times, const std::vector<double>& expected) {
    return std::equal(times.begin(), times.end(), expected.begin(), expected.end(),
                      [](double a, double b) { return std::abs(a - b) < 1e-8; });
}

glm::dvec3 tip_at(const Fbx& file, double time) {
    const Scene scene = file.scene();
    return posed(scene, scene.clips.empty() ? scene.rest : scene.clips[0].pose_at(time), tip);
}

std::string extrapolation(char letter, int cycles = -1) {
    return fmt::format(
        "Pre-Extrapolation: {{ Type: {0} Repetition: {1} }} Post-Extrapolation: {{ Type: {0} Repetition: {1} }}",
        letter, cycles);
}

} // namespace

TEST_CASE("FBX steps keep each key's own value, and list the jumps that change it") {
    const Clip clip =
        slide({{0, 1, Fbx::hold}, {1, 1, Fbx::hold}, {2, 5, Fbx::linear}, {3, 7, Fbx::hold_next}, {4, 9}});
    CHECK(x_at(clip, 1.999) == 1);
    CHECK(x_at(clip, 2) == 5);
    CHECK(x_at(clip, 2.5) == 6);
    CHECK(x_at(clip, 3) == 7);
    CHECK(x_at(clip, 3.001) == 9);
    CHECK(same_times(clip.key_times, {0, 1, 2, 3, 4}));
    REQUIRE(same_times(clip.jump_times, {2, 3}));
    CHECK(x_at(clip, clip.jump_times[0]) == 5);
    CHECK(x_at(clip, clip.jump_times[1]) == 9);
}

TEST_CASE("FBX cubic keys follow their tangents") {
    // Half-way, a Hermite segment is its mean value plus an eighth of its span times the difference of its slopes.
    SECTION("stated") {
        CHECK(x_at(slide({{0, 0, Fbx::user, 3, -1}, {2, 4}}), 1) == 3);
    }
    SECTION("weighted") {
        // The handles are at (0.9, 0.9) and (0.9, 0), so the Bezier's middle is (0.8, 0.3375).
        const Clip clip = slide({{0, 0, Fbx::user | 0x3000000, 1, 0, 9000 | 1000 << 16}, {1, 0}});
        CHECK(x_at(clip, 0.8) == 0.3375);
    }
    const auto three_keys = [](int flags, double last) {
        return slide({{0, 0, flags}, {1, 1, flags}, {3, last, flags}});
    };
    SECTION("automatic: the mean of the chords, 1 and 4") {
        CHECK(x_at(three_keys(Fbx::automatic, 9), 0.5) == 0.5 + (1 - 2.5) / 8);
    }
    SECTION("time-independent: the line through the neighbours") {
        CHECK(x_at(three_keys(Fbx::automatic | 0x2000, 9), 0.5) == 0.5 + (1 - 3.0) / 8);
    }
    SECTION("clamped: flat beside an equal key") {
        CHECK(x_at(three_keys(Fbx::automatic | 0x1000, 1), 2) == 1);
    }
    SECTION("without overshoot: flat at the ends, and at most three times a chord") {
        CHECK(x_at(three_keys(Fbx::automatic | 0x6000, 99), 0.5) == 0.5 - 3.0 / 8);
    }
    SECTION("TCB: half the tension, and all of the bias towards the chord before") {
        const Clip clip = slide({{0, 0}, {1, 2, Fbx::tcb, 0.5F, 0, std::bit_cast<std::uint32_t>(1.0F)}, {2, 2}});
        CHECK(x_at(clip, 1.5) == 2 + 1.0 / 8);
    }
}

TEST_CASE("FBX curves extrapolate both ways") {
    const auto [letter, cycles, early, late] = GENERATE(table<char, int, double, double>(
        {{'C', -1, 0, 4}, {'K', -1, -3, 9}, {'R', -1, 1, 1}, {'A', -1, -3, 9}, {'M', -1, 3, 1}, {'A', 1, -3, 8}}));
    const Clip clip = slide({{1, 0}, {2, 4}}, extrapolation(letter, cycles));
    CHECK(x_at(clip, 0.25) == early);
    CHECK(x_at(clip, 3.25) == late);
    CHECK(same_times(clip.jump_times, letter == 'R' ? std::vector<double>{0, 1, 2, 3, 4} : std::vector<double>()));
}

TEST_CASE("an FBX clip counts from its take's start") {
    const Clip clip = slide({{0, 0}, {2, 2}, {8, 14}}, {}, 1, 3);
    CHECK(clip.name == "flap");
    CHECK(clip.key_times == std::vector<double>{0, 1, 2});
    CHECK(x_at(clip, 0) == 1);
    CHECK(x_at(clip, 2) == 4);
}

TEST_CASE("an FBX file may declare the newer unit of time") {
    Fbx file{.version = 7700};
    file.animate(Fbx::sheet, "Lcl Translation", "X", {{0, 0}, {4, 1}});
    const std::string header = "FBXHeaderVersion: 1004 OtherFlags: { TCDefinition: 0 } FBXVersion";
    const Scene scene = import_text("model.fbx", replaced(file.ascii(), "FBXVersion", header));
    CHECK(scene.clips.at(0).duration == Approx(4 * 46'186'158'000.0 / 141'120'000));
}

TEST_CASE("a beat repeated for 100 hours poses exactly, with a bounded list of times") {
    const Clip clip = slide({{0, 0}, {0.01, 1}, {0.02, 0}}, extrapolation('R'), 0, 360000);
    CHECK(x_at(clip, 300000.005) == 0.5);
    CHECK(clip.key_times.size() <= limits::repeated_keys);
}

TEST_CASE("FBX layers add, replace and mix") {
    Fbx file;
    const auto add_layer = [&](const std::string& properties) {
        return file.add("AnimationLayer", "upper", "", Fbx::properties(properties), Fbx::take);
    };
    SECTION("translations, by an animated weight") {
        const auto [mode, x] = GENERATE(table<const char*, double>({{"0", 4}, {"1", 8}, {"2", 3.5}}));
        const int layer = add_layer(Fbx::property("BlendMode", mode));
        file.animate(Fbx::sheet, "Lcl Translation", "X", {{0, 2}});
        file.animate(Fbx::sheet, "Lcl Translation", "X", {{0, 8}}, layer);
        file.animate(layer, "Weight", "Weight", {{0, 0}, {4, 100}}, layer);
        CHECK(is_near(tip_at(file, 1), {1 + x, 0, 0}));
    }
    SECTION("rotations, composed or angle by angle") {
        const bool composed = GENERATE(true, false);
        file.animate(Fbx::sheet, "Lcl Rotation", "X", {{0, 90}});
        file.animate(Fbx::sheet, "Lcl Rotation", "Z", {{0, 90}},
                     add_layer(Fbx::property("RotationAccumulationMode", composed ? "0" : "1")));
        CHECK(is_near(tip_at(file, 0), composed ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0)));
    }
    SECTION("scales, as powers") {
        file.animate(Fbx::sheet, "Lcl Scaling", "X", {{0, 2}});
        file.animate(Fbx::sheet, "Lcl Scaling", "X", {{0, 9}}, add_layer(Fbx::property("Weight", "50")));
        file.animate(Fbx::sheet, "Lcl Scaling", "X", {{0, 5}}, add_layer(Fbx::property("Mute", "1")));
        CHECK(is_near(tip_at(file, 0), {6, 0, 0}));
    }
}

TEST_CASE("an FBX node applies its whole chain") {
    const auto p = Fbx::property;
    const auto [properties, expected] = GENERATE_COPY(table<std::string, glm::dvec3>({
        {p("Lcl Rotation", "90,0,90"), {0, 1, 0}},
        {p("Lcl Rotation", "90,0,90") + p("RotationOrder", "5"), {0, 0, 1}},
        {p("Lcl Rotation", "0,0,90") + p("PreRotation", "90,0,0"), {0, 0, 1}},
        {p("Lcl Rotation", "0,0,90") + p("PreRotation", "90,0,0") + p("RotationActive", "0"), {0, 1, 0}},
        {p("PostRotation", "0,0,90"), {0, -1, 0}},
        {p("Lcl Rotation", "0,0,90") + p("RotationPivot", "2,0,0") + p("RotationOffset", "0,0,3"), {2, -1, 3}},
        {p("Lcl Scaling", "0,1,1") + p("ScalingPivot", "4,0,0") + p("ScalingOffset", "0,1,0"), {4, 1, 0}},
        {p("Lcl Scaling", "-2,1,1") + p("GeometricTranslation", "1,0,0") + p("GeometricScaling", "3,1,1"), {-8, 0, 0}},
    }));
    CHECK(is_near(tip_at({.sheet_properties = properties}, 0), expected));
}

TEST_CASE("a turned FBX child inherits scale in three ways") {
    const auto [mode, length] = GENERATE(table<const char*, double>({{"0", 2}, {"1", 3}, {"2", 1}}));
    Fbx file{.sheet_properties = Fbx::property("InheritType", mode) + Fbx::property("Lcl Translation", "1,0,0") +
                                 Fbx::property("Lcl Rotation", "0,0,90")};
    file.connect(Fbx::sheet,
                 file.add("Model", "parent", "Null", Fbx::properties(Fbx::property("Lcl Scaling", "2,3,1")), 0));
    CHECK(is_near(tip_at(file, 0), {2, length, 0}));
}

TEST_CASE("FBX axes and units become metres with Y up") {
    const auto p = Fbx::property;
    const Fbx file{.settings =
                       p("UnitScaleFactor", "2.54") + p("UpAxis", "2") + p("FrontAxis", "1") + p("FrontAxisSign", "-1"),
                   .sheet_properties = p("Lcl Translation", "99,200,300")};
    CHECK(is_near(tip_at(file, 0), {2.54, 7.62, -5.08}));
}

TEST_CASE("Euler angles survive a round trip in every order, gimbal lock included") {
    std::mt19937 random(1);
    fbx::RotationOrder order = fbx::order_xyz;
    do {
        for (int trial = 0; trial < 50; ++trial) {
            const auto angle = [&] { return static_cast<double>(random() % 24) * 15; };
            const glm::dquat rotation = fbx::from_euler({angle(), angle(), angle()}, order);
            CHECK(std::abs(glm::dot(rotation, fbx::from_euler(fbx::to_euler(rotation, order), order))) ==
                  Approx(1).epsilon(1e-12));
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("an FBX skin tells bones of one name apart, and keeps its dual-quaternion shares") {
    Fbx file{.sheet_properties = Fbx::property("Lcl Translation", "0,0,7")};
    const int skin = file.add(
        "Deformer", "", "Skin",
        "SkinningType: \"Blend\"\n" + Fbx::array("Indexes", "1") + Fbx::array("BlendWeights", "0.25"), Fbx::geometry);
    for (const auto& [weight, height] : {std::pair("1", 4), std::pair("3", 8)}) {
        const int cluster = file.add("Deformer", "", "Cluster",
                                     Fbx::array("Indexes", "1") + Fbx::array("Weights", weight) +
                                         Fbx::array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1"),
                                     skin);
        file.animate(file.add("Model", "bone", "LimbNode", "", cluster), "Lcl Translation", "Y",
                     {{0, 0}, {4, 1.0 * height}});
    }
    const Scene scene = file.scene();
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(4), tip), {0, 7, 0}));
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(4), origin), {0, 0, 7}));
    CHECK(scene.meshes[0].dual_quaternion_weights == std::vector<float>{0, 0.25, 0});
}

TEST_CASE("an FBX slider passes through its in-between shapes and beyond") {
    Fbx file;
    const int slider =
        file.add("Deformer", "curl", "BlendShapeChannel", "DeformPercent: 25\n" + Fbx::array("FullWeights", "25,100"),
                 file.add("Deformer", "", "BlendShape", "", Fbx::geometry));
    for (const char* offset : {"0,0,1", "0,3,1"})
        file.add("Geometry", "", "Shape", Fbx::array("Indexes", "1") + Fbx::array("Vertices", offset), slider);
    CHECK(is_near(tip_at(file, 0), {1, 0, 1}));

    // The first shape tilts the triangle by 45 degrees, at the corners that stay put too.
    const MorphTarget tilt = file.scene().meshes[0].morphs.at(0);
    REQUIRE(tilt.normals.size() == 3);
    CHECK(is_near(glm::vec3(0, 0, 1) + tilt.normals[0], {-std::sqrt(0.5), 0, std::sqrt(0.5)}));

    file.animate(slider, "DeformPercent", "DeformPercent", {{0, -50}, {4, 150}});
    CHECK(is_near(tip_at(file, 0), {1, 0, -2}));
    CHECK(is_near(tip_at(file, 2), {1, 1, 1}));
    CHECK(is_near(tip_at(file, 4), {1, 5, 1}));
}

TEST_CASE("FBX 7100 keeps its shapes inside the geometry") {
    Fbx file{.version = 7100};
    file.mesh += Fbx::properties(Fbx::property("curl", "50")) + "Shape: \"curl\" {" + Fbx::array("Indexes", "1") +
                 Fbx::array("Vertices", "0,0,4") + "}";
    CHECK(is_near(tip_at(file, 0), {1, 0, 2}));
    file.animate(Fbx::geometry, "curl", "curl", {{0, 0}, {4, 100}});
    CHECK(is_near(tip_at(file, 1), {1, 0, 1}));
}

TEST_CASE("binary FBX moves as its ASCII form does") {
    Fbx file{.version = GENERATE(7100, 7400, 7500, 7700)};
    file.animate(Fbx::sheet, "Lcl Translation", "Y", {{0, 0, Fbx::user, 3, -1}, {2, 4}}, Fbx::base_layer,
                 extrapolation('A'));
    const Scene scene = import_text("Flügel 1.FBX", file.binary(GENERATE(false, true)));
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(3), tip), {1, 7, 0}));
}

TEST_CASE("FBX motion that is not evaluated is named") {
    Fbx file;
    CHECK(file.scene().warnings.empty());
    file.add("Constraint", "aim", "Aim", "", 0);
    const Scene scene = file.scene();
    CHECK(warns_of(scene, "Bake the animation onto the bones when you export ('aim')"));
    CHECK(scene.clips.empty());
}
