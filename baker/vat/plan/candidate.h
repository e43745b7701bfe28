#pragma once

// One encoding, as it would store a scene: what it costs, and how to write it.

#include "baker/vat/encode/basis.h"
#include "baker/vat/encode/resting.h"
#include "baker/vat/study/subject.h"

namespace wingbeat {

struct ClipPlan {
    Timeline timeline; ///< Of the stored clip.
    BasisSize size;    ///< For bones, `terms` is the influences and `rotation_terms` the texels a bone.
    double miss = 0;   ///< The probes' error over its limit.
};

/// The fractions of a clip's limits that the probes must keep to, so that all vertices keep to the whole.
struct Margin {
    double metres = 0.98;
    double degrees = 0.95;
};

struct Candidate {
    Encoding encoding = Encoding::dense;
    std::shared_ptr<const RestMesh> own_mesh; ///< Null if it plays the subject's.
    Sharing sharing;
    Skeleton skeleton;
    Resting resting;
    Key key;                       ///< Of all the above, and of the subject's options.
    std::vector<VertexIds> probes; ///< For each clip, as are the next three.
    std::vector<Margin> margins;
    std::vector<ClipPlan> plans;
    std::vector<ClipPlan> plain; ///< Those of dense vertices without cubics, whose frames a basis starts from.
    std::string obstacle;        ///< Why it is ruled out; empty if it is not.
    std::string flaw;            ///< Why its mesh is in the bind pose, if that is not the rest pose.
    bool estimated = false;      ///< Its plans are guesses from another's, and no trial has been run.

    const RestMesh& mesh(const Subject& subject) const { return own_mesh ? *own_mesh : subject.mesh; }
};

/// Texels in a page: `fixed`, and `each` for every slot.
struct Texels {
    double fixed = 0;
    double each = 0;

    double total(std::size_t slots) const { return fixed + each * static_cast<double>(slots); }
};

/// That of its worst clip.
double miss_of(const Candidate& candidate);

int fetches_of(const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan);

/// Those of one clip, but for the bones' weights, which all clips share.
Texels texels_of(const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan);

/// Those of all clips.
Texels texels_of(const Subject& subject, const Candidate& candidate);

/// Appends what all clips share, with the given plans.
void encode_shared(const Subject& subject, const Candidate& candidate, std::span<const ClipPlan> plans,
                   const VertexIds& slots, std::vector<std::uint16_t>& halves);

/// Appends one clip, but for its travel. `bounds` may be widened by its rows.
Storage encode_clip(const Subject& subject, const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan,
                    const VertexIds& slots, std::vector<std::uint16_t>& halves, Box& bounds);

} // namespace wingbeat
