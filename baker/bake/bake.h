#pragma once

#include "baker/bake/options.h"
#include "baker/sample/job.h"
#include "formats/bake.h"

namespace wingbeat {

struct BakeResult {
    Bake bake;
    std::vector<std::string> warnings;
    std::vector<std::string> notes; ///< What was decided that the manifest does not say.
};

/// The animation, flow, blur and exports of a scene, in glTF's axes. More may be added before finish_bake().
/// What `memo` holds is not made again, and it gets what is made.
BakeResult start_bake(gpu::Device& device, Scene scene, const BakeOptions& options, const Progress& progress,
                      const Spool& spool, Memo* memo = nullptr);

/// The whole path from a scene to a bake: started, and finished.
BakeResult bake_scene(gpu::Device& device, Scene scene, const BakeOptions& options,
                      const Progress& progress = ignore_progress, const Spool& spool = keep_in_memory,
                      Memo* memo = nullptr);

} // namespace wingbeat
