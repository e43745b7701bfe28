// The decoders here follow the layouts' own descriptions, and are compared with motion that is known on paper.

#include "baker/bake/exports.h"
#include "baker/export/openvat.h"
#include "tests/export/readers.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

using Motion = std::function<glm::dmat4(double)>;

// A sheet that no swap or mirror of axes maps onto itself.
constexpr glm::vec3 corner(0.1, 0.2, -0.3), along(0.8, 0.1, 0.3), across(-0.1, 0.5, 0.1);

glm::dmat4 flap(double time) {
    return moved({0.1 * std::sin(tau * time), 0, 0.05 * std::cos(tau * time)}) *
           turned(0.5 * std::sin(tau * time), {1, 2, 3});
}

glm::dmat4 leave(double time) {
    return moved({0.3 * time, -0.2 * time, 0.6 * time}) * turned(time, {3, -1, 2});
}

/// Clips of one second.
Scene model(const std::vector<Motion>& motions, int cells = 3) {
    Scene scene;
    add_mesh(scene, add_node(scene, "sheet"), sheet(corner, along, across, cells, cells));
    for (const Motion& motion : motions)
        add_clip(scene, 1, [=](double time) { return std::vector{motion(time)}; });
    return scene;
}

struct Exported {
    Exported(const Scene& scene, Export layout, double limit, HoudiniTarget target = HoudiniTarget::right_handed_y_up,
             LoopMode loop = LoopMode::automatic)
        : baked(scene, {.each_clip = {.accuracy = {.max_error = {0.8 * limit, false}}, .loop = loop, .blur = false},
                        .mode = Mode::dense,
                        .flow = false}),
          limits(scene.clips.size(), limit),
          files(export_bake(baked.device, baked.bake, layout, "a bird", limits, warnings, target)) {}

    bool warns(std::string_view words) const {
        return std::ranges::any_of(warnings, [&](const std::string& text) { return text.find(words) != text.npos; });
    }

    Baked baked;
    std::vector<double> limits;
    std::vector<std::string> warnings;
    std::vector<Attachment> files;
};

struct Decoded {
    glm::vec3 position{0}, normal{0}, tangent{0};
};

/// The worst errors of some decoded vertices, which their first UVs identify.
struct Errors {
    float position = 0, normal = 0, tangent = 0;
    int vertices = 0;

    void add(const ImportedVertex& vertex, const Decoded& decoded, const glm::mat4& truth) {
        const glm::vec3 rest = corner + vertex.uvs[0].x * along + (1 - vertex.uvs[0].y) * across;
        const auto turn = [&](glm::vec3 found, glm::vec3 at_rest) {
            return glm::distance(glm::normalize(found), glm::normalize(glm::mat3(truth) * at_rest));
        };
        position = std::max(position, glm::distance(decoded.position, glm::vec3(truth * glm::vec4(rest, 1))));
        normal = std::max(normal, turn(decoded.normal, glm::cross(along, across)));
        if (decoded.tangent != glm::vec3(0))
            tangent = std::max(tangent, turn(decoded.tangent, along));
        ++vertices;
    }

    void check(double limit) const {
        CHECK(vertices > 0);
        CHECK(position <= limit);
        CHECK(normal < 0.02F);
        CHECK(tangent < 0.02F);
    }
};

/// The start, the end, the last moment before a loop's seam, and times between frames.
constexpr std::array times = {0.0, 0.137, 0.31, 0.5, 0.77, 0.985, 0.9999, 1.0};

template <typename Fetch>
Decoded blend_frames(double at, int count, Fetch fetch) {
    const int frame = static_cast<int>(at);
    const Decoded a = fetch(frame % count), b = fetch((frame + 1) % count);
    const auto fraction = static_cast<float>(at - frame);
    return {glm::mix(a.position, b.position, fraction), glm::mix(a.normal, b.normal, fraction),
            glm::mix(a.tangent, b.tangent, fraction)};
}

struct OpenVat {
    explicit OpenVat(const std::vector<Attachment>& files, const std::string& stem = "openvat/a_bird_vat/a_bird")
        : info(read_json(contents_of(files, stem + "-remap_info.json"))),
          texture(read_texture(contents_of(files, stem + "_vat.exr"))),
          fbx(read_meshes(contents_of(files, stem + ".fbx"), "fbx")),
          glb(read_meshes(contents_of(files, stem + ".glb"), "glb")) {}

    /// An offset and a normal, in Blender's axes.
    Decoded play(glm::vec2 lookup, const std::string& clip_name, double time) const {
        const nlohmann::json& clip = info.at("animations").at(clip_name);
        const int first = clip.at("startFrame").get<int>() - 1;
        const auto corner_of = [&](const char* key) {
            const std::vector<float> numbers = info.at("os-remap").at(key);
            return glm::vec3(numbers.at(0), numbers.at(1), numbers.at(2));
        };
        const glm::vec3 low = corner_of("Min"), high = corner_of("Max");
        return blend_frames(
            time * clip.at("framerate").get<double>(), clip.at("endFrame").get<int>() - first, [&](int f) {
                const glm::vec2 uv = lookup - glm::vec2(0, static_cast<double>(first + f) / texture.height);
                return Decoded{glm::mix(low, high, glm::clamp(glm::vec3(texture.at(uv)), 0.0F, 1.0F)),
                               2.0F * glm::vec3(texture.at(uv - glm::vec2(0, 0.5))) - 1.0F};
            });
    }

    /// Godot adds the offset to the glb's Y-up vertices. Unity adds it to the FBX's, under their node.
    void check(const std::string& clip, const Motion& motion, double limit, std::size_t stride = 1) const {
        Errors godot, unity;
        const auto y_up = [](glm::vec3 v) { return glm::vec3(v.x, v.z, -v.y); };
        for (const double time : times) {
            for (const ImportedMesh& mesh : glb)
                for (std::size_t i = 0; i < mesh.vertices.size(); i += stride) {
                    const ImportedVertex& vertex = mesh.vertices[i];
                    const Decoded d = play(vertex.uvs.at(1), clip, time);
                    godot.add(vertex, {vertex.position + y_up(d.position), y_up(d.normal)}, motion(time));
                }
            for (const ImportedMesh& mesh : fbx)
                for (std::size_t i = 0; i < mesh.vertices.size(); i += stride) {
                    const ImportedVertex& vertex = mesh.vertices[i];
                    const Decoded d = play(vertex.uvs.at(1), clip, time);
                    const glm::vec3 local = vertex.position * static_cast<float>(mesh.centimetres_a_unit / 100);
                    unity.add(vertex,
                              {mesh.node * glm::vec4(local + 0.01F * d.position, 1), glm::mat3(mesh.node) * d.normal},
                              motion(time));
                }
        }
        godot.check(limit);
        unity.check(limit);
    }

    nlohmann::json info;
    Texture texture;
    std::vector<ImportedMesh> fbx, glb;
};

/// Plays in the engine's own space, into which its importer takes the mesh by `to_engine`.
void check_houdini(const std::vector<Attachment>& files, const std::string& stem, const Motion& motion, double limit,
                   HoudiniTarget target = HoudiniTarget::right_handed_y_up) {
    const glm::mat3 to_engine = target == HoudiniTarget::unity    ? glm::mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)
                                : target == HoudiniTarget::unreal ? glm::mat3(100, 0, 0, 0, 0, 100, 0, 100, 0)
                                                                  : glm::mat3(1);
    const glm::mat3 back = glm::inverse(to_engine);
    const glm::vec3 up = target == HoudiniTarget::unreal ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
    const glm::vec3 side(target == HoudiniTarget::unity ? -1 : 1, 0, 0);
    const nlohmann::json data = read_json(contents_of(files, stem + "_data.json")).at(0);
    const Texture offsets = read_texture(contents_of(files, stem + "_pos.exr"));
    const Texture rotations = read_texture(contents_of(files, stem + "_rot.exr"));
    const int frames = data.at("Frame Count");
    const auto bound = [&](const std::string& end) {
        return back * glm::vec3(data.at("Bound " + end + " X").get<float>(),
                                data.at("Bound " + end + " Y").get<float>(),
                                data.at("Bound " + end + " Z").get<float>());
    };
    Box bounds;
    bounds.add(bound("Min"));
    bounds.add(bound("Max"));
    const glm::vec3 below = glm::fract(-10.0F * bounds.min), above = glm::fract(10.0F * bounds.max);
    CHECK((above.z >= 0.5F && above.z < 0.505F)); // HDR, one texture, under a hundred rows.
    CHECK(static_cast<int>(100 * below.y) * frames == offsets.height);
    CHECK(std::round(100 * below.y) == std::floor(100 * below.y));
    CHECK(above.y == 0);
    const glm::vec2 active(1 - below.z, 1 - below.x);

    Errors errors;
    Box mesh_bounds;
    int hidden = 0;
    bool inside = true;
    for (const ImportedMesh& mesh : read_meshes(contents_of(files, stem + "_mesh.fbx"), "fbx")) {
        for (const ImportedVertex& vertex : mesh.vertices) {
            const glm::vec3 metres = glm::vec3(mesh.node * glm::vec4(vertex.position, 1)) *
                                     static_cast<float>(mesh.centimetres_a_unit / 100);
            mesh_bounds.add(metres);
            const glm::vec2 lookup = vertex.uvs.at(1);
            if (lookup.y <= 0.1F) {
                ++hidden;
                continue;
            }
            for (const double time : times) {
                const Decoded d = blend_frames(time * data.at("Houdini FPS").get<double>(), frames, [&](int frame) {
                    const glm::vec2 uv(lookup.x * active.x,
                                       1 - (1 - lookup.y + static_cast<double>(frame) / frames) * active.y);
                    const glm::vec4 q = rotations.at(uv);
                    const glm::quat rotation(q.w, q.x, q.y, q.z);
                    return Decoded{to_engine * metres + glm::vec3(offsets.at(uv)), rotation * up, rotation * side};
                });
                errors.add(vertex, {back * d.position, back * d.normal, back * d.tangent}, motion(time));
                inside &= glm::clamp(back * d.position, bounds.min - 1e-3F, bounds.max + 1e-3F) == back * d.position;
            }
        }
    }
    CHECK(hidden == 6);
    CHECK(inside);
    CHECK(glm::distance(mesh_bounds.min, bounds.min) + glm::distance(mesh_bounds.max, bounds.max) < 1e-4F);
    errors.check(limit);
}

} // namespace

TEST_CASE("OpenVAT plays a loop and a one-shot from one texture, in either mesh") {
    Scene scene = model({flap, leave});
    scene.meshes.push_back(scene.meshes[0]);
    add_mesh(scene, 0, sheet(corner, along, across, 2, 1));
    const Exported exported(scene, Export::openvat, 0.004);
    const OpenVat vat(exported.files);
    vat.check("clip 0", flap, 0.004);
    vat.check("clip 1", leave, 0.004);
    CHECK(exported.warnings.empty());
    CHECK(vat.texture.halves);
    CHECK(vat.fbx.size() == 2); // One for each material.
    CHECK(vat.fbx[0].vertices[0].uvs.at(2) == vat.fbx[0].vertices[0].uvs[1]);
    CHECK(vat.info["animations"]["clip 0"]["looping"] == true);
    CHECK(vat.info["animations"]["clip 1"]["looping"] == false);
    const std::uint32_t frames = exported.baked.bake.clips[0].frames + exported.baked.bake.clips[1].frames + 1;
    CHECK(vat.info["os-remap"]["Frames"] == frames);
    CHECK(vat.texture.height == static_cast<int>(2 * frames));
}

TEST_CASE("OpenVAT wraps many vertices into powers of two") {
    const Exported exported(model({flap}, 91), Export::openvat, 0.01);
    const OpenVat vat(exported.files);
    CHECK(std::has_single_bit(static_cast<unsigned>(vat.texture.width)));
    CHECK(std::has_single_bit(static_cast<unsigned>(vat.texture.height)));
    CHECK(std::max(vat.texture.width, vat.texture.height) <= 2 * std::min(vat.texture.width, vat.texture.height));
    vat.check("clip 0", flap, 0.01, 97);
}

TEST_CASE("Houdini's layout plays each clip in each target's axes") {
    const HoudiniTarget target =
        GENERATE(HoudiniTarget::right_handed_y_up, HoudiniTarget::unity, HoudiniTarget::unreal);
    Scene scene = model({flap, leave});
    add_mesh(scene, 0, sheet(corner, along, across, 2, 1));
    const Exported exported(scene, Export::houdini, 0.004, target);
    check_houdini(exported.files, "houdini/a_bird_0_clip_0", flap, 0.004, target);
    check_houdini(exported.files, "houdini/a_bird_1_clip_1", leave, 0.004, target);
    CHECK(exported.warnings.empty());
}

TEST_CASE("Houdini's layout hides no vertex of a still clip of many rows") {
    const Motion still = [](double) { return glm::dmat4(1); };
    const Exported exported(model({leave, still}, 65), Export::houdini, 0.01);
    CHECK(read_texture(contents_of(exported.files, "houdini/a_bird_1_clip_1_pos.exr")).height == 5 * 2);
    check_houdini(exported.files, "houdini/a_bird_1_clip_1", still, 0.01);
}

TEST_CASE("offsets that halves cannot hold are written as floats") {
    const Motion travel = [](double time) { return moved({0, 0, 9.7 * time}) * flap(time); };
    const Exported openvat(model({travel}), Export::openvat, 0.002), houdini(model({travel}), Export::houdini, 0.002);
    const OpenVat vat(openvat.files);
    CHECK(!vat.texture.halves);
    vat.check("clip 0", travel, 0.002);
    check_houdini(houdini.files, "houdini/a_bird", travel, 0.002);
    CHECK(openvat.warns("32-bit floats"));
    CHECK(houdini.warns("32-bit floats"));
}

TEST_CASE("a loop that does not close keeps its last frame") {
    const Exported exported(model({leave}), Export::openvat, 0.004, {}, LoopMode::on);
    OpenVat(exported.files).check("clip 0", leave, 0.004);
    CHECK(exported.warns("one more frame"));
}

TEST_CASE("the lookup is the second UV set, however many the model has") {
    Scene scene = model({flap});
    std::vector<std::vector<glm::vec2>>& sets = scene.meshes[0].geometry.uv_sets;
    SECTION("none") {
        const OpenVat with_one(Exported(scene, Export::openvat, 0.004).files);
        sets.clear();
        const OpenVat vat(Exported(scene, Export::openvat, 0.004).files);
        CHECK(vat.fbx[0].vertices.back().uvs.at(1) == with_one.fbx[0].vertices.back().uvs.at(1));
    }
    SECTION("two") {
        sets.emplace_back(sets[0].size(), glm::vec2(7, 0.5));
        const Exported exported(scene, Export::openvat, 0.004);
        const OpenVat vat(exported.files);
        vat.check("clip 0", flap, 0.004);
        CHECK(vat.fbx[0].vertices[0].uvs.at(2) == glm::vec2(7, 0.5));
        CHECK(exported.warns("moved up by one"));
    }
}

TEST_CASE("exports report, refuse and repeat themselves") {
    const Export layout = GENERATE(Export::openvat, Export::houdini);
    Exported exported(model({flap}), layout, 0.004);
    Bake& bake = exported.baked.bake;
    const auto again = [&](double limit) {
        return export_bake(exported.baked.device, bake, layout, "a bird", {&limit, 1}, exported.warnings);
    };
    for (const Attachment& file : again(0.004))
        CHECK((file.contents == contents_of(exported.files, file.file)));
    CHECK(fails_with(Fault::limit, "--max-error", [&] { again(bake.clips[0].error.worst / 2); }));
    again(0);
    CHECK(exported.warns("plays clip 'clip 0' within"));
}

TEST_CASE("the writers warn of steps, and refuse what does not fit") {
    Bake bake{.lookup_uv_set = 1, .materials = {{}}, .clips = {{.duration = 1, .blend = FrameBlend::step}}};
    bake.meshes.push_back({.geometry = sheet(corner, along, across, 1, 1)});
    Frame frame{bake.meshes[0].geometry.positions, {4, glm::quat(1, 0, 0, 0)}};
    const std::array limits = {1.0};
    const ExportSource source{bake, "model", limits, [&](std::size_t, std::uint32_t) { return frame; }};
    std::vector<std::string> warnings;
    write_openvat(source, warnings);
    CHECK_THAT(warnings.at(0), Catch::Matchers::StartsWith("--export openvat: clip '' has stepped keys"));

    frame.positions[0].z = 50'000;
    CHECK(fails_with(Fault::limit, "from the origin", [&] { write_houdini(source, {}, warnings); }));
    bake.clips[0].frames = 9000;
    CHECK(fails_with(Fault::limit, "do not fit", [&] { write_houdini(source, {}, warnings); }));
    CHECK(fails_with(Fault::limit, "do not fit", [&] { write_openvat(source, warnings); }));
}

TEST_CASE("any name becomes a plain file name") {
    CHECK(file_name_from("../Rig|Fly 2.v1") == "_._Rig_Fly_2.v1");
    CHECK(file_name_from("鳥 é") == "鳥_é");
    CHECK(file_name_from(std::string(62, 'a') + "鳥") == std::string(62, 'a'));
    CHECK(file_name_from("caf\xE9") == "café");
    CHECK(file_name_from("COM¹") == "_COM¹");
    CHECK(file_name_from("") == "unnamed");
}
