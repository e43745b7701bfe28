#include "baker/blur/wings.h"

#include "baker/blur/body.h"
#include "baker/blur/limb_clusters.h"
#include "baker/sample/sample.h"

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

// A limb's turning is how far a point sweeps about its base, over its distance from it: 0.65 is a stroke of 38 degrees.
constexpr float beating_turn = 0.65F;
constexpr float feather_turn = 0.4F; ///< Enough for a limb that lies on a beating one.
constexpr float wing_flatness = 0.68F;
constexpr float smallest_stroke = 0.05F; ///< Of the model's diagonal.
constexpr float smallest_sweep = 0.004F; ///< The same; anything less counts as still.
constexpr std::size_t most_limbs = 2000;

float turning(const Trail& arm) {
    float length = 1e-20F;
    for (const glm::vec3& vector : arm)
        length = std::max(length, glm::length(vector));
    return glm::length(longest_chord(arm)) / length;
}

std::vector<TracedLimb> trace(const Job& job, const Clip& clip, int body, const Sweeps& sweeps,
                              std::vector<Limb> limbs) {
    std::vector<SourceVertex> vertices;
    for (const Limb& limb : limbs)
        vertices.insert(vertices.end(),
                        {sweeps.sources[limb.tip], sweeps.sources[limb.base], sweeps.sources[limb.middle]});
    const std::size_t steps = std::clamp<std::size_t>(2 * clip.key_times.size(), 509, 4093);
    const HostSamples samples = sample_to_host(
        job, vertices, steps + 1,
        [&](std::size_t i) {
            const Pose pose = clip.pose_at(clip.duration * (static_cast<double>(i) / static_cast<double>(steps)));
            return seen_from(frame_of(pose, body), pose);
        },
        Channels::with_tangent_frames);
    std::vector<TracedLimb> candidates(limbs.size());
    for (std::size_t index = 0; index < limbs.size(); ++index) {
        TracedLimb& candidate = candidates[index];
        candidate.limb = std::move(limbs[index]);
        for (std::size_t i = 0; i <= steps; ++i) {
            candidate.tip.push_back(samples.at(i, 3 * index));
            candidate.arm.push_back(samples.at(i, 3 * index) - samples.at(i, 3 * index + 1));
            candidate.middle.push_back(samples.at(i, 3 * index + 2));
        }
        for (const std::size_t vertex : {3 * index, 3 * index + 2}) {
            Trail normals;
            for (std::size_t i = 0; i <= steps; ++i) {
                const glm::vec4 frame = samples.tangent_frames[i * samples.vertices + vertex];
                normals.push_back(glm::quat(frame.w, frame.x, frame.y, frame.z) * glm::vec3(0, 0, 1));
            }
            candidate.roll = std::max(candidate.roll, turning(normals));
        }
    }
    return candidates;
}

/// A wing hinges at its root, while a stem in the wind bends more toward its tip. So the middle must turn too.
float hinged_turning(const TracedLimb& candidate) {
    Trail inner = candidate.middle;
    for (std::size_t i = 0; i < inner.size(); ++i)
        inner[i] -= candidate.tip[i] - candidate.arm[i];
    const bool has_middle = glm::length(inner[0]) > 0.15F * glm::length(candidate.arm[0]);
    const float outer = turning(candidate.arm), middle = has_middle ? turning(inner) : outer;
    // A stem bent evenly turns half as far at its middle, however hard the wind.
    return middle < 0.6F * outer ? 0 : std::min(outer, middle);
}

/// Legs and heads swing as far as wings do, but they are round, and a clip seldom repeats them over and over.
void judge(std::vector<TracedLimb>& candidates, float diagonal) {
    float strongest = 0;
    for (TracedLimb& candidate : candidates) {
        const std::optional<Rhythm> rhythm =
            candidate.turn >= beating_turn && glm::length(longest_chord(candidate.arm)) >= smallest_stroke * diagonal
                ? find_rhythm(candidate.arm)
                : std::nullopt;
        candidate.beats = rhythm && (candidate.limb.flatness >= wing_flatness || rhythm->period < 0.3 ||
                                     (rhythm->spins && rhythm->period < 1.1));
        candidate.may_be_small = candidate.beats && rhythm->spins;
        if (candidate.beats && !rhythm->spins)
            strongest = std::max(strongest, candidate.turn);
    }
    // Crests and tails that only trail along stay sharp.
    for (TracedLimb& candidate : candidates)
        candidate.beats &= candidate.turn >= 0.6F * strongest;
}

/// Where a limb grows out of the body, the part that hardly moves stays sharp; the more so if the body flexes.
std::vector<std::uint32_t> moving_triangles(const Sweeps& sweeps, const Limb& limb,
                                            const std::set<std::uint32_t>& wing_tips) {
    const float peak = sweeps.lengths[limb.tip];
    float floor = 0.03F * peak;
    for (const auto& [other, level] : limb.saddles)
        if (!wing_tips.contains(other))
            floor = std::max(floor, std::min(1.5F * level, 0.25F * peak));
    std::vector<std::uint32_t> triangles;
    for (const std::uint32_t index : limb.triangles) {
        const glm::uvec3 corners = sweeps.triangles[index];
        if (std::max({sweeps.lengths[corners.x], sweeps.lengths[corners.y], sweeps.lengths[corners.z]}) >= floor)
            triangles.push_back(index);
    }
    return triangles;
}

float top_speed(const Trail& path, double duration) {
    float longest = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        longest = std::max(longest, glm::distance(path[i], path[i - 1]));
    return longest * static_cast<float>(static_cast<double>(path.size() - 1) / duration);
}

} // namespace

std::vector<Wing> find_wings(const Job& job, const Clip& clip, int body, const Sweeps& sweeps,
                             const std::vector<bool>& allowed, bool forced) {
    const float widest = *std::max_element(sweeps.lengths.begin(), sweeps.lengths.end());
    if (widest <= (forced ? smallest_sweep : smallest_stroke) * sweeps.diagonal)
        return {};
    std::vector<Limb> limbs = find_limbs(sweeps, allowed);
    std::erase_if(limbs,
                  [&](const Limb& limb) { return sweeps.lengths[limb.tip] <= smallest_sweep * sweeps.diagonal; });
    limbs.resize(std::min(limbs.size(), most_limbs));
    if (limbs.empty())
        return {};

    std::vector<TracedLimb> candidates = trace(job, clip, body, sweeps, std::move(limbs));
    std::erase_if(candidates, [&](const TracedLimb& candidate) {
        return !forced && std::max(turning(candidate.arm), candidate.roll) < feather_turn;
    });
    for (TracedLimb& candidate : candidates) {
        candidate.turn = hinged_turning(candidate);
        candidate.beats = candidate.may_be_small = true;
    }
    if (!forced)
        judge(candidates, sweeps.diagonal);
    std::set<std::uint32_t> tips;
    for (const TracedLimb& candidate : candidates) {
        if (candidate.beats)
            tips.insert(candidate.limb.tip);
    }

    std::vector<Wing> wings;
    for (const std::vector<std::uint32_t>& members : cluster_limbs(candidates, sweeps)) {
        const auto prominence = [&](std::uint32_t index) {
            return std::pair(candidates[index].beats, sweeps.lengths[candidates[index].limb.tip]);
        };
        const TracedLimb& leader =
            candidates[*std::max_element(members.begin(), members.end(), [&](std::uint32_t a, std::uint32_t b) {
                return prominence(a) < prominence(b);
            })];
        std::optional<Rhythm> rhythm = find_rhythm(turning(leader.arm) >= feather_turn ? leader.arm : leader.tip);
        if (!rhythm && !forced)
            continue;
        Wing wing{.tip = leader.limb.tip,
                  .rhythm = rhythm.value_or(Rhythm{false, 1, {0, 1, 0}}),
                  .speed = top_speed(leader.tip, clip.duration)};
        for (const std::uint32_t member : members) {
            const Limb& limb = candidates[member].limb;
            const std::vector<std::uint32_t> triangles = forced ? limb.triangles : moving_triangles(sweeps, limb, tips);
            wing.triangles.insert(wing.triangles.end(), triangles.begin(), triangles.end());
            wing.area += limb.area;
        }
        wings.push_back(std::move(wing));
    }
    std::stable_sort(wings.begin(), wings.end(), [](const Wing& a, const Wing& b) { return a.area > b.area; });
    return wings;
}

} // namespace wingbeat
