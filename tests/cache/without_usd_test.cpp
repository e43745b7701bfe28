#include "tests/scene/fixtures.h"
#include "tests/support/failure.h"

using namespace wingbeat;

TEST_CASE("a build without OpenUSD says so") {
    CHECK(test::fails_with(Fault::input, "built without OpenUSD", [] { test::import_text("a.usda", "#usda 1.0"); }));
}
