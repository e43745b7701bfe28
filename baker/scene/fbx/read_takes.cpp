#include "baker/scene/fbx/read_takes.h"

#include "baker/scene/fbx/read_curve.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <limits>
#include <map>
#include <set>

namespace wingbeat::fbx {
namespace {

struct TakeReader {
    const Document& document;
    const RigSource& source;
    bool plays_cache;
    std::size_t& key_count; ///< Of the whole file, in which a curve may be used many times.
    double first_key = std::numeric_limits<double>::infinity();
    double last_key = -std::numeric_limits<double>::infinity();

    /// A curve node calls its parts d|X, d|Y and d|Z, or a single number after its property.
    AnimatedValue read_value(const Object& curve_node, const Link& target, glm::dvec3 rest) {
        const auto axis_of = [](std::string_view part) { return part == "d|Y" ? 1 : part == "d|Z" ? 2 : 0; };
        AnimatedValue value{.still = rest};
        for (const Record& part : curve_node["Properties70"].children)
            if (part.value().text.starts_with("d|") && !property_values(part).empty())
                value.still[axis_of(part.value().text)] = property_values(part)[0].number;

        for (const Link& part : curve_node.parts) {
            if (part.object->kind != "AnimationCurve")
                continue;
            std::optional<Curve> curve = read_curve(document, *part.object, target.object->name);
            if (!curve)
                continue;
            check_limit(key_count += curve->keys.size(), limits::total_keys, "keys");
            first_key = std::min(first_key, curve->keys.front().time);
            last_key = std::max(last_key, curve->keys.back().time);
            // Most sampled curves never move, and cost nothing this way.
            value.still[axis_of(part.property)] = curve->keys[0].value;
            if (!is_constant(*curve))
                value.curves[axis_of(part.property)] = std::move(curve);
        }
        return value;
    }

    Layer read_layer(const Object& object) {
        const double mode = number_property(object, "BlendMode", 0);
        Layer layer{.blend = mode == 0   ? Layer::Blend::add
                             : mode == 2 ? Layer::Blend::mix
                                         : Layer::Blend::replace,
                    .composes_rotations = number_property(object, "RotationAccumulationMode", 0) == 0,
                    .multiplies_scales = number_property(object, "ScaleAccumulationMode", 0) == 0,
                    .percent = {.still = glm::dvec3(number_property(object, "Weight", 100))}};
        for (const Link& part : object.parts) {
            if (part.object->kind != "AnimationCurveNode")
                continue;
            if (part.property == "Weight")
                layer.percent = read_value(*part.object, {&object}, layer.percent.still);
            else if (part.property.empty())
                for (const Link& target : part.object->owners)
                    add_channel(layer, *part.object, target);
        }
        return layer;
    }

    void add_channel(Layer& layer, const Object& curve_node, const Link& target) {
        const auto property = transform_property(target.property);
        if (property && source.node_of.contains(target.object)) {
            const std::uint32_t node = source.node_of.at(target.object);
            layer.channels.push_back(
                {node, property, read_value(curve_node, target, source.rig.nodes[node].*property)});
        } else if (target.property == "DeformPercent" && source.slider_of.contains(target.object)) {
            const std::uint32_t slider = source.slider_of.at(target.object);
            const glm::dvec3 rest(source.rig.sliders[slider].percent);
            layer.channels.push_back({slider, nullptr, read_value(curve_node, target, rest)});
        } else if (target.property == "Visibility" && source.node_of.contains(target.object)) {
            // Its keys make a take only if they change something.
            const std::pair range(first_key, last_key);
            const AnimatedValue value = read_value(curve_node, target, glm::dvec3(1));
            if (!value.curves[0])
                std::tie(first_key, last_key) = range;
            layer.visibilities.push_back({source.node_of.at(target.object), nullptr, value});
        }
    }

    /// The first range that the file states, or else that of the keys.
    void set_range(Take& take, const Object& stack) const {
        std::vector<std::pair<double, double>> ranges{
            {number_property(stack, "LocalStart", 0), number_property(stack, "LocalStop", 0)},
            {number_property(stack, "ReferenceStart", 0), number_property(stack, "ReferenceStop", 0)}};
        for (const Record& summary : document.container.root["Takes"].children)
            if (summary.name == "Take" && summary.value().text == stack.name)
                ranges.emplace_back(summary["LocalTime"].value(0).number, summary["LocalTime"].value(1).number);
        const auto stated = std::find_if(ranges.begin(), ranges.end(), [](const auto& range) {
            return range.first <= range.second && (range.first != 0 || range.second != 0);
        });
        take.start = stated == ranges.end() ? first_key : stated->first / document.ticks_per_second;
        take.stop = stated == ranges.end() ? last_key : stated->second / document.ticks_per_second;
    }

    std::optional<Take> read_take(const Object& stack) {
        Take take{.name = stack.name, .frame_rate = frame_rate(document.settings)};
        const std::vector<const Object*> layers = linked(stack.parts, "AnimationLayer");
        const auto is_solo = [](const Object* layer) { return number_property(*layer, "Solo", 0) != 0; };
        const bool any_solo = std::any_of(layers.begin(), layers.end(), is_solo);
        for (const Object* layer : layers) {
            const bool silent =
                number_property(*layer, "Mute", 0) != 0 || (any_solo && layer != layers[0] && !is_solo(layer));
            take.layers.push_back(silent ? Layer() : read_layer(*layer));
        }
        set_range(take, stack);
        if (first_key > last_key && !(plays_cache && take.start < take.stop))
            return std::nullopt;
        return take;
    }
};

/// Exporters key the visibility of everything, and artists hide what they do not want in their way. So a node's counts
/// only if it changes, in a take or between takes.
void drop_constant_visibility(std::vector<Take>& takes) {
    std::map<std::uint32_t, bool> first_seen;
    std::set<std::uint32_t> changing;
    for (const Take& take : takes)
        for (const Layer& layer : take.layers)
            for (const Channel& channel : layer.visibilities)
                if (const bool shown = channel.value.still.x > 0;
                    channel.value.curves[0] || first_seen.try_emplace(channel.target, shown).first->second != shown)
                    changing.insert(channel.target);
    for (Take& take : takes)
        for (Layer& layer : take.layers)
            std::erase_if(layer.visibilities,
                          [&](const Channel& channel) { return !changing.contains(channel.target); });
}

} // namespace

double frame_rate(const Object& settings) {
    constexpr double ntsc = 1000.0 / 1001;
    const double custom = number_property(settings, "CustomFrameRate", 0);
    const double by_mode[] = {30, 120, 100,  60,        50,     48, 30, 30,        30 * ntsc, 30 * ntsc,
                              25, 24,  1000, 24 * ntsc, custom, 96, 72, 60 * ntsc, 120 * ntsc};
    const double mode = number_property(settings, "TimeMode", 0);
    const double rate = mode >= 0 && mode < std::ssize(by_mode) ? by_mode[static_cast<int>(mode)] : 0;
    return rate > 0 && std::isfinite(rate) ? rate : 0;
}

std::vector<Take> read_takes(const Document& document, const RigSource& source) {
    std::vector<Take> takes;
    std::size_t key_count = 0;
    const bool plays_cache = std::ranges::count(document.objects, "VertexCacheDeformer", &Object::type) > 0;
    for (const Object& object : document.objects)
        if (object.kind == "AnimationStack")
            if (std::optional<Take> take = TakeReader{document, source, plays_cache, key_count}.read_take(object))
                takes.push_back(std::move(*take));
    drop_constant_visibility(takes);
    return takes;
}

} // namespace wingbeat::fbx
