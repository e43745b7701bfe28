#pragma once

#include "baker/vat/plan/candidate.h"

namespace wingbeat {

/// Every encoding that the mode allows, each with its smallest plan for each clip or with its obstacle. Once one
/// passes, the others are only estimated.
std::vector<Candidate> plan_candidates(const Subject& subject);

/// Puts real plans, or an obstacle, in place of a candidate's estimates.
void plan_clips(const Subject& subject, Candidate& candidate);

/// Plans one clip again, as after a change to its margin or to the probes. This may rule the candidate out.
void replan_clip(const Subject& subject, Candidate& candidate, std::size_t clip);

/// A draft tries bones alone. This adds dense vertices once they are ruled out, by their trials or by their proof.
void add_fallback(const Subject& subject, std::vector<Candidate>& candidates);

} // namespace wingbeat
