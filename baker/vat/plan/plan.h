#pragma once

#include "baker/vat/plan/candidate.h"

namespace wingbeat {

/// Every encoding that the mode allows, each with its smallest plan for each clip or with its obstacle.
std::vector<Candidate> plan_candidates(const Subject& subject);

/// Plans one clip again, as after a change to its margin or to the probes. This may rule the candidate out.
void replan_clip(const Subject& subject, Candidate& candidate, std::size_t clip);

} // namespace wingbeat
