#include "baker/blur/find/beats.h"

#include "baker/blur/find/blades.h"
#include "baker/blur/find/selection.h"
#include "base/pick.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

/// Wings that can share a blur, and the node that carries it.
struct Group {
    int body = world_node;
    std::vector<const Wing*> wings;
};

/// Whether a wing keeps its place on a body. Two birds of a flock beat alike, but each needs a blur of its own.
bool stays_on(const std::vector<Pose>& poses, const Wing& wing, int body) {
    const Trail place = reframed(poses, Trail(poses.size(), wing.centre), wing.parent, body);
    return glm::length(longest_chord(place)) < wing.sweep / 2;
}

glm::vec3 axis_in(const Pose& pose, const Wing& wing, int body) {
    return (inverse(frame_of(pose, body)) * frame_of(pose, wing.parent)).rotation * glm::dvec3(wing.rhythm.axis);
}

std::vector<Group> group_wings(const Scene& scene, const Clip& clip, const std::vector<Wing>& wings) {
    constexpr double period_tolerance = 0.03; // Beyond what finding a period in 509 steps gets wrong.
    std::vector<Pose> poses(wings.empty() ? 0 : 24);
    for (std::size_t i = 0; i < poses.size(); ++i)
        poses[i] = clip.pose_at(scattered_time(clip, i));
    std::vector<Group> groups;
    for (const Wing& wing : wings) {
        auto group = std::ranges::find_if(groups, [&](const Group& other) {
            const Rhythm& rhythm = other.wings.front()->rhythm;
            const int body = common_ancestor(scene, other.body, wing.parent);
            // A tail rotor may turn with the main one, but a box around both would be mostly empty.
            const bool parallel =
                std::abs(glm::dot(axis_in(poses[0], *other.wings.front(), body), axis_in(poses[0], wing, body))) > 0.7F;
            return rhythm.spins == wing.rhythm.spins && (parallel || !rhythm.spins) &&
                   std::abs(rhythm.period / wing.rhythm.period - 1) < period_tolerance && stays_on(poses, wing, body) &&
                   stays_on(poses, *other.wings.front(), body);
        });
        if (group == groups.end())
            group = groups.insert(groups.end(), {.body = wing.parent});
        group->body = common_ancestor(scene, group->body, wing.parent);
        group->wings.push_back(&wing);
    }
    return groups;
}

Beat beat_of(const Job& job, const Clip& clip, const Figure& figure, const Group& group) {
    constexpr std::size_t most_names = 4;
    constexpr float least_area = 0.15F; // Of the largest wing. Anything less gets no cards of its own.
    const Rhythm& rhythm = group.wings.front()->rhythm;
    Beat beat{.spins = rhythm.spins, .period = rhythm.period * clip.duration, .body = group.body};
    const Pose start = clip.pose_at(0);
    std::set<std::string> names;
    std::vector<std::uint32_t> triangles;
    for (const Wing* wing : group.wings) {
        beat.sweep = std::max(beat.sweep, wing->sweep);
        beat.speed = std::max(beat.speed, wing->speed);
        triangles.insert(triangles.end(), wing->triangles.begin(), wing->triangles.end());
        const std::vector<SourceTriangle> sources = pick(figure.sources, wing->triangles);
        if (!beat.spins && wing->area < least_area * group.wings.front()->area) {
            const auto distance = [&](const BeatingWing& host) {
                return glm::distance(figure.positions[group.wings[&host - beat.wings.data()]->tip],
                                     figure.positions[wing->tip]);
            };
            std::ranges::copy(sources,
                              std::back_inserter(std::ranges::min_element(beat.wings, {}, distance)->triangles));
            continue;
        }
        beat.wings.push_back({sources, figure.vertices[wing->tip], axis_in(start, *wing, group.body)});
        if (names.size() < most_names)
            names.insert(wing->name);
    }
    beat.name = fmt::format("{}", fmt::join(names, ", "));
    if (beat.spins)
        beat.repeats = count_blades(job, clip, figure, beat, triangles);
    return beat;
}

Wings select_wings(const Job& job, const Clip& clip, const Figure& figure, Selection selection) {
    std::vector<bool> allowed = std::move(selection.removed);
    allowed.flip();
    Wings wings = selection.automatic ? find_wings(job, clip, figure, allowed) : Wings();
    // Two wings may both reach for the skin between them.
    for (Wing& wing : wings.list) {
        std::erase_if(wing.triangles, [&](std::uint32_t triangle) { return !allowed[triangle]; });
        for (const std::uint32_t triangle : wing.triangles)
            allowed[triangle] = false;
    }
    std::erase_if(wings.list, [](const Wing& wing) { return wing.triangles.empty(); });

    for (std::size_t triangle = 0; triangle < allowed.size(); ++triangle)
        allowed[triangle] = allowed[triangle] && selection.added[triangle];
    if (std::find(allowed.begin(), allowed.end(), true) != allowed.end()) {
        Wings added = take_as_wings(job, clip, figure, allowed);
        std::ranges::move(added.list, std::back_inserter(wings.list));
        wings.findings.insert(wings.findings.begin(), added.findings.begin(), added.findings.end());
    }
    std::ranges::stable_sort(wings.list, std::greater(), &Wing::area);
    return wings;
}

} // namespace

Survey find_beats(const Job& job, const Clip& clip, const std::vector<std::string>& parts) {
    Selection selection = select_triangles(job.scene, parts);
    if (clip.duration <= 0)
        return {};
    const Figure figure = pose_figure(job, clip);
    const Wings wings = select_wings(job, clip, figure, std::move(selection));
    Survey survey{.findings = wings.findings};
    const auto leave = [&](const Group& group, bool close_call, const std::string& reason) {
        for (const Wing* wing : group.wings)
            for (Finding& finding : survey.findings)
                if (finding.blurred && finding.name == wing->name) {
                    finding = {wing->name, false, close_call, reason};
                    break;
                }
    };
    for (const Group& group : group_wings(job.scene, clip, wings.list)) {
        if (survey.beats.size() == most_beats_per_clip)
            leave(group, true, fmt::format("a clip has room for {} parts, and those are larger", most_beats_per_clip));
        else if (Beat beat = beat_of(job, clip, figure, group); beat.period / beat.repeats > 1.1 * clip.duration)
            leave(group, false, "it stops turning before it looks the same again"); // The tenth is a missing last key.
        else
            survey.beats.push_back(std::move(beat));
    }
    return survey;
}

std::vector<std::string> doubts_of(const Survey& survey, std::string_view clip) {
    std::vector<std::string> warnings;
    for (const bool blurred : {true, false}) {
        std::vector<Finding> close;
        std::ranges::copy_if(survey.findings, std::back_inserter(close),
                             [&](const Finding& finding) { return finding.close_call && finding.blurred == blurred; });
        if (!close.empty())
            warnings.push_back(fmt::format("in clip '{}', '{}'{} only just {} ({}). Look with 'wingbeat render --show "
                                           "parts', and if that is wrong, "
                                           "give --blur auto,{}PART.",
                                           clip, close[0].name,
                                           close.size() > 1 ? fmt::format(" and {} more are", close.size() - 1) : " is",
                                           blurred ? "blurred" : "left sharp", close[0].reasons, blurred ? "-" : ""));
    }
    return warnings;
}

} // namespace wingbeat
