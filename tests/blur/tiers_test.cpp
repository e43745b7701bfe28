#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#define WB_CPP
#include "runtime_shaders/wingbeat_tiers.h"

#include <array>
#include <fstream>
#include <sstream>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

constexpr std::array<glm::vec3, 3> views = {{{0.5, 0.7, 0.5}, {-0.9, 0.2, 0.4}, {0.2, -0.5, -0.8}}};

/// The first part alone from every view, end to end.
Pixels wings_from_all_views(Baked& baked, Tier tier, double time, double shutter, glm::vec3 centre = {}) {
    Pixels all;
    for (const glm::vec3& view : views) {
        Shot shot = plain_shot(view, tier, time, shutter, 80);
        shot.camera.eye += centre;
        shot.camera.target += centre;
        shot.only_part = 0;
        shot.reference_steps = 17 + static_cast<int>(120 * shutter / baked.bake.clips[0].blur.at(0).period);
        const Pixels pixels = render(baked.stage, shot);
        all.insert(all.end(), pixels.begin(), pixels.end());
    }
    return all;
}

} // namespace

TEST_CASE("auto follows the reference from 1 to 120 beats a second, with no jump") {
    const bool spins = GENERATE(false, true);
    Baked baked(spins ? rotor(3, 1, 2) : flyer({.layers = 2}));
    // At 60 frames a second with a half-frame shutter, and one beat to the clip's second.
    const auto picture = [&](Tier tier, double rate) { return wings_from_all_views(baked, tier, 0.07, rate / 120); };
    Pixels last_drawn, last_truth;
    for (const double rate : {1.,  1.5, 2.,  3.,  4.,  5.,  6.,  7.,  8.5, 10., 12., 14.,  16.,
                              18., 21., 24., 27., 30., 35., 40., 50., 60., 75., 90., 105., 120.}) {
        CAPTURE(spins, rate);
        const Pixels drawn = picture(Tier::automatic, rate), truth = picture(Tier::reference, rate);
        CHECK(alpha_error(drawn, truth) < 0.15);
        if (!last_drawn.empty())
            CHECK(alpha_error(drawn, last_drawn) < alpha_error(truth, last_truth) + 0.1);
        CHECK(alpha_error(picture(Tier::automatic, 1.002 * rate), drawn) < 0.02);
        last_drawn = drawn;
        last_truth = truth;
    }
}

TEST_CASE("the choice of tiers is continuous and within its budget") {
    for (const float pixels_per_metre : {0.2F, 5.0F, 800.0F}) {
        WbTiers last{1, 0};
        bool smooth = true, within_budget = true;
        for (int step = 0; step < 20000; ++step) {
            const WbTiers tiers = wb_tiers(static_cast<float>(step) / 20000, pixels_per_metre, 6, 2, 0.2F);
            smooth &= std::abs(tiers.blur - last.blur) < 0.005F &&
                      (tiers.copies == 0 ? last.blur > 0.99F : std::abs(tiers.copies - last.copies) <= 1);
            within_budget &= tiers.copies < 8;
            last = tiers;
        }
        CHECK(smooth);
        CHECK(within_budget);
        // A wing that sweeps less than a pixel stays sharp.
        CHECK(last.blur == (pixels_per_metre < 1 ? 0 : 1));
    }

    // Dithered, each copy gets its fraction of the pixels, and no pixel gets two.
    std::array<int, 4> kept{};
    for (int pixel = 0; pixel < 10000; ++pixel)
        for (int copy = 0; copy < 4; ++copy)
            kept[copy] += wb_smear_keeps(pixel % 100, pixel / 100, copy, {4, 0.2F});
    for (const int count : kept)
        CHECK(count == Approx(2000).margin(40));
}

TEST_CASE("four wings on a travelling, bobbing body are blurred where the body is") {
    const Flight flight{.beats = 4, .bob = 0.3, .travel = 50, .hind_wings = true};
    Baked baked(flyer(flight),
                {.each_clip = {.accuracy = {.max_error = {0.002, false}}}, .blur = {.card_columns = 20}});
    const BlurPart& part = baked.bake.clips[0].blur.at(0);
    for (const double time : {0.25, 0.7}) {
        const glm::vec3 body(0, flight.bob * std::sin(tau * time), flight.travel * time);
        const Pixels truth = wings_from_all_views(baked, Tier::reference, time, 0.25, body);
        CHECK(alpha_error(wings_from_all_views(baked, Tier::volume, time, 0.25, body), truth) < 0.15);
        CHECK(alpha_error(wings_from_all_views(baked, Tier::cards, time, 0.25, body), truth) < 0.27);
    }

    CHECK(part.volume.texture.bytes() + part.cards.texture.bytes() + part.anchor.bytes() <= 1 << 20);
    REQUIRE(part.measured.size() == 3);
    CHECK(part.measured[1].alpha_error == Approx(0.08).margin(0.07));
    CHECK(part.measured[1].fetches == 64);
    CHECK(part.measured[2].colour_error > 0);
    CHECK(part.measured[2].overdraw > 2);

    // The first card runs from U = 0 to 1 in the columns asked for, and ends where it starts.
    const Geometry& cards = part.cards.mesh;
    const std::vector<glm::vec2>& uvs = cards.uv_sets[0];
    const auto rows = std::find(uvs.begin(), uvs.end(), glm::vec2(0, 1)) - uvs.begin() + 1;
    CHECK(uvs.at(rows).x > 0);
    CHECK((uvs.at(10 * rows) == glm::vec2(0.5, 0)));
    CHECK((uvs.at(21 * rows - 1) == glm::vec2(1, 1)));
    CHECK(glm::distance(cards.positions[rows - 1], cards.positions[21 * rows - 1]) < 1e-4F);

    // The waves move the cards' alpha about, and average to the true blur.
    Shot shot = plain_shot(views[0], Tier::cards, 0, 0.25, 48);
    shot.only_part = 0;
    const Pixels still = render(baked.stage, shot);
    Pixels mean(still.size(), glm::vec4(0));
    shot.waves = 0.8F;
    for (int i = 0; i < 61; ++i) {
        shot.clock = i / 6.1;
        const Pixels shimmering = render(baked.stage, shot);
        CHECK(alpha_error(shimmering, still) > 0.05);
        for (std::size_t pixel = 0; pixel < mean.size(); ++pixel)
            mean[pixel] += shimmering[pixel] / 61.0F;
    }
    CHECK(alpha_error(mean, still) < 0.04);
}

TEST_CASE("the shader library picks the tiers of the table") {
    std::ifstream table(WINGBEAT_SOURCE_DIR "/tests/shaders/tier_cases.txt");
    int cases = 0;
    for (std::string line; std::getline(table, line);) {
        std::array<float, 11> numbers{};
        std::istringstream words(line);
        if (!std::ranges::all_of(numbers, [&](float& number) { return static_cast<bool>(words >> number); }))
            continue;
        CAPTURE(line);
        const auto [shutter, overrun, zoom, range, speed, sweep, handover, cycle, copies, blur, lead] = numbers;
        const float open = wb_moving_shutter(shutter, overrun);
        const WbTiers tiers = wb_tiers(open, wb_pixels_per_metre(zoom, range), speed, sweep, handover);
        CHECK(tiers.copies == copies);
        CHECK(tiers.blur == Approx(blur).margin(1e-5));
        CHECK((copies > 0 ? wb_smear_time(0, open, cycle, 0, tiers.copies, 0.5F) : 0) == Approx(lead).margin(1e-5));
        ++cases;
    }
    CHECK(cases > 10);
}
