#include "baker/bake/choose.h"
#include "baker/blur/find/beats.h"
#include "baker/cli/commands.h"
#include "baker/cli/describe.h"
#include "base/error.h"
#include "base/units.h"
#include "formats/bake_folder.h"
#include "formats/manifest.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <map>

namespace wingbeat::cli {
namespace {

using Beats = std::vector<Survey>;

/// Empty, with a warning, on a machine without Vulkan: the rest of the description needs none.
Beats beats_of_clips(Scene& scene, const Session& session) {
    Beats beats(scene.clips.size());
    try {
        gpu::Device device(session.device);
        for (std::size_t i = 0; i < beats.size(); ++i) {
            show_progress(session.terminal, "Finding the beat",
                          static_cast<double>(i) / static_cast<double>(beats.size()));
            if (scene.clips[i].duration <= longest_clip_seconds)
                beats[i] = find_beats({device, scene}, scene.clips[i]);
        }
    } catch (const Error& error) {
        if (error.fault != Fault::device || !session.device.choice.empty())
            throw;
        scene.warnings.push_back(fmt::format("did not look for beats: {}", error.what()));
    }
    return beats;
}

std::string model_as_json(const Scene& scene, const Beats& beats) {
    using Json = nlohmann::ordered_json;
    Json json = {{"meshes", Json::array()},
                 {"joints", scene.joints.size()},
                 {"clips", Json::array()},
                 {"warnings", scene.warnings}};
    for (const Mesh& mesh : scene.meshes)
        json["meshes"].push_back({{"name", mesh.name},
                                  {"material", scene.materials[mesh.material].name},
                                  {"vertices", mesh.geometry.positions.size()},
                                  {"triangles", mesh.geometry.indices.size() / 3},
                                  {"uv_sets", mesh.geometry.uv_sets.size()},
                                  {"morph_targets", mesh.morphs.size()}});
    for (std::size_t i = 0; i < scene.clips.size(); ++i) {
        Json parts = Json::array();
        for (const Beat& beat : beats[i].beats)
            parts.push_back({{"name", beat.name},
                             {"spins", beat.spins},
                             {"period", beat.period},
                             {"repeats", beat.repeats},
                             {"sweep", beat.sweep}});
        Json pieces = Json::array();
        for (const Finding& finding : beats[i].findings)
            pieces.push_back({{"name", finding.name}, {"blurred", finding.blurred}, {"why", finding.reasons}});
        json["clips"].push_back({{"name", scene.clips[i].name},
                                 {"duration", scene.clips[i].duration},
                                 {"blur", parts},
                                 {"pieces", pieces}});
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Pieces with the same fate and reasons share a line.
std::string findings_as_text(const std::vector<Finding>& findings) {
    constexpr std::size_t most_names = 6;
    std::map<std::pair<bool, std::string>, std::vector<std::string>> lines;
    for (const Finding& finding : findings)
        lines[{!finding.blurred, finding.reasons}].push_back(finding.name);
    std::string text;
    for (auto& [fate, names] : lines) {
        if (const std::size_t count = names.size(); count > most_names) {
            names.resize(most_names);
            names.back() = fmt::format("and {} more", count - most_names + 1);
        }
        text += fmt::format("     {} {}: {}\n", fate.first ? "left " : "taken", fmt::join(names, ", "), fate.second);
    }
    return findings.empty() ? "     nothing moves on the body\n" : text;
}

std::string model_as_text(const Scene& scene, const Beats& beats) {
    std::string text = fmt::format("{}, {}\n", count_of(scene.meshes.size(), "mesh", "meshes"),
                                   count_of(scene.joints.size(), "joint"));
    for (const Mesh& mesh : scene.meshes)
        text += fmt::format("  {}: {}, {}, {}, material {}\n", mesh.name,
                            count_of(mesh.geometry.positions.size(), "vertex", "vertices"),
                            count_of(mesh.geometry.indices.size() / 3, "triangle"),
                            count_of(mesh.morphs.size(), "morph target"), scene.materials[mesh.material].name);
    text += count_of(scene.clips.size(), "clip") + "\n";
    for (std::size_t i = 0; i < scene.clips.size(); ++i) {
        text += fmt::format("  {}: {}: {:.6g} s\n", i, scene.clips[i].name, scene.clips[i].duration);
        for (const Beat& beat : beats[i].beats)
            text += describe_beat(beat.name, beat.spins, beat.period, beat.repeats, beat.sweep);
        text += findings_as_text(beats[i].findings);
    }
    return text;
}

std::string bake_as_text(const Bake& bake) {
    return fmt::format("A bake of {} on {}, with {} of textures and {}\n{}",
                       count_of(bake.meshes.size(), "mesh", "meshes"), count_of(bake.pages.size(), "page"),
                       format_bytes(texture_bytes(bake)), count_of(bake.clips.size(), "clip"),
                       describe_clips(bake) + describe_bytes(bake));
}

} // namespace

Usage usage_of(InfoCommand& command) {
    Usage usage{.footer = "Example:\n  wingbeat info hummingbird.fbx"};
    usage.add({
        bake_argument("MODEL_OR_DIR", "A model, or a bake", command.subject),
        switch_flag("--json", "Prints JSON", command.json),
        take_flag(command.clips),
    });
    return usage.add(motion_flags(command.motion));
}

void carry_out(const InfoCommand& command, const Session& session) {
    if (!command.clips.empty() && command.motion.ranges.empty())
        fail(Fault::usage, "--clip names the take that --range cuts. Add --range, or leave it out.");
    if (names_bake(command.subject)) {
        refuse_on_bake(command.motion);
        const Bake bake = read_manifest(command.subject);
        print(session.terminal, command.json ? format_manifest(bake) : bake_as_text(bake));
        return;
    }
    std::vector<std::string> wanted = command.clips;
    Scene scene = load_model(command.subject, command.motion, wanted);
    const Beats beats = beats_of_clips(scene, session);
    print_warnings(session.terminal, scene.warnings);
    print(session.terminal, command.json ? model_as_json(scene, beats) : model_as_text(scene, beats));
}

} // namespace wingbeat::cli
