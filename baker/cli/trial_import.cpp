#include "baker/cli/trial_import.h"

#include "baker/cli/commands.h"
#include "baker/cook/process.h"
#include "base/error.h"

namespace wingbeat::cli {

void try_import(const std::string& program, const Asset& asset) {
    std::vector<std::string> words = {program, trial_word, to_utf8(asset.model)};
    for (const std::filesystem::path& animation : asset.motion.animations)
        words.push_back(to_utf8(animation));
    const bool failed = run_process(words).value_or(0) != 0; // If it cannot be started, the bake goes on unguarded.
    if (was_interrupted())
        fail(Fault::interrupted, "interrupted.");
    if (failed)
        fail(Fault::input, "the reader crashed or hung on '{}'{}. Copy or export it again.", to_utf8(asset.model),
             asset.motion.animations.empty() ? "" : " or one of its animations");
}

void carry_out(const TrialCommand& command, const Session& /*session*/) {
    MotionOptions motion;
    for (const std::string& animation : std::span(command.files).subspan(1))
        motion.animations.push_back(from_utf8(animation));
    try {
        std::vector<std::string> clips;
        load_model(from_utf8(command.files[0]), motion, clips);
    } catch (const Error&) {
        return; // An orderly refusal, which the parent will meet too.
    }
}

} // namespace wingbeat::cli
