#pragma once

// What the commands that bake share.

#include "baker/cli/commands.h"
#include "baker/cook/cook.h"

namespace wingbeat::cli {

std::vector<Asset> assets_of(const BakeCommand& command);

/// With `outlives_crashes`, each model is first read by another process, so that a reader's crash is an error like any
/// other and does not end this one.
Kitchen set_kitchen(const Session& session, bool force, bool outlives_crashes);

/// Prints its warnings and its summary. Among several assets a message says whose it is, and an error is printed too.
void tell(Terminal& terminal, const Cooked& result, bool several, bool json = false);

} // namespace wingbeat::cli
