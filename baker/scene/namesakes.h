#pragma once

#include "baker/scene/scene.h"

#include <set>
#include <span>

// Pairs a model's bones and shapes with those of an animation file. "Own" is the model's, and "their" the file's.
namespace wingbeat {

/// For each of `own`, the index of its namesake among `theirs`, or -1. Of several, the one with the same namespace
/// wins, then the one with the same parent, then the first that is free.
std::vector<int> match_names(std::span<const Node> own, std::span<const Node> theirs);

/// The same for shapes, given their nodes' namesakes. One without a name is matched by its node and its place there.
std::vector<int> match_shapes(std::span<const NamedShape> own, std::span<const NamedShape> theirs,
                              std::span<const int> node_namesakes);

/// Whether each of their nodes has a namesake in the model, or leads one that has.
std::vector<bool> leaders_among(std::span<const Node> theirs, std::span<const int> namesakes);

/// Warns of what the file called `label` moves and the model lacks, or fails if that is all that it moves.
void report_unmatched(Scene& scene, const std::set<std::string>& unmatched, bool any_matched, std::string_view label);

} // namespace wingbeat
