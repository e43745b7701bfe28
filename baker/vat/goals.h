#pragma once

#include <vector>

namespace wingbeat {

/// A distance: in metres, or as a fraction of a pose's bounding diagonal.
struct Tolerance {
    double value = 0.001;
    bool relative = true;

    double metres(double diagonal) const { return relative ? value * diagonal : value; }
};

/// How closely one clip must play back.
struct Accuracy {
    Tolerance max_error;
    double max_normal_error = 5; ///< Degrees, at the 99th percentile.
    double fps = 0;              ///< 0 finds the frame rate that the errors need.
    int substeps = 8;
};

/// Which encodings may be chosen.
enum class Mode { automatic, vertex, dense, bone };

struct VatOptions {
    std::vector<Accuracy> clips; ///< For each of the scene's.
    Mode mode = Mode::automatic;
    int max_fetches = 32;
    int largest_texture = 4096;
    bool motion = true; ///< Whether the pages get a motion texture, for the flow stage to fill.
    bool draft = false; ///< Takes the first encoding that passes, and measures fewer normals.
};

} // namespace wingbeat
