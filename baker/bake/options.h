#pragma once

#include "baker/blur/options.h"
#include "baker/foliage/options.h"
#include "baker/vat/goals.h"
#include "formats/engine.h"

#include <string>
#include <vector>

namespace wingbeat {

enum class LoopMode { automatic, on, off };
enum class Export { openvat, houdini, png, pivot_painter };

/// What may differ from clip to clip.
struct ClipOptions {
    Accuracy accuracy;
    LoopMode loop = LoopMode::automatic;
    bool blur = true;
    std::vector<std::string> blur_parts; ///< Empty finds them; else see select_triangles().
};

struct ClipOverride {
    std::string clip; ///< A name, or an index from 0, in the model.
    ClipOptions options;
};

struct BakeOptions {
    std::string name = "model";        ///< What exported files are named after.
    std::vector<std::string> clips;    ///< Names, or indices from 0. Empty takes all.
    std::vector<std::string> excluded; ///< Meshes to leave out.
    double scale = 1;
    ClipOptions each_clip;
    std::vector<ClipOverride> overrides; ///< Each replaces `each_clip` for one clip.
    Mode mode = Mode::automatic;
    int max_fetches = 32;       ///< For one vertex's position and tangent frame.
    std::size_t max_bytes = 0;  ///< Of all data textures; 0 is no limit.
    int largest_texture = 4096; ///< Texels a side.
    BlurOptions blur;
    bool flow = true;
    int lods = 0;                     ///< Simplified meshes, each with about half the triangles of the last.
    std::vector<std::string> sockets; ///< Bones whose transforms are baked.
    std::vector<Export> exports;
    bool draft = false; ///< See as_drafted().
    Engine engine = Engine::gltf;
    WindOptions wind;
};

} // namespace wingbeat
