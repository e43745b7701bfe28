#pragma once

#include "baker/bake/bake.h"
#include "baker/cli/load_model.h"
#include "baker/cli/terminal.h"
#include "baker/cli/timing.h"
#include "baker/cli/usage.h"
#include "formats/flipbook.h"

#include <variant>

namespace wingbeat::cli {

struct ShowText {
    std::string text;
};

struct DevicesCommand {};

struct BakeCommand {
    Kind kind = Kind::bake;
    std::filesystem::path subject; ///< A model or a recipe.
    std::filesystem::path output;
    Settings flags;
    bool force = false;
    bool json = false;
    bool watch = false;
    std::filesystem::path depfile;
    std::filesystem::path depfile_target;
};

/// Files with no command, as when they are dropped on the executable.
struct DropCommand {
    std::vector<std::filesystem::path> files;
};

/// What try_import() runs.
struct TrialCommand {
    std::vector<std::string> files; ///< A model, then its animations.
};

struct PoseCommand {
    std::filesystem::path subject;
    std::filesystem::path output;
    std::vector<std::string> clips; ///< The one to pose, and with ranges the take to cut.
    std::vector<double> times = {0};
    MotionOptions motion;
    Weather weather;
    bool windy = false; ///< A flag gave some of the weather.
};

struct RenderCommand {
    std::filesystem::path bake;
    std::filesystem::path output;
    Timing timing;
    int frames = 1;
    std::vector<Tier> tiers = {Tier::automatic}; ///< Side by side.
    Shot shot;
    std::optional<glm::vec3> eye;
    std::optional<glm::vec3> target;
    std::optional<glm::vec3> background = glm::vec3(0x1B, 0x24, 0x2E) / 255.0F;
};

struct FlipbookCommand {
    std::filesystem::path bake;
    std::filesystem::path output;
    Timing timing;
    Shot shot{.size = 128, .samples = 4};
    Flipbook book;
};

struct InfoCommand {
    std::filesystem::path subject;
    bool json = false;
    std::vector<std::string> clips; ///< With ranges, the take to cut.
    MotionOptions motion;
};

struct VerifyCommand {
    std::filesystem::path bake;
    std::filesystem::path model;
    std::filesystem::path heat_map; ///< Empty draws none.
    bool json = false;
    std::vector<std::string> clips; ///< With ranges, the take to cut.
    MotionOptions motion;
};

struct ShadersCommand {
    std::filesystem::path output;
    Engine engine = Engine::gltf;
};

struct ViewCommand {
    std::filesystem::path bake;
    std::filesystem::path output; ///< Empty is view.html in the bake's folder.
    std::optional<bool> open;     ///< Empty asks, on a terminal.
};

using Command = std::variant<ShowText, DevicesCommand, BakeCommand, DropCommand, TrialCommand, PoseCommand,
                             RenderCommand, FlipbookCommand, InfoCommand, VerifyCommand, ShadersCommand, ViewCommand>;

struct Session {
    Terminal& terminal;
    const gpu::DeviceOptions& device;
    std::string program; ///< How to start this executable again; empty if the process is some other.
};

Usage usage_of(BakeCommand& command);
Usage usage_of(PoseCommand& command);
Usage usage_of(RenderCommand& command);
Usage usage_of(FlipbookCommand& command);
Usage usage_of(InfoCommand& command);
Usage usage_of(VerifyCommand& command);
Usage usage_of(ShadersCommand& command);
Usage usage_of(ViewCommand& command);

void carry_out(const ShowText& command, const Session& session);
void carry_out(const DevicesCommand& command, const Session& session);
void carry_out(const BakeCommand& command, const Session& session);
void carry_out(const DropCommand& command, const Session& session);
void carry_out(const TrialCommand& command, const Session& session);
void carry_out(const PoseCommand& command, const Session& session);
void carry_out(const RenderCommand& command, const Session& session);
void carry_out(const FlipbookCommand& command, const Session& session);
void carry_out(const InfoCommand& command, const Session& session);
void carry_out(const VerifyCommand& command, const Session& session);
void carry_out(const ShadersCommand& command, const Session& session);
void carry_out(const ViewCommand& command, const Session& session);

/// Whether a path is that of a bake rather than a model.
inline bool names_bake(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

} // namespace wingbeat::cli
