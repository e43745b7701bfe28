#pragma once

#include "baker/vat/encode/pages.h"

namespace wingbeat {

/// The smallest encoding of the scene's clips that is measured to keep to their limits. Fails with Fault::limit.
Vat bake_vat(const Job& job, const VatOptions& options, const TriangleLabels& labels = {});

} // namespace wingbeat
