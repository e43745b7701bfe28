#pragma once

#include "baker/cli/commands.h"

namespace wingbeat::cli {

/// Bakes, and does so again whenever an input is saved, until it fails with Fault::interrupted. Each bake gets a viewer
/// that follows it.
[[noreturn]] void watch_and_bake(const BakeCommand& command, const Session& session);

} // namespace wingbeat::cli
