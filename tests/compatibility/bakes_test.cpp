// Bakes of each format version, stored as they were written. The bakes.toml of each says what they show.

#include "baker/preview/playback.h"
#include "formats/bake_folder.h"
#include "formats/codes.h"
#include "formats/convert.h"
#include "formats/halves.h"
#include "formats/manifest.h"
#include "formats/stamp.h"
#include "include/wingbeat/reader.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <glm/gtc/quaternion.hpp>

#include <set>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

const std::filesystem::path stored_bakes = WINGBEAT_SOURCE_DIR "/tests/compatibility";
constexpr float promised = 0.00501F; // The recipe's max-error.

struct Stored {
    explicit Stored(const std::string& name) : bake(convert_bake(read_bake(stored_bakes / name), Engine::gltf)) {}

    Bake bake;
    gpu::Device device{validated()};
    Stage stage = set_stage(device, bake);
};

glm::mat4 blade_at(const std::string& clip, double time) {
    const glm::dmat4 spin = turned(tau * time, {0, 0, 1}), hop = moved({0, time < 0.5 ? 0 : 0.5, 0});
    const std::map<std::string, glm::dmat4> poses = {
        {"spin", spin},
        {"hop", hop},
        {"jolt", hop * spin},
        {"fly", moved({0, 0, 20 * time}) * spin},
        {"swell", glm::dmat4(glm::dmat3(1 + time, 0, 0, 0, 1, 0, 0, 0, 1))}};
    return poses.at(clip);
}

std::vector<glm::vec4> rest_positions(const Bake& bake) {
    std::vector<glm::vec4> positions;
    for (const BakedMesh& mesh : bake.meshes)
        for (const glm::vec3& position : mesh.geometry.positions)
            positions.emplace_back(position, 1);
    return positions;
}

float apart(glm::vec3 one, glm::vec3 other) {
    return glm::distance(one, other);
}

void check_blade(Stage& stage) {
    const std::vector<glm::vec4> rest = rest_positions(stage.bake);
    for (const BakedClip& clip : stage.bake.clips)
        for (const double fraction : {0.0, 0.13, 0.49, 0.51, 0.87}) {
            const double time = fraction * clip.duration;
            CAPTURE(clip.name, time);
            const std::vector<PlayedVertex> played = play_vertices(stage, clip, time);
            for (std::size_t i = 0; i < rest.size(); ++i) {
                CHECK(apart(played.at(i).position, blade_at(clip.name, time) * rest[i]) < promised);
                CHECK(apart(played[i].normal, {0, 0, 1}) < 0.09F);
            }
        }
}

} // namespace

TEST_CASE("each stored bake opens whole") {
    const auto [name, encoding, engine] = GENERATE(table<std::string, std::string, Engine>({
        {"version-1/dense", "dense", Engine::gltf},
        {"version-1/basis", "basis", Engine::unreal},
        {"version-1/bone", "bone", Engine::godot},
        {"version-1/blur", "bone", Engine::unity},
        {"version-1/pivots", "pivots", Engine::gltf},
        {"version-1/colours", "colours", Engine::gltf},
        {"version-1/ribbons", "bone", Engine::gltf},
        {"version-2/blur", "bone", Engine::unity},
        {"version-2/cards", "bone", Engine::gltf},
        {"version-2/pivots", "pivots", Engine::gltf},
    }));
    CAPTURE(name);
    const Bake bake = read_bake(stored_bakes / name);
    CHECK(playback_name(bake) == encoding);
    CHECK(bake.engine == engine);

    std::set<std::string> present;
    for (const auto& entry : std::filesystem::directory_iterator(stored_bakes / name))
        present.insert(to_utf8(entry.path().filename()));
    for (const std::vector<std::string>& listed : {bake_files(bake), stamped_files(stored_bakes / name)})
        CHECK(std::set(listed.begin(), listed.end()) == present);

    const reader::Bake loaded = reader::load(stored_bakes / name);
    const reader::Material& red = loaded.materials.at(loaded.meshes.at(0).material);
    CHECK(red.base_colour == std::array<float, 4>{1, 0, 0, 1});
    CHECK(loaded.pictures.at(red.picture).rgba == std::vector<std::uint8_t>(16, 255));
}

TEST_CASE("each encoding plays the blade, with every blend, repeats and travel") {
    std::set<FrameBlend> blends;
    for (const char* name : {"version-1/dense", "version-1/basis", "version-1/bone"}) {
        CAPTURE(name);
        Stored stored(name);
        REQUIRE(stored.bake.clips.size() == 5);
        check_blade(stored.stage);
        for (const BakedClip& clip : stored.bake.clips)
            blends.insert(clip.blend);
    }
    CHECK(blends.size() == 4);
}

TEST_CASE("a bake for Unreal plays in its centimetres, with Z up") {
    const Bake files = read_bake(stored_bakes / "version-1/basis"), bake = as_imported(files);
    gpu::Device device(validated());
    Stage stage = set_stage(device, bake);
    const glm::vec4 expected = 100.0F * blade_at("fly", 1.2) * rest_positions(files)[0];
    CHECK(apart(play_vertices(stage, bake.clips.at(3), 1.2)[0].position, {expected.x, expected.z, expected.y}) <
          100 * promised);
}

TEST_CASE("a mesh that rests bent plays from its bind pose") {
    Stored stored("version-2/resting");
    const Geometry& mesh = stored.bake.meshes.at(0).geometry;
    for (const double time : {0.0, 0.3, 1.0}) {
        const std::vector<PlayedVertex> played = play_vertices(stored.stage, stored.bake.clips.at(0), time);
        for (std::size_t i = 0; i < played.size(); ++i) {
            const glm::vec2 uv = mesh.uv_sets[0][i];
            const auto bent = [&](double angle) {
                const glm::vec4 bound(2 * uv.x, 0.2F * uv.y, 0, 1);
                return glm::mix(
                    bound, glm::mat4(moved({1, 0, 0}) * turned(angle, {0, 0, 1}) * moved({-1, 0, 0})) * bound, uv.x);
            };
            CHECK(apart(mesh.positions[i], bent(tau / 4)) < promised);
            CHECK(apart(played[i].position, bent(-time)) < promised);
        }
    }
}

TEST_CASE("a LOD plays from the same textures") {
    Bake bake = Stored("version-1/basis").bake;
    REQUIRE(bake.lods.size() == 1);
    bake.meshes[0].geometry = bake.lods[0].meshes.at(0);
    CHECK(bake.meshes[0].geometry.indices.size() == 3 * 8);
    gpu::Device device(validated());
    Stage stage = set_stage(device, bake);
    check_blade(stage);
}

TEST_CASE("a socket follows its bone") {
    Stored stored("version-1/dense");
    for (const BakedClip& clip : stored.bake.clips) {
        CAPTURE(clip.name);
        const PlayedSocket socket = play_socket(stored.stage, clip, clip.sockets.at(0), 0.7);
        const glm::mat4 pose = blade_at(clip.name, 0.7);
        const glm::quat turn(socket.rotation.w, socket.rotation.x, socket.rotation.y, socket.rotation.z);
        CHECK(apart(socket.position, pose[3]) < promised);
        // The limit holds a quarter of the diagonal from the bone.
        CHECK(apart(turn * glm::vec3(0, 1, 0), pose[1]) * clip.error.diagonal / 4 < promised);
    }
}

TEST_CASE("the motion and the flowmap hold the blade's speed") {
    Stored stored("version-1/blur");
    check_blade(stored.stage);
    const BakedClip& clip = stored.bake.clips.at(0);
    for (const PlayedVertex& vertex : play_vertices(stored.stage, clip, 0.3)) {
        const glm::vec3 velocity = glm::cross(glm::vec3(0, 0, tau), glm::vec3(vertex.position));
        CHECK(apart(vertex.motion, velocity) < 0.02F * glm::length(velocity));
    }
    // Its middle is 0.6 m out, and goes along V, of which one is 0.2 m.
    const DataTexture& map = clip.flowmaps.at(0).texture;
    const glm::vec4 flow = read_halves(map, std::size_t{1} * map.width * (map.height / 2) + map.width / 2);
    CHECK(apart(flow, {0, 0.6 * tau / 0.2, 0}) < 0.4F);
    CHECK(flow.a == Approx(0.6 * tau).epsilon(0.02));
}

TEST_CASE("each tier of blur covers the blade's share of a turn") {
    const std::string name = GENERATE("version-1/blur", "version-2/blur", "version-2/cards");
    CAPTURE(name);
    Stored stored(name);
    CHECK(stored.bake.clips.at(0).blur.at(0).period == Approx(1));
    for (const Tier tier : {Tier::volume, Tier::cards}) {
        const Pixels pixels = render(stored.stage, plain_shot({0, 0, 1}, tier, 0.5, 1));
        for (const glm::vec2 place : {glm::vec2(0.5, 0), {0, -0.6}, {-0.5, 0.5}}) {
            CAPTURE(tier, place.x, place.y);
            const glm::vec4 pixel = pixel_at(pixels, place.x, place.y);
            CHECK(pixel.a == Approx(2 * std::asin(0.1 / glm::length(place)) / tau).epsilon(0.2));
            CHECK(pixel.r > 10 * pixel.g);
        }
        CHECK(pixel_at(pixels, 1.1F, 1.1F).a == 0);
    }
}

TEST_CASE("grass stands in a calm, and leans from its root in a wind") {
    const std::string name = GENERATE("version-1/pivots", "version-1/colours", "version-2/pivots");
    CAPTURE(name);
    Stored stored(name);
    // How far right it is, low down and high up, in a picture where -Z is to the right.
    const auto reach_in = [&](float strength) {
        Shot shot = plain_shot({1, 0, 1}, Tier::sharp, 0.4, 0);
        shot.camera.eye += glm::vec3(1, 0, 2);
        shot.camera.target = {1, 0, 2};
        shot.weather = {.direction = {0, 0, -1}, .strength = strength, .gustiness = 0};
        const Pixels pixels = render(stored.stage, shot);
        const auto middle_at = [&](float height) {
            float sum = 0, weight = 0;
            for (int column = -40; column < 40; ++column) {
                const float right = 0.025F * (static_cast<float>(column) + 0.5F);
                sum += right * pixel_at(pixels, right, height).a;
                weight += pixel_at(pixels, right, height).a;
            }
            return sum / weight;
        };
        return glm::vec2(middle_at(0.02F), middle_at(0.9F));
    };
    CHECK(glm::length(reach_in(0)) < 0.015F);
    // The tip goes about `bend`, 0.22 radians, of which the picture shows 0.7.
    CHECK(std::abs(reach_in(1).x) < 0.015F);
    CHECK(reach_in(1).y == Approx(0.13).margin(0.09));

    const Wind& wind = stored.bake.wind.value();
    CHECK(wind.elements == glm::ivec4(0, 0, 0, 1));
    if (const Page& page = stored.bake.pages.at(0); name == "version-1/pivots") {
        const auto codes = [&](std::size_t texel) { return read_codes(&page.animation.halves.at(4 * texel)); };
        CHECK(apart(wind.origin + wind.step * glm::vec3(codes(page.slots)), {1, 0, 2}) < 1e-4F);
        CHECK(apart(codes(page.slots + 1) / 30720.0F, {0, 1, 0}) < 1e-4F);
    }
}

TEST_CASE("a ribbon lies along its guide, follows its bone and glows") {
    Stored stored("version-1/ribbons");
    REQUIRE(stored.bake.ribbons.value().meshes == std::vector{1U});
    const BakedClip& clip = stored.bake.clips.at(0);
    for (const double time : {0.0, 1.0}) {
        Box box;
        for (const PlayedVertex& vertex : play_vertices(stored.stage, clip, time))
            box.add(vertex.position);
        CHECK(box.min.x == Approx(-1 - time).margin(0.03));
        CHECK(box.max.x == Approx(1 + time).margin(promised));
        CHECK(box.size().y == Approx(0.2).margin(promised));
    }
    const Pixels pixels = render(stored.stage, plain_shot({0, 0, 1}, Tier::sharp, 0, 0));
    CHECK(pixel_at(pixels, -0.5F, 0).g > 0.5F);
    CHECK(pixel_at(pixels, -0.5F, 0.3F).g == 0);
}
