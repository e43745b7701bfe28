#include "baker/foliage/growth.h"

#include <map>
#include <numeric>
#include <queue>

namespace wingbeat {
namespace {

/// The reasons for a parent, from the best. All of one are taken before any of the next.
enum class Reason { proposed, stands, touches, proposed_from_afar };

struct Candidate {
    Reason reason = Reason::proposed;
    float cost = 0;
    std::uint32_t patch = 0;
    Contact contact;

    bool operator<(const Candidate& other) const {
        return std::tie(reason, cost, patch) > std::tie(other.reason, other.cost, other.patch);
    }
};

struct Spreader {
    std::span<const Patch> patches;
    std::span<const Outline> outlines;
    std::span<const Contact> proposed;
    const Touches& touches;
    const Box& model;
    const float height = std::max(model.size().y, 0.02F * model.diagonal()), ground = ground_level(model);

    struct State {
        std::vector<std::uint32_t> proposers;
        std::vector<glm::uvec2> meetings; ///< A site of its own, and one of another patch that moves.
        std::vector<glm::vec3> footholds; ///< Where it touches what is still.
        std::optional<std::uint32_t> host;
        bool placed = false;
        glm::vec3 start{0};
        float distance = 0; ///< From the ground, through its ancestors.
    };
    std::vector<State> states = std::vector<State>(outlines.size());
    std::priority_queue<Candidate> candidates;
    Parentage growth{.contacts = std::vector<Contact>(outlines.size())};

    void gather_touches() {
        for (const Touch& touch : touches.list)
            for (const glm::uvec2 pair : {glm::uvec2(touch.a, touch.b), glm::uvec2(touch.b, touch.a)}) {
                const Site &own = touches.sites[pair.x], &other = touches.sites[pair.y];
                if (own.patch < states.size() && other.patch < states.size())
                    states[own.patch].meetings.push_back(pair);
                else if (own.patch < states.size())
                    states[own.patch].footholds.push_back(own.place);
            }
    }

    /// A large patch that lies along a larger one for most of its own surface: a midrib, a back face, a cap of snow.
    void find_hosts() {
        constexpr int fewest_sites = 24;
        std::vector<int> sites(patches.size());
        for (const Site& site : touches.sites)
            ++sites[site.patch];
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> shared;
        for (const Touch& touch : touches.list)
            if (const std::uint32_t own = touches.sites[touch.a].patch, other = touches.sites[touch.b].patch;
                std::max(own, other) < states.size() && sites[own] >= fewest_sites &&
                std::pair(patches[other].area, other) > std::pair(patches[own].area, own))
                ++shared[{own, other}];
        for (const auto& [pair, count] : shared)
            if (const auto [own, other] = pair; 10 * count > 7 * sites[own] && !proposed[own].by_bone &&
                                                patches[own].box.diagonal() > 0.1F * height &&
                                                (patches[other].solid || outlines[other].stem().sheet))
                states[own].host = other;
    }

    bool is_held(std::uint32_t patch, glm::vec3 place) const {
        const auto is_near = [&](glm::vec3 hold) {
            return glm::distance(hold, place) < 0.03F * height + 0.1F * patches[patch].box.diagonal();
        };
        const auto holds = [&](const Patch& still) {
            return glm::distance(glm::clamp(place, still.box.min, still.box.max), place) < 0.01F * height;
        };
        return place.y < ground + 0.03F * height || std::ranges::any_of(states[patch].footholds, is_near) ||
               std::ranges::any_of(patches.subspan(states.size()), holds);
    }

    /// The end by which a patch would stand, if any does. An arching frond has two, and grows from the inner.
    std::optional<Contact> footing(std::uint32_t patch) const {
        const Outline& outline = outlines[patch];
        const Box& box = patches[patch].box;
        if (patches[patch].solid || outline.ends.size() == 1) {
            const glm::vec3 base = outline.ends[0].centre, bottom(box.centre().x, box.min.y, box.centre().z);
            if (!patches[patch].solid && (outline.planted || is_held(patch, base)))
                return Contact{};
            const std::vector<glm::vec3>& holds = states[patch].footholds;
            if (box.min.y < ground + 0.03F * height || is_held(patch, bottom))
                return Contact{.touch = bottom};
            if (!holds.empty())
                return Contact{.touch = std::ranges::min(holds, {}, [](glm::vec3 at) { return at.y; })};
            return std::nullopt;
        }
        const bool on_ground = proposed[patch].patch < 0;
        const End& lowest = outline.ends[on_ground ? proposed[patch].end : 0];
        const float length = outline.stem().length();
        const bool is_low = is_held(patch, lowest.centre);
        const bool has_base = patches.size() > states.size();
        // A card that is wider than it is high has its ends at its sides.
        const bool wide_card = on_ground && !is_low && box.min.y < ground + 0.01F * height;
        if (wide_card && !has_base)
            return proposed[patch];
        // The tip of a vine may trail down beside its pot.
        const auto cost = [&](std::size_t index) {
            const End& end = outline.ends[index];
            const glm::vec3 out = end.centre - model.centre();
            return (has_base ? 0 : end.centre.y) + 0.4F * std::hypot(out.x, out.z) +
                   (&end == &lowest ? 0 : (has_base ? 0.05F : 0.15F) * length);
        };
        std::optional<Contact> best;
        for (std::size_t end = 0; end < outline.ends.size(); ++end)
            if ((!best || cost(end) < cost(best->end)) && is_held(patch, outline.ends[end].centre))
                best = {.end = end};
        // An upright blade may well stand on a slope that the model leaves out.
        const bool blade = box.size().y > 0.6F * length && box.size().y * box.size().y > 3 * patches[patch].area &&
                           length > 0.3F * height;
        if (!best && (wide_card || (on_ground && blade && !has_base && box.min.y < ground + 0.9F * length)))
            best = proposed[patch];
        return best;
    }

    void offer_footing(std::uint32_t patch) {
        if (const std::optional<Contact> contact = footing(patch); contact && !states[patch].host) {
            // A crown that dips to the ground, or a twig that does, has a better claim on its trunk.
            const int parent = proposed[patch].patch;
            // The leaves of a rosette each grow from the soil, and not from the stoutest of them.
            const bool peer = parent >= 0 && !proposed[patch].by_bone && outlines[parent].limbs.list.size() == 1 &&
                              contact->end == proposed[patch].end &&
                              outlines[patch].stem().girth() > 0.4F * outlines[parent].stem().girth();
            const bool sure = (parent < 0 || peer) && !patches[patch].solid && !contact->touch;
            const bool low = patches[patch].box.min.y < ground + 0.01F * height;
            const Reason reason = sure ? Reason::proposed : (contact->touch && !low ? Reason::touches : Reason::stands);
            candidates.push({reason, sure ? -1 : patches[patch].box.min.y - ground, patch, *contact});
        }
    }

    void offer_proposal(std::uint32_t child) {
        const Contact& contact = proposed[child];
        const glm::vec3 place = outlines[child].head.value_or(outlines[child].ends[contact.end].centre);
        const Knot knot = nearest_on_spine(outlines[contact.patch].limbs.list[contact.limb], place);
        const float gap = glm::distance(knot.centre, place) - knot.radius;
        if (contact.by_bone || gap < 0.015F * height + 0.05F * outlines[child].stem().length())
            candidates.push({Reason::proposed, 0, child, contact});
        else if (gap < 0.25F * height)
            candidates.push({Reason::proposed_from_afar, gap, child, contact});
    }

    void place(std::uint32_t patch, const Contact& contact) {
        State& state = states[patch];
        state.placed = true;
        state.start = contact.touch.value_or(outlines[patch].ends[contact.end].centre);
        if (contact.patch >= 0)
            state.distance = states[contact.patch].distance + glm::distance(states[contact.patch].start, state.start);
        growth.contacts[patch] = contact;
        growth.order.push_back(patch);
        for (const std::uint32_t child : state.proposers)
            offer_proposal(child);
        // Wood carries more than leaves do.
        const float frailty = !patches[patch].solid && outlines[patch].stem().sheet ? 0.3F * height : 0;
        std::map<std::uint32_t, Candidate> best;
        for (const glm::uvec2 meeting : state.meetings) {
            const Site &own = touches.sites[meeting.x], &other = touches.sites[meeting.y];
            if (states[other.patch].placed)
                continue;
            // Such as a berry, a bauble or a cactus's spine.
            const bool trinket = patches[patch].solid && !patches[other.patch].flat &&
                                 patches[other.patch].box.diagonal() < 0.15F * patches[patch].box.diagonal();
            const bool rides = trinket || states[other.patch].host == patch;
            const float cost = state.distance + frailty + glm::distance(state.start, own.place) +
                               3 * glm::distance(own.place, other.place) + (states[other.patch].host ? height : 0);
            const Candidate candidate{rides && !trinket ? Reason::proposed : Reason::touches,
                                      cost,
                                      other.patch,
                                      {.patch = static_cast<int>(patch), .touch = other.place, .rides = rides}};
            Candidate& known = best.try_emplace(other.patch, candidate).first->second;
            known = std::max(known, candidate);
        }
        for (const auto& [child, candidate] : best)
            candidates.push(candidate);
    }

    void spread() {
        while (!candidates.empty()) {
            const Candidate next = candidates.top();
            candidates.pop();
            if (!states[next.patch].placed)
                place(next.patch, next.contact);
        }
    }

    /// For a patch that touches nothing that is placed. Far from everything, it is a root in mid-air.
    Contact nearest_hold(std::uint32_t patch) const {
        constexpr std::size_t most_tried = 512;
        const Box& box = patches[patch].box;
        Contact best{.touch = glm::vec3(box.centre().x, box.min.y, box.centre().z)};
        float least = 0.25F * height;
        for (std::size_t i = 0; i < growth.order.size(); i += 1 + growth.order.size() / most_tried) {
            const Box& other = patches[growth.order[i]].box;
            const glm::vec3 there = glm::clamp(box.centre(), other.min, other.max);
            const glm::vec3 here = glm::clamp(there, box.min, box.max);
            if (const float gap = glm::distance(here, there) + 0.1F * glm::distance(box.centre(), other.centre());
                gap < least) {
                least = gap;
                best = {.patch = static_cast<int>(growth.order[i]), .touch = here};
            }
        }
        return best;
    }
};

} // namespace

Parentage grow_from_ground(std::span<const Patch> patches, std::span<const Outline> outlines,
                           std::span<const Contact> proposed, const Touches& touches, const Box& model) {
    Spreader spreader{patches, outlines, proposed, touches, model};
    spreader.gather_touches();
    spreader.find_hosts();
    std::vector<std::uint32_t> upward(outlines.size());
    std::iota(upward.begin(), upward.end(), 0U);
    for (const std::uint32_t patch : upward) {
        spreader.offer_footing(patch);
        if (proposed[patch].patch >= 0 && !patches[patch].solid && !spreader.states[patch].host)
            spreader.states[proposed[patch].patch].proposers.push_back(patch);
    }
    std::ranges::stable_sort(upward, {}, [&](std::uint32_t patch) { return patches[patch].box.min.y; });
    for (const std::uint32_t patch : upward) {
        spreader.spread();
        if (!spreader.states[patch].placed)
            spreader.place(patch, spreader.nearest_hold(patch));
    }
    return std::move(spreader.growth);
}

} // namespace wingbeat
