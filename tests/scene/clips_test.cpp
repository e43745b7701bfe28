#include "baker/bake/choose.h"
#include "baker/cli/load_model.h"
#include "baker/cook/values.h"
#include "baker/scene/root_motion.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

#include <numbers>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// The triangle skinned to `rig:wing`, which is 1 m above `rig:hips`. A shape lifts its tip 1 m along Z.
Scene bird() {
    Fbx file;
    const int hips = file.add("Model", "rig:hips", "LimbNode", "", 0);
    const int wing =
        file.add("Model", "rig:wing", "LimbNode", Fbx::properties(Fbx::property("Lcl Translation", "0,1,0")), hips);
    const std::string cluster = Fbx::array("Indexes", "0,1,2") + Fbx::array("Weights", "1,1,1") +
                                Fbx::array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1");
    file.connect(wing,
                 file.add("Deformer", "", "Cluster", cluster, file.add("Deformer", "", "Skin", "", Fbx::geometry)));
    const int slider = file.add("Deformer", "shapes1.spread", "BlendShapeChannel", "",
                                file.add("Deformer", "", "BlendShape", "", Fbx::geometry));
    file.add("Geometry", "spread", "Shape", Fbx::array("Indexes", "1") + Fbx::array("Vertices", "0,0,1"), slider);
    return file.scene();
}

/// Moves one bone from 0 to 4 along X.
Fbx moving_bone(std::string_view name, std::string_view properties = {}) {
    Fbx file{.mesh = ""};
    file.animate(file.add("Model", name, "LimbNode", Fbx::properties(properties), 0), "Lcl Translation", "X",
                 {{0, 0}, {4, 4}});
    return file;
}

void add_clips(Scene& scene, std::string_view name, std::string_view content) {
    import_clips(scene, put_file(ScratchFolder(), name, content));
}

/// Frames 48 to 144 at 24 a second, in which X is the frame number.
Fbx long_take() {
    Fbx file{.settings = Fbx::property("TimeMode", "11"), .start = 2, .stop = 6};
    file.animate(Fbx::sheet, "Lcl Translation", "X", {{2, 48}, {6, 144}});
    return file;
}

Scene load(const Fbx& file, std::initializer_list<std::string_view> ranges, std::vector<std::string> wanted = {}) {
    MotionOptions options;
    for (const std::string_view range : ranges)
        options.ranges.push_back(parse_range(range));
    return cli::load_model(put_file(ScratchFolder(), "model.fbx", file.ascii()), options, wanted);
}

glm::dvec3 at(const Scene& scene, double time, glm::vec3 vertex = origin, std::size_t clip = 0) {
    return posed(scene, scene.clips.at(clip).pose_at(time), vertex);
}

} // namespace

TEST_CASE("a separate clip keeps its file's pre-rotation and units, and other bones follow their parents") {
    Scene scene = bird();
    const std::string metres = moving_bone("other|hips", Fbx::property("PreRotation", "0,0,90")).ascii();
    add_clips(scene, "metres.fbx", metres);
    add_clips(scene, "centimetres.fbx", replaced(metres, "\"A\",100", "\"A\",1"));
    // The tip is (1, 1, 0) from the hips, and (-1, 1, 0) once turned.
    CHECK(is_near(at(scene, 3, tip, 0), {2, 1, 0}));
    CHECK(is_near(at(scene, 3, tip, 1), {-0.97, 1, 0}));
    CHECK(scene.warnings.empty());
}

TEST_CASE("a separate clip moves shapes by name, and warns of bones that the model lacks") {
    Scene scene = bird();
    Fbx file = moving_bone("tail");
    file.animate(file.add("Deformer", "shapes2.spread", "BlendShapeChannel", "", 0), "DeformPercent", "DeformPercent",
                 {{0, 0}, {4, 100}});
    add_clips(scene, "shapes.fbx", file.ascii());
    CHECK(is_near(at(scene, 1, tip), {1, 1, 0.25}));
    CHECK(warns_of(scene, "'tail'"));
}

TEST_CASE("a separate clip with a default or a taken name is named after its file") {
    Scene scene = bird();
    const std::string flap = moving_bone("hips").ascii();
    add_clips(scene, "a.fbx", flap);
    add_clips(scene, "größe 2.FBX", flap);
    add_clips(scene, "bird@dive.fbx", replaced(flap, "::flap", "::Take 001"));
    add_clips(scene, "crow@dive.fbx", replaced(flap, "::flap", "::mixamo.com"));
    std::vector<std::string> names;
    names.reserve(scene.clips.size());
    for (const Clip& clip : scene.clips)
        names.push_back(clip.name);
    CHECK(names == std::vector<std::string>{"flap", "größe 2", "dive", "dive_2"});
}

TEST_CASE("a separate file that cannot move the model is refused") {
    Scene scene = bird();
    CHECK(fails_with(Fault::input, "moves 'tail'; the model has 'rig:wing'",
                     [&] { add_clips(scene, "a.fbx", moving_bone("tail").ascii()); }));
    CHECK(fails_with(Fault::input, "no animation", [&] { add_clips(scene, "a.fbx", Fbx().ascii()); }));
    CHECK(fails_with(Fault::input, "must be FBX or glTF", [&] { add_clips(scene, "a.dae", "<COLLADA/>"); }));
}

TEST_CASE("ranges count the timeline's frames, or seconds from the take's start") {
    const Scene scene = load(long_take(), {"flap=60-72", "glide=1s-4s"});
    REQUIRE(scene.clips.size() == 2);
    CHECK(scene.clips[0].name == "flap");
    CHECK(scene.clips[0].key_times == std::vector{0.0, 0.5});
    CHECK(is_near(at(scene, 0.25), {66, 0, 0}));
    CHECK(is_near(at(scene, 3, origin, 1), {144, 0, 0}));
    CHECK(parse_range("early=-10--2").last == -2);
}

TEST_CASE("a range keeps the steps inside it, and starts after one on its first frame") {
    Fbx file{.settings = Fbx::property("TimeMode", "11")};
    file.animate(Fbx::sheet, "Lcl Translation", "Y",
                 {{0, 0, Fbx::hold}, {7 / 24.0, 1, Fbx::hold}, {20 / 24.0, 2, Fbx::hold}});
    const Scene scene = load(file, {"part=7-30"});
    REQUIRE(scene.clips[0].jump_times.size() == 1);
    CHECK(scene.clips[0].jump_times[0] == Approx(13 / 24.0));
    CHECK(at(scene, 0).y == Approx(1));
    CHECK(at(scene, scene.clips[0].jump_times[0]).y == Approx(2));
}

TEST_CASE("a range that makes no sense is a usage error") {
    const auto refused = [](std::initializer_list<std::string_view> ranges, std::string_view words) {
        return fails_with(Fault::usage, words, [&] { load(long_take(), ranges); });
    };
    CHECK(refused({"a=72-60"}, "ends before it starts"));
    CHECK(refused({"a=47-60"}, "from 48 to 144"));
    CHECK(refused({"a=1s-5s"}, "from 0 to 4 seconds"));
    CHECK(refused({"a=50-60", "a=60-70"}, "its own name"));
    for (const char* text : {"50-60", "=50-60", "a=50", "a=1s-60", "a="})
        CHECK(refused({text}, "is not a range"));
    CHECK(fails_with(Fault::usage, "give seconds", [] { cut_clip({.duration = 1}, {"a", 0, 1}); }));
}

TEST_CASE("--clip says which of several takes is cut") {
    Fbx file = long_take();
    const int layer = file.add("AnimationLayer", "", "", "", file.add("AnimationStack", "rise", "", "", 0));
    file.animate(Fbx::sheet, "Lcl Translation", "Y", {{0, 0}, {1, 24}}, layer);
    CHECK(fails_with(Fault::usage, "1: rise", [&] { load(file, {"a=6-12"}); }));
    CHECK(is_near(at(load(file, {"a=6-12"}, {"rise"}), 0), {0, 6, 0}));
    CHECK(is_near(at(load(file, {"rise=6-12"}, {"rise"}), 0), {0, 6, 0}));
}

TEST_CASE("a take too long to bake can be trimmed") {
    Fbx file = long_take();
    file.stop = 100 * 3600;
    Scene whole = load(file, {}), part = load(file, {"a=48-72"});
    CHECK(fails_with(Fault::input, "--range", [&] { narrow_scene(whole, {}); }));
    narrow_scene(part, {});
    CHECK(part.clips.at(0).duration == Approx(1));
}

TEST_CASE("removing root motion leaves the bob and the surge") {
    Fbx file;
    const int root = file.add("Model", "root", "Null", "", file.add("Model", "still", "Null", "", 0));
    file.connect(Fbx::sheet, root);
    file.animate(root, "Lcl Translation", "Z", {{0, 1}, {2, 6}, {4, 9}});
    file.animate(Fbx::sheet, "Lcl Translation", "Y", {{0, 0}, {2, 0.5}, {4, 0}});
    Scene scene = file.scene();
    remove_root_motion(scene);
    CHECK(is_near(at(scene, 0), {0, 0, 1}));
    CHECK(is_near(at(scene, 2), {0, 0.5, 2}));
    CHECK(is_near(at(scene, 4), {0, 0, 1}));
}

TEST_CASE("a flight round a circle stays in place") {
    const double degrees = GENERATE(90, -270, 360);
    Fbx file{.sheet_properties = Fbx::property("Lcl Translation", "3,0,0") + Fbx::property("RotationPivot", "-3,0,0")};
    file.animate(Fbx::sheet, "Lcl Rotation", "Y", {{0, 0}, {4, degrees}});
    Scene scene = file.scene();
    const double half = degrees * std::numbers::pi / 360;
    REQUIRE(is_near(at(scene, 2, tip), {4 * std::cos(half), 0, -4 * std::sin(half)}));
    remove_root_motion(scene);
    for (const double time : {1.0, 2.0, 4.0})
        CHECK(is_near(at(scene, time, tip), {4, 0, 0}));
}
