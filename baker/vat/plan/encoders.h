#pragma once

#include "baker/vat/plan/plan_frames.h"

namespace wingbeat {

/// The slots of one page, and the texels that are being appended for them.
struct PageDraft {
    const Subject& subject;
    const Candidate& candidate;
    const VertexIds& slots;
    std::vector<std::uint16_t>& halves;
};

/// How the baker makes one row of `encodings`.
struct Encoder {
    /// The smallest plan with which the probes of one clip pass.
    Outcome (*plan)(const Subject&, const Candidate&, std::size_t clip) = nullptr;

    /// A quick guess at that, from the frames that another encoding needs. Null if there is none.
    Outcome (*estimate)(const Subject&, const Candidate&, std::size_t clip, const Timeline& frames) = nullptr;
    double least_of_estimate = 0; ///< The fraction of a guess's bytes that a search could come down to.

    void (*encode_shared_table)(const PageDraft&, std::uint32_t terms) = nullptr; ///< Null if clips share none.
    Storage (*encode_clip)(const PageDraft&, const StoredClip&, const ClipPlan&, Box& bounds) = nullptr;

    bool blends_plain_frames = false; ///< Those of dense vertices, so what rules those out rules it out too.
    bool clusters_slots = false;
    bool learns_from_probes = true; ///< If not, only a tighter margin can mend a failed proof.
    bool exact_at_frames = false;   ///< With a fixed frame rate it needs no trial.
};

/// The fewest frames, short of cubics, with which dense vertices pass.
Outcome plan_plain(const Subject& subject, const Candidate& dense, std::size_t clip);

const Encoder& encoder_of(Encoding encoding);

} // namespace wingbeat
