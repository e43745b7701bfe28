#pragma once

#include "baker/export/frames.h"

namespace wingbeat {

/// A mesh, textures and settings for each clip, as Labs VAT 3.0 lays out a soft body in HDR; see docs/pipelines.md.
/// Fails with Fault::limit.
std::vector<Attachment> write_houdini(const ExportSource& source, HoudiniTarget target,
                                      std::vector<std::string>& warnings);

} // namespace wingbeat
