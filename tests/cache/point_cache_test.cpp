#include "baker/cook/cook.h"
#include "baker/cook/recipe.h"
#include "baker/preview/playback.h"
#include "tests/cache/cloth.h"
#include "tests/support/failure.h"
#include "tests/support/models.h"

#include <glm/gtc/quaternion.hpp>

#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// At 24 frames a second.
std::string cached_fbx(std::string_view cache, bool with_take = true) {
    Fbx file{.settings = Fbx::property("TimeMode", "11"), .start = with_take ? 1.0 : 0, .stop = with_take ? 3.0 : 0};
    const int deformer = file.add("Deformer", "", "VertexCacheDeformer",
                                  Fbx::properties(Fbx::property("ChannelName", "\"sheetShape\"")), Fbx::geometry);
    file.add("Cache", "", "", Fbx::properties(Fbx::property("CacheFileName", fmt::format("\"{}\"", cache))), deformer);
    return file.ascii();
}

Scene with_cache(const std::filesystem::path& model, const std::filesystem::path& cache, double fps = 0) {
    std::vector<std::string> clips;
    return load_scene(model, {.caches = {cache}, .cache_fps = fps}, clips, Kitchen().guard);
}

constexpr int cells = 12;

/// A strip 2 m along X, rolled up about Y by `bend` radians a metre.
glm::vec3 rolled(glm::vec3 flat, float bend) {
    return bend == 0 ? flat : glm::vec3(std::sin(bend * flat.x) / bend, flat.y, (1 - std::cos(bend * flat.x)) / bend);
}

/// Its points are in an order of their own, which Assimp does not keep.
std::string strip_obj(std::vector<glm::vec3>& points) {
    std::string text;
    for (int i = 0; i < 2 * cells + 2; ++i) {
        const int column = cells - i / 2;
        points.emplace_back(2.0 * column / cells, i % 2, 0);
        text += fmt::format("v {} {} 0\n", points.back().x, points.back().y);
    }
    for (int i = 1; i < 2 * cells; i += 2)
        text += fmt::format("f {} {} {} {}\n", i, i + 1, i + 3, i + 2);
    return text;
}

/// `place` gives a point's place in each frame from 0 to `last`.
PointFrames frames_of(const std::vector<glm::vec3>& points, int last, glm::vec3 (*place)(glm::vec3 flat, int frame)) {
    PointFrames frames;
    for (int frame = 0; frame <= last; ++frame)
        for (glm::vec3& point : frames.emplace_back(points))
            point = place(point, frame);
    return frames;
}

} // namespace

TEST_CASE("a Maya cache plays on its take's time, in each of its layouts") {
    const MayaCache maya{GENERATE(false, true), GENERATE(false, true), GENERATE(false, true)};
    const ScratchFolder folder;
    const PointFrames frames = rising_tip({0, 2, 3});
    const std::string extension = maya.wide ? "mcx" : "mc";
    put_file(folder, "model_fpc/sheet.xml", maya.description(1, 3));
    for (int frame = 1; maya.file_a_frame && frame <= 3; ++frame)
        put_file(folder, fmt::format("model_fpc/sheetFrame{}.{}", frame, extension),
                 maya.data({frames[frame - 1]}, frame));
    if (!maya.file_a_frame)
        put_file(folder, "model_fpc/sheet." + extension, maya.data(frames, 1));
    const auto model = put_file(folder, "model.fbx", cached_fbx(R"(D:\shots\model_fpc\sheet.xml)"));
    const Scene scene = import_scene(model);
    CHECK(scene.warnings.empty());
    CHECK(is_near(played(scene, 1.5), {1, 0, 2.5}));

    put_file(folder, "model_fpc/sheet.xml", maya.description(1, 4));
    CHECK(fails_with(Fault::input, "lacks frame 4", [&] { import_scene(model); }));
}

TEST_CASE("a cache in a file with no take is one clip, from its first sample to its last") {
    const ScratchFolder folder;
    put_file(folder, "sheet.pc2", pc2_file(rising_tip({0, 2, 3}), 48, 12));
    const Scene scene = import_scene(put_file(folder, "model.fbx", cached_fbx("sheet.pc2", false)));
    REQUIRE(scene.clips.size() == 1);
    CHECK(scene.clips[0].duration == Approx(1));
    CHECK(is_near(played(scene, 0.25), {1, 0, 1}));
}

TEST_CASE("a cache that cannot be played is an error that names both files") {
    const ScratchFolder folder;
    const auto model = put_file(folder, "model.fbx", cached_fbx("sheet.pc2"));
    const auto refused = [&](std::string_view words) {
        return std::ranges::all_of(
            std::array<std::string_view, 3>{words, "model.fbx", "sheet.pc2"},
            [&](std::string_view part) { return fails_with(Fault::input, part, [&] { import_scene(model); }); });
    };
    CHECK(refused("is missing"));
    const auto other = put_file(folder, "other.mdd", mdd_file(rising_tip({0, 4}), {1, 3}));
    CHECK(is_near(played(with_cache(model, other), 1), {1, 0, 2}));

    put_file(folder, "sheet.pc2", pc2_file(rising_tip({0, 2, 3})).substr(0, 130));
    CHECK(refused("cut short"));
    put_file(folder, "sheet.pc2", pc2_file({{origin, tip}}));
    CHECK(refused("has 2 points, and mesh 'sheet' has 3"));
    CHECK(
        fails_with(Fault::input, "fits no mesh: 'sheet' has 3", [&] { with_cache(model, folder.path / "sheet.pc2"); }));
    CHECK(fails_with(Fault::input, "point 1 to infinity or NaN", [&] {
        put_file(folder, "sheet.pc2", pc2_file(rising_tip({0, NAN})));
        import_scene(model);
    }));
}

TEST_CASE("--cache finds the mesh's order and axes, and turns its normals") {
    const ScratchFolder folder;
    std::vector<glm::vec3> points;
    const auto model = put_file(folder, "strip.obj", strip_obj(points));
    const bool z_up = GENERATE(false, true);
    PointFrames frames;
    for (const float bend : {0.0F, 0.7F, 1.5F}) {
        for (glm::vec3& point : frames.emplace_back(points)) {
            point = rolled(point, bend);
            point = z_up ? glm::vec3(point.x, -point.z, point.y) : point;
        }
    }
    const Scene scene = with_cache(model, put_file(folder, "a.pc2", pc2_file(frames, 1)), 2);
    const HostSamples samples = sampled(scene, {1});
    for (std::size_t vertex = 0; vertex < samples.vertices; ++vertex) {
        const glm::vec3 flat = scene.meshes[0].geometry.positions[vertex];
        CHECK(is_near(samples.at(0, vertex), rolled(flat, 1.5F)));
        const glm::vec4 frame = samples.tangent_frames[vertex];
        const glm::vec3 normal = glm::quat(frame.w, glm::vec3(frame)) * glm::vec3(0, 0, 1);
        CHECK(glm::dot(normal, glm::vec3(-std::sin(1.5F * flat.x), 0, std::cos(1.5F * flat.x))) > 0.99F);
    }
}

TEST_CASE("points that start in one place may part, in each format that keeps their order") {
    const ScratchFolder folder;
    const std::vector<glm::vec3> whole = {{0, 1, 0}, {1, 1, 0}, tip, origin, tip, {0, 1, 0}};
    std::vector<glm::vec3> torn = whole;
    std::for_each_n(torn.begin(), 3, [](glm::vec3& point) { point.z = 2; });
    const auto cache = put_file(folder, "a.pc2", pc2_file({whole, torn}, 0, 24));
    const auto model =
        GENERATE(true, false)
            ? put_file(folder, "a.OBJ",
                       "\xEF\xBB\xBFv 0 1 0\r\nv\t1 1 0\r\n v 1 0 0\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\n"
                       "o b\r\nf 4 5 6\r\no a\r\nf 3 2 1\r\n")
            : put_file(folder, "a.ply",
                       "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\n"
                       "property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n"
                       "0 1 0\n1 1 0\n1 0 0\n0 0 0\n1 0 0\n0 1 0\n3 3 4 5\n3 2 1 0\n");
    const Scene scene = with_cache(model, cache);
    CHECK(scene.meshes[0].geometry.colour_sets.empty());
    const HostSamples samples = sampled(scene, {1});
    REQUIRE(samples.vertices == 6);
    for (std::size_t vertex = 0; vertex < 6; ++vertex)
        CHECK(is_near(samples.at(0, vertex), torn[vertex < 3 ? vertex + 3 : 5 - vertex]));
}

TEST_CASE("two objects of an OBJ with as many points each take the cache of their name") {
    const ScratchFolder folder;
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n";
    const auto model = put_file(folder, "both.obj", "o a\n" + triangle + "o b\n" + triangle);
    const MotionOptions options{.caches = {put_file(folder, "a.pc2", pc2_file(rising_tip({0, 1}), 0, 24)),
                                           put_file(folder, "b.pc2", pc2_file(rising_tip({0, 2}), 0, 24))}};
    std::vector<std::string> clips;
    const HostSamples samples = sampled(load_scene(model, options, clips, Kitchen().guard), {1});
    CHECK(is_near(samples.at(0, 1), {1, 0, 1}));
    CHECK(is_near(samples.at(0, 4), {1, 0, 2}));
}

TEST_CASE("pieces that move rigidly are stored as one transform each") {
    std::mt19937 random(7);
    const auto vector = [&] {
        std::uniform_real_distribution number(-1.0F, 1.0F);
        return glm::vec3{number(random), number(random), number(random)};
    };
    constexpr int pieces = 5, corners_each = 60;
    PointFrames frames(9);
    std::vector<int> corners;
    for (int piece = 0; piece < pieces; ++piece) {
        const glm::dvec3 way = vector(), axis = glm::normalize(vector());
        for (int i = 0; i < corners_each; ++i) {
            const glm::dvec4 point(vector(), 1);
            for (int frame = 0; frame < std::ssize(frames); ++frame)
                frames[frame].emplace_back(moved(way * (frame * frame / 64.0)) * turned(0.05 * frame, axis) * point);
            for (int corner = 0; i >= 2 && corner < 3; ++corner)
                corners.push_back(piece * corners_each + i - corner);
        }
    }
    const ScratchFolder folder;
    const std::vector sizes(corners.size() / 3, 3);
    const Scene scene =
        import_scene(put_file(folder, "wall.abc", abc_file({abc_mesh("wall", frames, sizes, corners)})));
    CHECK(scene.caches.empty());
    CHECK(is_near(played(scene, 6.5, frames[0][70]), (frames[6][70] + frames[7][70]) / 2.0F));

    BakeOptions options = without_blur();
    options.flow = false;
    Baked baked(scene, options);
    CHECK(baked.bake.encoding == Encoding::bone);
    CHECK(baked.bake.clips[0].storage[0].terms == 1);
    for (const PlayedVertex& vertex : play_vertices(baked.stage, baked.bake.clips[0], 7)) {
        const auto apart = [&](glm::vec3 point) { return glm::distance(point, glm::vec3(vertex.position)); };
        REQUIRE(apart(std::ranges::min(frames[7], {}, apart)) < 0.007F);
    }
}

TEST_CASE("a cache's travel is its body's, whatever its wings do") {
    const ScratchFolder folder;
    std::vector<glm::vec3> points;
    const auto model = put_file(folder, "wing.obj", strip_obj(points));
    const PointFrames frames = frames_of(points, 24, [](glm::vec3 flat, int frame) {
        return glm::vec3(flat.x, flat.y, 0.5 * frame + std::max(flat.x - 0.5, 0.0) * std::sin(frame));
    });
    std::vector<std::string> clips;
    const MotionOptions options{.root_motion = RootMotion::remove,
                                .caches = {put_file(folder, "a.pc2", pc2_file(frames))}};
    const Scene scene = load_scene(model, options, clips, Kitchen().guard);
    CHECK(is_near(played(scene, 1, origin), origin));
    CHECK(is_near(played(scene, 0.5, {2, 0, 0}), {2, 0, 1.5 * std::sin(12)}));
}

TEST_CASE("a cached wing gets blur, flow and LODs, and its cache is an input") {
    const ScratchFolder folder;
    std::vector<glm::vec3> points;
    const auto model = put_file(folder, "wing.obj", strip_obj(points));
    const PointFrames frames = frames_of(points, 16, [](glm::vec3 flat, int frame) {
        return rolled(flat, frame % 8 == 0 ? 0 : static_cast<float>(0.8 * std::sin(tau * frame / 16)));
    });
    const auto cache = put_file(folder, "wing.pc2", pc2_file(frames));
    Kitchen kitchen{.device_options = validated()};
    const Settings settings = {
        {"cache", {to_utf8(cache)}}, {"lods", {"1"}}, {"blur-bytes", {"64KiB"}}, {"blur-tiers", {"cards"}}};
    const Asset asset = make_asset(model, folder.path / "out", {{}, settings});
    const Cooked cooked = cook(kitchen, asset);
    INFO((cooked.error ? cooked.error->what() : ""));
    REQUIRE(cooked.status == CookStatus::baked);
    CHECK(std::ranges::count(cooked.inputs, cache) == 1);
    CHECK(cooked.manifest.clips.at(0).loop);
    CHECK(cooked.manifest.clips[0].blur.size() == 1);
    CHECK(cooked.manifest.lods.size() == 1);
    CHECK(cook(kitchen, asset).status == CookStatus::up_to_date);
    put_file(folder, "wing.pc2", "");
    CHECK(cook(kitchen, asset).error.has_value());
}
