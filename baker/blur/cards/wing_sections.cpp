#include "baker/blur/cards/wing_sections.h"

#include "baker/blur/find/rhythm.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <numeric>
#include <set>

namespace wingbeat {
namespace {

constexpr float margin = 0.025F; ///< Of the span, so that a tube's outline is clear.

struct WingFrame {
    std::vector<std::uint32_t> vertices;
    std::vector<glm::uvec3> triangles;
    glm::vec3 root{0};
    glm::vec3 hinge{0};
    std::vector<float> reaches; ///< Of each of the surface's vertices from the hinge, on average.
    float span = 0;
};

glm::vec3 without(glm::vec3 vector, glm::vec3 axis) {
    return vector - axis * glm::dot(vector, axis);
}

Trail path_of(const HostSamples& outline, std::uint32_t vertex) {
    Trail path(outline.positions.size() / outline.vertices);
    for (std::size_t pose = 0; pose < path.size(); ++pose)
        path[pose] = outline.at(pose, vertex);
    return path;
}

glm::vec3 mean(const Trail& path) {
    return std::accumulate(path.begin(), path.end(), glm::vec3(0)) / static_cast<float>(path.size());
}

WingFrame frame_wing(const BeatSurface& surface, std::uint32_t wing) {
    const HostSamples& outline = surface.outline;
    WingFrame frame;
    std::set<std::uint32_t> vertices;
    for (const glm::uvec4& triangle : surface.triangles)
        if (triangle.w == wing) {
            frame.triangles.emplace_back(triangle);
            vertices.insert({triangle.x, triangle.y, triangle.z});
        }
    frame.vertices.assign(vertices.begin(), vertices.end());

    // The root is where the wing sweeps least.
    std::vector<float> sweeps;
    for (const std::uint32_t vertex : frame.vertices)
        sweeps.push_back(glm::length(longest_chord(path_of(outline, vertex))));
    const auto [least, most] = std::minmax_element(sweeps.begin(), sweeps.end());
    Trail stillest;
    for (std::size_t i = 0; i < sweeps.size(); ++i)
        if (sweeps[i] <= *least + 0.08F * (*most - *least))
            stillest.push_back(mean(path_of(outline, frame.vertices[i])));
    frame.root = mean(stillest);
    const Trail tip = path_of(outline, surface.wing_tips[wing]);
    const glm::vec3 stroke = direction_or(longest_chord(tip), {0, 1, 0});
    frame.hinge = direction_or(glm::cross(stroke, mean(tip) - frame.root), {0, 0, 1});

    frame.reaches.resize(outline.vertices);
    for (const std::uint32_t vertex : frame.vertices) {
        for (const glm::vec3& point : path_of(outline, vertex))
            frame.reaches[vertex] +=
                glm::length(without(point - frame.root, frame.hinge)) / static_cast<float>(tip.size());
        frame.span = std::max(frame.span, frame.reaches[vertex]);
    }
    return frame;
}

/// The wing's surface between two distances from the hinge, as its vertices and the points where its edges leave.
Trail band_of(const WingFrame& frame, const HostSamples& outline, std::size_t pose, float inner, float outer) {
    Trail points;
    for (const glm::uvec3& triangle : frame.triangles)
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t a = triangle[corner], b = triangle[(corner + 1) % 3];
            const float from = frame.reaches[a], to = frame.reaches[b];
            if (from >= inner && from <= outer)
                points.push_back(outline.at(pose, a));
            for (const float level : {inner, outer})
                if ((from < level) != (to < level))
                    points.push_back(glm::mix(outline.at(pose, a), outline.at(pose, b), (level - from) / (to - from)));
        }
    return points;
}

/// The direction that most of the wing's area faces, on the side of `hint`.
glm::vec3 facing(const WingFrame& frame, const HostSamples& outline, std::size_t pose, glm::vec3 hint) {
    glm::mat3 moments(0);
    for (const glm::uvec3& triangle : frame.triangles) {
        const glm::vec3 a = outline.at(pose, triangle.x);
        const glm::vec3 normal = glm::cross(outline.at(pose, triangle.y) - a, outline.at(pose, triangle.z) - a);
        moments += glm::outerProduct(normal, direction_or(normal, normal));
    }
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
    const Eigen::Vector3f most = solver.computeDirect(Eigen::Map<Eigen::Matrix3f>(&moments[0].x)).eigenvectors().col(2);
    const glm::vec3 normal = direction_or({most.x(), most.y(), most.z()}, hint);
    return glm::dot(normal, hint) < 0 ? -normal : normal;
}

/// Of the points' y with their z.
float correlation(const Trail& points) {
    const glm::vec3 middle = mean(points);
    glm::dvec3 sums(1e-30, 1e-30, 0);
    for (const glm::vec3& point : points) {
        const glm::vec3 offset = point - middle;
        sums += glm::dvec3(offset.y * offset.y, offset.z * offset.z, offset.y * offset.z);
    }
    return static_cast<float>(sums.z / std::sqrt(sums.x * sums.y));
}

Section cut_section(const WingFrame& frame, const HostSamples& outline, std::size_t pose, glm::vec3 normal_hint) {
    Section section{.normal = facing(frame, outline, pose, normal_hint)};
    const float gap = frame.span / (stations - 1);
    for (int station = 0; station < stations; ++station) {
        const float reach = gap * static_cast<float>(station);
        Trail band = band_of(frame, outline, pose, reach - 0.6F * gap, reach + 0.6F * gap);
        if (band.empty())
            band = {station > 0 ? section.middles[station - 1] : frame.root};
        const glm::vec3 outward = direction_or(without(mean(band) - frame.root, frame.hinge), glm::vec3(0));
        const glm::vec3 onward = glm::cross(frame.hinge, outward);
        Box box; // Outward, along the hinge, and onward.
        for (glm::vec3& point : band) {
            const glm::vec3 offset = point - frame.root;
            point = {glm::length(without(offset, frame.hinge)), glm::dot(offset, frame.hinge),
                     glm::dot(offset, onward)};
            box.add(point);
        }
        const float slant = correlation(band);
        const float radius =
            station == stations - 1 ? box.max.x + margin * frame.span : (station > 0 ? box.centre().x : 0);
        section.middles[station] =
            frame.root + radius * outward + box.centre().y * frame.hinge + box.centre().z * onward;
        section.half_chords[station] = box.size().y / 2 + margin * frame.span;
        section.twists[station] = slant * box.size().z / 2;
        section.half_thicknesses[station] = (1 - std::abs(slant)) * box.size().z / 3 + margin * frame.span;
    }
    const Section rough = section;
    for (int i = 1; i < stations - 1; ++i) {
        section.middles[i] = (rough.middles[i - 1] + 2.0F * rough.middles[i] + rough.middles[i + 1]) / 4.0F;
        section.twists[i] = (rough.twists[i - 1] + 2 * rough.twists[i] + rough.twists[i + 1]) / 4;
    }
    return section;
}

Section mix(const Section& a, const Section& b, float fraction) {
    Section section{.normal = glm::mix(a.normal, b.normal, fraction), .phase = std::lerp(a.phase, b.phase, fraction)};
    for (int i = 0; i < stations; ++i) {
        section.middles[i] = glm::mix(a.middles[i], b.middles[i], fraction);
        section.twists[i] = std::lerp(a.twists[i], b.twists[i], fraction);
        section.half_chords[i] = std::lerp(a.half_chords[i], b.half_chords[i], fraction);
        section.half_thicknesses[i] = std::lerp(a.half_thicknesses[i], b.half_thicknesses[i], fraction);
    }
    return section;
}

/// `count` + 1 sections at even distances along the tip's path.
std::vector<Section> spaced_evenly(std::span<const Section> sections, int count) {
    std::vector<float> distances = {0};
    for (std::size_t i = 1; i < sections.size(); ++i)
        distances.push_back(distances.back() + 1e-12F +
                            glm::distance(sections[i].middles.back(), sections[i - 1].middles.back()));
    std::vector<Section> spaced;
    for (int i = 0; i <= count; ++i) {
        const float distance = distances.back() * static_cast<float>(i) / static_cast<float>(count);
        const auto after = std::lower_bound(distances.begin() + 1, distances.end() - 1, distance) - distances.begin();
        spaced.push_back(mix(
            sections[after - 1], sections[after],
            std::clamp((distance - distances[after - 1]) / std::max(distances[after] - distances[after - 1], 1e-20F),
                       0.0F, 1.0F)));
    }
    return spaced;
}

/// The two strokes, each from one reversal to the other.
std::array<std::vector<Section>, 2> cut_strokes(const BeatSurface& surface, std::uint32_t wing, const WingFrame& frame,
                                                int columns) {
    const Trail tip = path_of(surface.outline, surface.wing_tips[wing]);
    const glm::vec3 stroke = longest_chord(tip);
    const auto [lowest, highest] = std::minmax_element(
        tip.begin(), tip.end(), [&](glm::vec3 a, glm::vec3 b) { return glm::dot(a - b, stroke) < 0; });
    const auto first = static_cast<std::size_t>(lowest - tip.begin());
    const std::size_t turn = std::max<std::size_t>((highest - lowest + tip.size()) % tip.size(), 1);

    std::vector<Section> sections;
    glm::vec3 normal = direction_or(stroke + 0.3F * glm::length(stroke) * frame.hinge, frame.hinge);
    for (std::size_t pose = first; pose <= first + tip.size(); ++pose) {
        sections.push_back(cut_section(frame, surface.outline, pose % tip.size(), normal));
        sections.back().phase = static_cast<float>(pose) / static_cast<float>(tip.size());
        normal = sections.back().normal;
    }
    // A folding wing would crumple its tubes, and every crease would show.
    for (int round = 0; round < 2; ++round) {
        const std::vector<Section> rough = sections;
        for (std::size_t i = 1; i < tip.size(); ++i)
            sections[i] = mix(rough[i], mix(rough[i - 1], rough[i + 1], 0.5F), 0.5F);
    }
    return {spaced_evenly(std::span(sections).first(turn + 1), columns / 2),
            spaced_evenly(std::span(sections).subspan(turn), columns / 2)};
}

} // namespace

WingSections cut_wing(const BeatSurface& surface, std::uint32_t wing, int columns) {
    const WingFrame frame = frame_wing(surface, wing);
    return {frame.hinge, cut_strokes(surface, wing, frame, columns)};
}

} // namespace wingbeat
