#pragma once

// The bone encoding: a transform for each bone and frame, and each slot's bones and weights.

#include "baker/sample/rig.h"
#include "baker/sample/timeline.h"
#include "baker/vat/encode/skeleton.h"
#include "formats/rest_texel.h"

namespace wingbeat {

/// Whether the bones scale or shear their vertices by less than `metres`, so that two texels each will do.
bool is_rigid(const Scene& scene, const Skeleton& skeleton, const Clip& clip, double metres);

/// Appends the heaviest `influences` of the vertices `slots`.
void encode_skins(const Scene& scene, const Skeleton& skeleton, std::span<const SourceVertex> slots,
                  std::uint32_t influences, std::vector<std::uint16_t>& halves);

/// The same for a mesh at rest, after each slot's move.
void encode_resting_skins(const Scene& scene, const Skeleton& skeleton, std::span<const SourceVertex> slots,
                          std::span<const RestMove> moves, std::uint32_t influences,
                          std::vector<std::uint16_t>& halves);

/// Appends the bones' track, as dual quaternions if `texels` is 2 and as matrices if it is 3. A rotation between two
/// rows is followed through `rotation_steps` steps, so that one of half a turn or more goes the right way round.
Storage encode_bones(const Scene& scene, const Skeleton& skeleton, const Timeline& timeline, std::uint32_t texels,
                     int rotation_steps, std::vector<std::uint16_t>& halves);

} // namespace wingbeat
