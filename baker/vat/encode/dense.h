#pragma once

#include "baker/sample/timeline.h"
#include "baker/vat/encode/signals.h"

namespace wingbeat {

/// Appends a row of offsets and turns for every frame. `bounds` is widened to hold the rows.
Storage encode_dense(const Job& job, const RestMesh& mesh, const VertexIds& slots, const Timeline& timeline,
                     std::vector<std::uint16_t>& halves, Box& bounds);

} // namespace wingbeat
