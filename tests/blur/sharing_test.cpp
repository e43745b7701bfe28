#include "baker/bake/budget.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/manifest.h"
#include "include/wingbeat/reader.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// Adds the clip of another model with the same nodes, with each pose changed.
void add_variant(Scene& scene, const Scene& other, const std::function<glm::dmat4(double)>& carry, double delay = 0) {
    Clip clip = other.clips[0];
    clip.name = "clip " + std::to_string(scene.clips.size());
    clip.pose_at = [pose_at = clip.pose_at, carry, delay](double time) {
        Pose pose = pose_at(time + delay);
        for (glm::dmat4& node : pose.nodes)
            node = carry(time) * node;
        return pose;
    };
    scene.clips.push_back(clip);
}

glm::dmat4 in_place(double /*time*/) {
    return glm::dmat4(1);
}

/// The volume's, for a fraction of a cycle.
double error_of(Baked& baked, std::size_t clip, double cycles) {
    const BlurPart& part = baked.bake.clips[clip].blur.at(0);
    Shot shot = plain_shot({0.4, 0.6, 0.7}, Tier::reference, 0.3, cycles * part.period / part.repeats, 64);
    shot.clip = clip;
    shot.only_part = 0;
    shot.reference_steps = 65;
    const Pixels truth = render(baked.stage, shot);
    shot.tier = Tier::volume;
    return alpha_error(render(baked.stage, shot), truth);
}

const std::string& volume_file(const Baked& baked, std::size_t clip) {
    return baked.bake.clips[clip].blur.at(0).volume.texture.file;
}

} // namespace

TEST_CASE("clips with the same beat share one blur, at any pace and on any course, and no others do") {
    Scene scene = flyer();
    add_variant(scene, flyer({.beats = 5}), [](double time) {
        return moved({0, 0, 0.3 * time}) * turned(0.8, {0, 1, 0});
    });
    add_variant(scene, flyer({.stroke = 0.85}), in_place);
    add_variant(scene, flyer(), in_place, 0.25);
    add_variant(scene, flyer({.bob = 0.25}), in_place);
    Baked baked(scene, {.flow = false});
    CHECK(volume_file(baked, 1) == volume_file(baked, 0));
    CHECK(baked.bake.clips[1].blur[0].period == Approx(0.2).epsilon(0.001));
    CHECK(error_of(baked, 1, 1) < 0.1);
    CHECK(error_of(baked, 1, 0.3) < 0.15);
    // A smaller stroke, a later start, and a bob at the beat's own rate.
    for (const std::size_t clip : {2, 3, 4})
        CHECK(volume_file(baked, clip) != volume_file(baked, 0));
}

TEST_CASE("a rotor that starts at another angle shares its blur, which is stored, counted and loaded once") {
    Scene scene = rotor(3);
    add_variant(scene, rotor(3, 2), in_place, 0.07);
    add_variant(scene, rotor(3, -1), in_place);
    Baked baked(scene, {.flow = false});
    REQUIRE(volume_file(baked, 1) == volume_file(baked, 0));
    CHECK(volume_file(baked, 2) != volume_file(baked, 0));
    CHECK(error_of(baked, 0, 0.4) < 0.15);
    const std::size_t uploaded = baked.stage.uploaded.size();
    CHECK(error_of(baked, 1, 0.4) < 0.15);
    CHECK(baked.stage.uploaded.size() == uploaded + 1); // Its anchor.

    std::size_t blur_bytes = 0;
    for (std::size_t clip = 0; clip < 3; ++clip) {
        const BlurPart& part = baked.bake.clips[clip].blur[0];
        blur_bytes += part.anchor.bytes() + (clip == 1 ? 0 : part.volume.texture.bytes() + part.cards.texture.bytes());
    }
    CHECK(bytes_by_use(baked.bake).blur() == blur_bytes);
    CHECK(texture_bytes(baked.bake) == blur_bytes + baked.bake.pages.at(0).animation.bytes());

    // Converting for an engine turns each copy once.
    const ScratchFolder folder;
    write_bake(folder.path, convert_bake(baked.bake, Engine::unity));
    CHECK(!std::filesystem::exists(folder.path / "volume-1-0.exr"));
    const reader::Bake loaded = reader::load(folder.path);
    CHECK(loaded.clips[1].blur[0].blur_number == 0);
    CHECK(loaded.clips[2].blur[0].blur_number == 1);
    CHECK((loaded.clips[1].blur[0].cards.halves == baked.bake.clips[0].blur[0].cards.texture.halves));
    CHECK((loaded.clips[1].blur[0].volume.halves == loaded.clips[0].blur[0].volume.halves));

    Bake damaged = baked.bake;
    damaged.clips[1].blur[0].cards.texture.width += card_sheets.x;
    write_file(folder.path / manifest_file, as_bytes(format_manifest(damaged)));
    CHECK(fails_with(Fault::input, "a shared blur", [&] { read_bake(folder.path); }));
}
