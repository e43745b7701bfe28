#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// The share of a turn for which blades 0.2 m wide cover a point.
double blade_coverage(int blades, double radius) {
    return blades * 2 * std::asin(0.1 / radius) / tau;
}

/// The mean alpha around a circle, in a view whose vertical is foreshortened by `squash`.
double ring_alpha(const Pixels& pixels, float radius, float squash = 1) {
    constexpr int points = 90;
    double sum = 0;
    for (int i = 0; i < points; ++i) {
        const auto angle = static_cast<float>(tau * i / points);
        sum += pixel_at(pixels, radius * std::cos(angle), squash * radius * std::sin(angle)).a;
    }
    return sum / points;
}

} // namespace

TEST_CASE("a spinning blade covers its width over the circumference, from any slant") {
    Baked baked(rotor(3));
    for (const Tier tier : {Tier::reference, Tier::volume})
        for (const float tilt : {0.0F, 1.0F}) {
            const Pixels pixels = render(baked.stage, plain_shot({0, std::sin(tilt), std::cos(tilt)}, tier, 0, 1, 160));
            CAPTURE(tier, tilt);
            for (const float radius : {0.4F, 0.6F, 0.85F})
                CHECK(ring_alpha(pixels, radius, std::cos(tilt)) == Approx(blade_coverage(3, radius)).epsilon(0.02));
            CHECK(ring_alpha(pixels, 1.1F, std::cos(tilt)) < 0.001);
        }
}
