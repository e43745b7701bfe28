// How Unity's and Unreal's shaders read a material's maps, against answers that are known on paper.

#include "tests/engines/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// The four answers of an engine's surface.hlsl.
glm::mat4 answers_of(Engine engine) {
    Kernels kernels;
    gpu::Device device(validated());
    const gpu::Buffer buffer = gpu::upload(device, std::vector<glm::mat4>(1));
    gpu::dispatch(device, {{load_kernel(kernels, engine, "surface")}}, {1}, glm::vec4(0.5F), {buffer});
    return gpu::download<glm::mat4>(device, buffer).at(0);
}

bool is_near(glm::vec4 got, glm::vec4 wanted) {
    return glm::distance(got, wanted) < 1e-5F;
}

} // namespace

TEST_CASE("Unity's forward pass takes each map's own channels, at its own place") {
    const glm::mat4 answers = answers_of(Engine::unity);
    // A texel is (u, v, 0.75, 0.5). The first UV set is (0.2, 0.4), the second (0.9, 0.6), and each factor 0.5.
    CHECK(is_near(answers[0], {0.1F, 0.2F, 0.375F, 0.25F}));
    CHECK(is_near(answers[1], {0.375F, 0.8F, 0.95F, 0}));
    CHECK(is_near(answers[2], 0.25F * glm::vec4(2 * 0.2F + 0.5F * 0.4F + 0.1F, 3 * 0.4F - 0.2F, 0.75F, 0)));
    CHECK(is_near(answers[3], glm::normalize(glm::vec4(-0.3F, -0.1F, 0.5F, 0))));
}

TEST_CASE("Unreal's normal map leans along U and against V, however the triangle lies on the screen") {
    const glm::mat4 answers = answers_of(Engine::unreal);
    // U runs along +X and V along +Y. The texel is (0.8, 0.4, 1) once unpacked, and the scale 0.5.
    CHECK(is_near(answers[0], glm::normalize(glm::vec4(0.4F, -0.2F, 1, 0))));
    CHECK(is_near(answers[1], answers[0]));
    CHECK(is_near(answers[2], glm::normalize(glm::vec4(-0.4F, -0.2F, 1, 0))));
    CHECK(is_near(answers[3], {2 * 0.9F + 0.5F * 0.6F + 0.1F, 3 * 0.6F - 0.9F, 0.2F, 0.4F}));
}
