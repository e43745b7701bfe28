#include "baker/scene/fbx/read_curve.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <array>
#include <bit>

// Autodesk documents the key flags, but not its automatic tangents. Those follow the behaviour that the ufbx
// project measured from Maya and MotionBuilder.
namespace wingbeat::fbx {
namespace {

using Interpolation = Key::Interpolation;

namespace flag {
constexpr std::uint32_t constant = 0x2;
constexpr std::uint32_t cubic = 0x8;
constexpr std::uint32_t constant_next = 0x100;
constexpr std::uint32_t tcb = 0x200;
constexpr std::uint32_t user = 0x400;
constexpr std::uint32_t flat_beside_equal = 0x1000;
constexpr std::uint32_t time_independent = 0x2000;
constexpr std::uint32_t no_overshoot = 0x4000;
constexpr std::uint32_t weighted_out = 0x1000000;
constexpr std::uint32_t weighted_next_in = 0x2000000;
} // namespace flag

/// What a run of keys shares. The data is this key's out slope, the next key's in slope, and their packed weights.
/// Automatic keys keep a bias in place of each slope, and TCB keys their tension, continuity and bias.
struct Attributes {
    std::uint32_t flags = 0;
    std::array<float, 3> data{};

    bool has(std::uint32_t bit) const { return (flags & bit) != 0; }
};

/// Writers disagree on whether a word of bits is signed.
std::uint32_t to_bits(double number) {
    return std::abs(number) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
}

std::vector<Attributes> read_attributes(const Container& container, const Object& source, std::size_t key_count) {
    const std::vector<double>& flags = source["KeyAttrFlags"].array;
    const std::vector<double>& data = source["KeyAttrDataFloat"].array;
    const std::vector<double>& run_lengths = source["KeyAttrRefCount"].array;
    if (flags.size() != run_lengths.size() || data.size() < 4 * flags.size())
        fail_damaged("a curve's key attributes do not match up");
    // So that packed weights survive, ASCII files print each float's bits as a whole number.
    const bool printed_bits = container.ascii && container.version >= 7200;
    std::vector<Attributes> keys;
    for (std::size_t run = 0; run < flags.size(); ++run) {
        Attributes attributes{.flags = to_bits(flags[run])};
        for (std::size_t i = 0; i < attributes.data.size(); ++i) {
            const double number = data[4 * run + i];
            attributes.data[i] = printed_bits && number == std::trunc(number) ? std::bit_cast<float>(to_bits(number))
                                                                              : static_cast<float>(number);
        }
        keys.resize(std::min(keys.size() + to_bits(run_lengths[run]), key_count), attributes);
    }
    keys.resize(key_count, keys.empty() ? Attributes() : keys.back());
    return keys;
}

/// The straight line between two neighbouring keys.
struct Chord {
    double span = 0; ///< 0 at the curve's ends, where there is no neighbour.
    double slope = 0;
};

Chord chord_between(const Key& from, const Key& to) {
    const double span = to.time - from.time;
    return {span, span > 0 ? (to.value - from.value) / span : 0};
}

/// `bias` is a percentage that leans the slope towards the chord after the key, or before it if negative.
double automatic_slope(const Key& key, const Attributes& attributes, Chord before, Chord after, double bias) {
    const bool at_end = before.span == 0 || after.span == 0;
    const auto level = [](Chord chord) { return chord.span > 0 && chord.slope == 0; };
    if (before.span + after.span == 0 || (at_end && attributes.has(flag::no_overshoot)) ||
        (attributes.has(flag::flat_beside_equal) && (level(before) || level(after))))
        return 0;

    // The line through both neighbours weights each chord by its span; the plain mean does not.
    double slope = (before.slope * before.span + after.slope * after.span) / (before.span + after.span);
    if (!attributes.has(flag::time_independent)) {
        double lean = 0;
        if (!at_end) {
            slope = (before.slope + after.slope) / 2;
            lean = (bias > 0 ? after.slope : before.slope) - slope;
        }
        // Past 500% the bias also steepens the slope outright, so that it can bend a straight line.
        const double strength = std::abs(bias) / 100;
        const double excess = std::max(strength - 5, 0.0);
        slope += lean * strength + std::copysign(40 * excess * excess, std::abs(lean) > 1e-5 ? lean : bias);
    }
    if (attributes.has(flag::no_overshoot)) {
        // Neither handle may pass its neighbour's value.
        for (const auto& [chord, weight] : {std::pair(before, key.in.weight), std::pair(after, key.out.weight)}) {
            const double steepest = weight > 0 ? chord.slope / weight : 0;
            slope = std::clamp(slope, std::min(steepest, 0.0), std::max(steepest, 0.0));
        }
    }
    return slope;
}

/// Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control", 1984.
void set_tcb_slopes(Key& key, const Attributes& attributes, Chord before, Chord after) {
    const auto [tension, continuity, bias] = attributes.data;
    const double scale = (1.0 - tension) / (before.span > 0 && after.span > 0 ? 2 : 1);
    const double behind = scale * (1 + bias) * before.slope;
    const double ahead = scale * (1 - bias) * after.slope;
    key.in.slope = behind + ahead - continuity * (behind - ahead);
    key.out.slope = behind + ahead + continuity * (behind - ahead);
}

/// Sets the tangents at both ends of the segment from `key` to `next`, as far as the file states them.
void set_segment(Key& key, Key& next, const Attributes& attributes) {
    if (attributes.has(flag::constant)) {
        key.interpolation = attributes.has(flag::constant_next) ? Interpolation::hold_next : Interpolation::hold;
        return;
    }
    if (!attributes.has(flag::cubic)) {
        key.out.slope = next.in.slope = chord_between(key, next).slope;
        return;
    }
    key.interpolation = Interpolation::cubic;
    const auto packed = std::bit_cast<std::uint32_t>(attributes.data[2]);
    const auto weight = [](std::uint32_t ten_thousandths) { return std::min(ten_thousandths / 10000.0, 1.0); };
    if (attributes.has(flag::tcb))
        return;
    key.out = {attributes.data[0], attributes.has(flag::weighted_out) ? weight(packed & 0xFFFF) : Tangent().weight};
    next.in = {attributes.data[1], attributes.has(flag::weighted_next_in) ? weight(packed >> 16) : Tangent().weight};
}

void set_tangents(std::vector<Key>& keys, std::span<const Attributes> attributes) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        Key& key = keys[i];
        Key beyond_last = key;
        Key& next = i + 1 < keys.size() ? keys[i + 1] : beyond_last;
        set_segment(key, next, attributes[i]);
        if (key.interpolation != Interpolation::cubic)
            continue;
        const Chord before = i > 0 ? chord_between(keys[i - 1], key) : Chord();
        const Chord after = chord_between(key, next);
        if (attributes[i].has(flag::tcb)) {
            set_tcb_slopes(key, attributes[i], before, after);
        } else if (!attributes[i].has(flag::user)) {
            key.in.slope = automatic_slope(key, attributes[i], before, after, -key.in.slope);
            key.out.slope = automatic_slope(key, attributes[i], before, after, key.out.slope);
        }
    }
}

Extrapolation read_extrapolation(const Record& record) {
    using Mode = Extrapolation::Mode;
    const std::int64_t letter = record["Type"].value().integer;
    return {.mode = letter == 'K'   ? Mode::slope
                    : letter == 'R' ? Mode::repeat
                    : letter == 'A' ? Mode::repeat_with_offset
                    : letter == 'M' ? Mode::mirror
                                    : Mode::hold,
            .cycles = record["Repetition"].exists() ? static_cast<double>(record["Repetition"].value().integer) : -1};
}

} // namespace

std::optional<Curve> read_curve(const Document& document, const Object& source, std::string_view subject) {
    const std::vector<double>& times = source["KeyTime"].array;
    const std::vector<double>& values = source["KeyValueFloat"].array;
    check_limit(times.size(), limits::curve_keys, "keys in one curve");
    if (times.size() != values.size())
        fail_damaged(fmt::format("a curve of '{}' has {} times and {} values", subject, times.size(), values.size()));
    if (times.empty())
        return std::nullopt;
    if (!std::is_sorted(times.begin(), times.end()))
        fail_damaged(fmt::format("the keys of '{}' are out of order", subject));

    Curve curve{.before = read_extrapolation(source["Pre-Extrapolation"]),
                .after = read_extrapolation(source["Post-Extrapolation"])};
    curve.keys.reserve(times.size());
    for (std::size_t i = 0; i < times.size(); ++i)
        curve.keys.push_back({.time = times[i] / document.ticks_per_second, .value = values[i]});
    set_tangents(curve.keys, read_attributes(document.container, source, times.size()));
    for (const Key& key : curve.keys)
        if (!std::isfinite(key.time + key.value + key.in.slope + key.out.slope))
            fail(Fault::input, "'{}' has a key that is not a finite number. Repair the curve and export again.",
                 subject);
    return curve;
}

} // namespace wingbeat::fbx
