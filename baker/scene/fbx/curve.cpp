#include "baker/scene/fbx/curve.h"

#include <algorithm>
#include <cmath>

namespace wingbeat::fbx {
namespace {

using Interpolation = Key::Interpolation;

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/// The Bezier parameter at which `fraction` of a segment's time has passed. Weights up to 1 keep time from running
/// backwards, but it can stand still, where Newton's method would fail; bisection does not.
double parameter_at(double fraction, double out_weight, double in_weight) {
    if (out_weight == Tangent().weight && in_weight == Tangent().weight)
        return fraction;
    double t = 0.5;
    double step = 0.25;
    for (int bit = 0; bit < 40; ++bit, step /= 2)
        t += bezier(0, out_weight, 1 - in_weight, 1, t) < fraction ? step : -step;
    return t;
}

std::vector<Key>::const_iterator first_key_after(const std::vector<Key>& keys, double time) {
    // Sampled keys are evenly spaced, so a guess mostly saves the search and its cache misses.
    const double fraction = (time - keys.front().time) / (keys.back().time - keys.front().time);
    if (fraction >= 0 && fraction < 1) {
        // The nearest key, since rounding can put a time that is on one to either side of it.
        const auto guess = (static_cast<std::size_t>(2 * fraction * static_cast<double>(keys.size() - 1)) + 1) / 2;
        const auto next = keys.begin() + static_cast<std::ptrdiff_t>(guess) + (keys[guess].time <= time ? 1 : 0);
        if (next != keys.begin() && next != keys.end() && next[-1].time <= time && time < next->time)
            return next;
    }
    return std::upper_bound(keys.begin(), keys.end(), time,
                            [](double when, const Key& key) { return when < key.time; });
}

double value_between_keys(const std::vector<Key>& keys, double time) {
    const auto next = first_key_after(keys, time);
    if (next == keys.begin())
        return next->value;
    const Key& key = next[-1];
    if (next == keys.end() || time == key.time || key.interpolation == Interpolation::hold)
        return key.value;
    if (key.interpolation == Interpolation::hold_next)
        return next->value;
    const double span = next->time - key.time;
    const double fraction = (time - key.time) / span;
    if (key.interpolation == Interpolation::linear)
        return key.value + (next->value - key.value) * fraction;
    return bezier(key.value, key.value + key.out.slope * key.out.weight * span,
                  next->value - next->in.slope * next->in.weight * span, next->value,
                  parameter_at(fraction, key.out.weight, next->in.weight));
}

double period_of(const Curve& curve) {
    return curve.keys.back().time - curve.keys.front().time;
}

bool repeats(const Curve& curve, const Extrapolation& side) {
    return side.mode != Extrapolation::Mode::hold && side.mode != Extrapolation::Mode::slope && side.cycles != 0 &&
           period_of(curve) > 0;
}

/// Cycle 0 is the keys themselves, and those before them are negative. Further out, the instant at which two cycles
/// meet belongs to the one further from the keys.
double cycle_at(const Curve& curve, double time) {
    const double elapsed = time - curve.keys.front().time;
    const Extrapolation& side = elapsed < 0 ? curve.before : curve.after;
    if (!repeats(curve, side) || (elapsed >= 0 && time <= curve.keys.back().time))
        return 0;
    constexpr double rounding = 1e-11;
    const double cycle = std::floor((elapsed + std::copysign(rounding, elapsed)) / period_of(curve));
    return side.cycles > 0 ? std::clamp(cycle, -side.cycles, side.cycles) : cycle;
}

bool runs_backwards(const Extrapolation& side, double cycle) {
    return side.mode == Extrapolation::Mode::mirror && std::fmod(cycle, 2) != 0;
}

void list_cycle(const Curve& curve, double cycle, double start, double stop, CurveTimes& times) {
    const std::vector<Key>& keys = curve.keys;
    const Extrapolation& side = cycle < 0 ? curve.before : curve.after;
    const auto add = [&](std::vector<double>& list, const Key& key) {
        const double within = runs_backwards(side, cycle) ? keys.front().time + keys.back().time - key.time : key.time;
        const double time = within + cycle * period_of(curve);
        if (time >= start && time <= stop)
            list.push_back(time);
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        add(times.keys, keys[i]);
        if (i + 1 == keys.size() || keys[i].value == keys[i + 1].value)
            continue;
        if (keys[i].interpolation == Interpolation::hold || keys[i].time == keys[i + 1].time)
            add(times.jumps, keys[i + 1]);
        else if (keys[i].interpolation == Interpolation::hold_next)
            add(times.jumps, keys[i]);
    }
    if (cycle != 0 && side.mode == Extrapolation::Mode::repeat && keys.front().value != keys.back().value)
        add(times.jumps, cycle < 0 ? keys.back() : keys.front());
}

} // namespace

double value_at(const Curve& curve, double time) {
    const Key& first = curve.keys.front();
    const Key& last = curve.keys.back();
    if (time >= first.time && time <= last.time)
        return value_between_keys(curve.keys, time);

    const bool early = time < first.time;
    const Extrapolation& side = early ? curve.before : curve.after;
    const Key& end = early ? first : last;
    if (side.mode == Extrapolation::Mode::slope)
        return end.value + (early ? end.out : end.in).slope * (time - end.time);
    if (!repeats(curve, side))
        return end.value;

    const double period = period_of(curve);
    const double cycle = cycle_at(curve, time);
    const double within = std::clamp(time - first.time - cycle * period, 0.0, period);
    const double value =
        value_between_keys(curve.keys, runs_backwards(side, cycle) ? last.time - within : first.time + within);
    return side.mode == Extrapolation::Mode::repeat_with_offset ? value + cycle * (last.value - first.value) : value;
}

bool is_constant(const Curve& curve) {
    return std::all_of(curve.keys.begin(), curve.keys.end(), [&](const Key& key) {
        return key.value == curve.keys[0].value && key.in.slope == 0 && key.out.slope == 0;
    });
}

void list_times(const Curve& curve, double start, double stop, CurveTimes& times) {
    times.keys.clear();
    times.jumps.clear();
    list_cycle(curve, 0, start, stop, times);
    const double first_cycle = cycle_at(curve, start);
    const double cycle_count = cycle_at(curve, stop) - first_cycle + 1;
    for (std::size_t i = 0; static_cast<double>(i) < cycle_count; ++i) {
        const double cycle = first_cycle + static_cast<double>(i);
        if (cycle == 0)
            continue;
        if (times.repeats_left < curve.keys.size()) {
            times.cut_short = true;
            return;
        }
        times.repeats_left -= curve.keys.size();
        list_cycle(curve, cycle, start, stop, times);
    }
}

} // namespace wingbeat::fbx
