#pragma once

// Each run of neighbouring slots, a cluster, is a sum of a few shapes with weights that change from frame to frame.

#include "baker/sample/timeline.h"
#include "baker/vat/study/vertices.h"

namespace wingbeat {

/// Shapes come in fours, each a term.
struct BasisSize {
    std::uint32_t cluster = 1;
    std::uint32_t terms = 0;
    std::uint32_t rotation_terms = 0;
};

constexpr std::uint32_t most_basis_rows = 4097;

/// Appends the shapes of the vertices `slots`, and their weights.
Storage encode_basis(const Job& job, const RestMesh& mesh, const VertexIds& slots, const Timeline& timeline,
                     BasisSize size, std::vector<std::uint16_t>& halves);

/// What 0, 1, 2... terms leave unexplained with the slots in so many clusters.
struct BasisMisses {
    std::uint32_t clusters = 1;
    std::vector<float> metres;  ///< The worst.
    std::vector<float> degrees; ///< Near the 99th percentile.
};

/// An estimate for 1, 2, 4... clusters, from some of the rows.
std::vector<BasisMisses> survey_basis(const Job& job, const RestMesh& mesh, const VertexIds& slots,
                                      const Timeline& timeline, std::uint32_t most_terms);

} // namespace wingbeat
