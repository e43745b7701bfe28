#pragma once

#include "baker/vat/plan/plan_frames.h"

namespace wingbeat {

/// The smallest clusters, terms and frames with which a sample of the slots passes.
Outcome plan_basis(const Subject& subject, const Candidate& candidate, std::size_t clip);

/// The same from a small survey, with no trial, and hopeful.
Outcome estimate_basis(const Subject& subject, const Candidate& candidate, std::size_t clip, const Timeline& frames);

} // namespace wingbeat
