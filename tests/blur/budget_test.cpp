// What --blur-bytes and --blur-tiers buy.

#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

Pixels wings(Baked& baked, Tier tier, glm::vec3 view) {
    Shot shot = plain_shot(view, tier, 0.5, 1, 80);
    shot.only_part = 0;
    shot.reference_steps = 128;
    return render(baked.stage, shot);
}

} // namespace

TEST_CASE("one tier alone keeps to a phone's budget, in 8 bits, and stands in for the other") {
    const BlurTiers tiers = GENERATE(BlurTiers::cards, BlurTiers::volume);
    constexpr std::size_t budget = 128 << 10;
    Baked baked(flyer(), {.blur = {.tiers = tiers, .bytes = budget}, .flow = false});
    const BlurPart& part = baked.bake.clips[0].blur.at(0);
    const bool cards = tiers == BlurTiers::cards;
    const DataTexture& texture = cards ? part.cards.texture : part.volume.texture;
    CHECK(is_baked(part.cards) == cards);
    CHECK(is_baked(part.volume) != cards);
    CHECK(texture.is_eight_bit());
    CHECK(std::size_t{4} * texture.width * texture.height + part.anchor.bytes() <= budget);
    CHECK(texture.bytes() > budget * 3 / 4);
    CHECK(part.measured.back().fetches == (cards ? 3 : 64));

    const glm::vec3 view(0.5, 0.7, 0.5);
    const Pixels drawn = wings(baked, Tier::cards, view);
    CHECK(alpha_error(drawn, wings(baked, Tier::reference, view)) < 0.18);
    CHECK((wings(baked, Tier::volume, view) == drawn));
}

TEST_CASE("a wing that is red above and blue below shows the side that faces the camera") {
    Scene scene;
    const std::uint32_t wing = add_node(scene, "wing");
    add_mesh(scene, wing, sheet({0.1, 0.005, 0.2}, {0.9, 0, 0}, {0, 0, -0.4}), {1, 0, 0, 1});
    add_mesh(scene, wing, sheet({0.1, -0.005, -0.2}, {0.9, 0, 0}, {0, 0, 0.4}), {0, 0, 1, 1});
    add_mesh(scene, add_node(scene, "body"), sheet({-0.6, 0, -0.3}, {0.6, 0, 0}, {0, 0, 0.6}));
    add_clip(scene, 1, [](double time) {
        return std::vector{turned(0.6 * std::sin(tau * time), {0, 0, 1}), glm::dmat4(1)};
    });
    Baked baked(scene, {.flow = false});
    REQUIRE(baked.bake.clips[0].blur.size() == 1);
    for (const Tier tier : {Tier::volume, Tier::cards})
        for (const float height : {1.0F, -1.0F}) {
            CAPTURE(tier, height);
            glm::vec4 sum(0);
            for (const glm::vec4& pixel : wings(baked, tier, {0.1, height, 0.4}))
                sum += pixel;
            CHECK((height > 0 ? sum.r : sum.b) > 0.8F * (sum.r + sum.b));
        }
}

TEST_CASE("the cards of a wing with stripes along it keep their colours from ahead and behind") {
    Scene scene;
    const std::uint32_t wing = add_node(scene, "wing");
    add_mesh(scene, wing, sheet({0.1, 0, 0.3}, {0.9, 0, 0}, {0, 0, -0.2}), {1, 0, 0, 1});
    add_mesh(scene, wing, sheet({0.1, 0, 0.1}, {0.9, 0, 0}, {0, 0, -0.2}), {1, 1, 0, 1});
    add_mesh(scene, wing, sheet({0.1, 0, -0.1}, {0.9, 0, 0}, {0, 0, -0.2}), {0, 0, 1, 1});
    add_mesh(scene, add_node(scene, "body"), sheet({-0.6, 0, -0.3}, {0.6, 0, 0}, {0, 0, 0.6}));
    add_clip(scene, 1, [](double time) {
        return std::vector{turned(0.6 * std::sin(tau * time), {0, 0, 1}), glm::dmat4(1)};
    });
    Baked baked(scene, {.flow = false});
    CHECK(baked.bake.clips[0].blur.at(0).measured.back().fetches == 4);
    for (const float slant : {-0.7F, 0.0F, 0.7F}) {
        const glm::vec3 view(0.1, 1, slant);
        const Pixels drawn = wings(baked, Tier::cards, view), truth = wings(baked, Tier::reference, view);
        glm::vec3 wrong(0), total(0);
        for (std::size_t i = 0; i < truth.size(); ++i) {
            wrong += glm::vec3(glm::abs(drawn[i] - truth[i]));
            total += glm::vec3(truth[i]);
        }
        CAPTURE(slant);
        // Straight down is half-way between two of the four paints, which softens the stripes' hard edges.
        CHECK(wrong.r + wrong.g + wrong.b < (slant == 0 ? 0.6F : 0.3F) * (total.r + total.g + total.b));
    }
}
