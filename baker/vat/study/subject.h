#pragma once

#include "baker/vat/encode/bones.h"
#include "baker/vat/study/sharing.h"
#include "baker/vat/study/stored_clip.h"

namespace wingbeat {

/// All that the encodings share of what is known about a scene.
struct Subject {
    Job job;
    VatOptions options;
    MotionBounds extents;
    Stillness still;
    RestMesh mesh;
    Sharing paths;
    VertexIds probes; ///< A few vertices that stand for all: an even sample, and the far ends of each joint's.
    std::vector<StoredClip> clips;

    /// The widest that a page's textures may be, and the most texels that each may hold.
    int page_width() const;
    std::size_t page_texels() const;
};

Subject study_scene(const Job& job, const VatOptions& options);

} // namespace wingbeat
