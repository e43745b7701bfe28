#include "tests/foliage/garden.h"

#include "tests/support/models.h"

#include <random>

namespace wingbeat::test {

Geometry lathe(const std::vector<glm::vec2>& profile, glm::vec3 at) {
    constexpr int sides = 10;
    Geometry geometry = sheet({}, {1, 0, 0}, {0, 1, 0}, sides, static_cast<int>(profile.size()) - 1);
    for (glm::vec3& position : geometry.positions) {
        const glm::vec2 ring = profile[std::lround(position.y * static_cast<float>(profile.size() - 1))];
        const double angle = -tau * static_cast<double>(std::lround(position.x * sides) % sides) / sides;
        position = at + glm::vec3(ring.x * std::cos(angle), ring.y, ring.x * std::sin(angle));
    }
    return geometry;
}

Geometry ball(glm::vec3 centre, float radius) {
    std::vector<glm::vec2> profile;
    for (int ring = 0; ring <= 6; ++ring)
        profile.push_back(radius *
                          glm::vec2(ring % 6 == 0 ? 0 : std::sin(tau * ring / 12), -std::cos(tau * ring / 12)));
    return lathe(profile, centre);
}

std::vector<Geometry> fronds(glm::vec3 foot, float length) {
    std::vector<Geometry> cards;
    for (int frond = 0; frond < 8; ++frond) {
        const glm::vec3 out(std::cos(tau * frond / 8), 0, std::sin(tau * frond / 8)), side(out.z, 0, -out.x);
        cards.push_back(sheet(foot + 0.05F * length * (out - 0.7F * side),
                              length * (0.5F * out + glm::vec3(0, 0.87, 0)), 0.07F * length * side, 6, 1));
    }
    return cards;
}

std::vector<Geometry> card_bush(unsigned seed) {
    std::mt19937 random(seed);
    const auto way = [&] {
        glm::vec3 vector;
        for (int axis = 0; axis < 3; ++axis)
            vector[axis] = static_cast<float>(random() % 2000) / 1000 - 0.9995F;
        return glm::normalize(vector);
    };
    std::vector<Geometry> cards;
    for (int card = 0; card < 150; ++card) {
        const glm::vec3 u = 0.3F * way(), v = 0.3F * glm::normalize(glm::cross(u, way()));
        const float out = card % 3 == 0 ? 0.2F : 0.4F;
        cards.push_back(sheet(glm::vec3(0, 0.5, 0) + out * way() - (u + v) / 2.0F, u, v, 1, 1));
    }
    return cards;
}

void add_pieces(Scene& scene, const std::string& name, const std::vector<Geometry>& pieces, glm::vec4 colour) {
    const std::uint32_t node = add_node(scene, name);
    scene.rest.nodes.emplace_back(1);
    for (const Geometry& piece : pieces)
        add_mesh(scene, node, piece, colour);
}

} // namespace wingbeat::test
