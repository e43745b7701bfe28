// Halko, Martinsson and Tropp, "Finding Structure with Randomness", algorithm 4.4.

#include "baker/vat/encode/principal.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <mutex>
#include <random>

namespace wingbeat {
namespace {

using Matrix = Eigen::MatrixXf;

/// Gram-Schmidt, twice over so that floats suffice. A column that adds nothing becomes zero.
Matrix orthonormal(Matrix columns) {
    for (Eigen::Index i = 0; i < columns.cols(); ++i) {
        const float before = columns.col(i).norm();
        for (int pass = 0; pass < 2; ++pass)
            for (Eigen::Index j = 0; j < i; ++j)
                columns.col(i) -= columns.col(j).dot(columns.col(i)) * columns.col(j);
        const float after = columns.col(i).norm();
        columns.col(i) *= after > 1e-6F * before && after > 1e-18F ? 1 / after : 0;
    }
    return columns;
}

float miss_at(const Matrix& rest, double rank) {
    std::vector<float> squares(rest.size() / 4);
    for (std::size_t i = 0; i < squares.size(); ++i)
        squares[i] = Eigen::Map<const Eigen::Vector4f>(rest.data() + 4 * i).squaredNorm();
    const auto chosen = squares.begin() + static_cast<std::ptrdiff_t>(rank * static_cast<double>(squares.size() - 1));
    std::nth_element(squares.begin(), chosen, squares.end());
    return std::sqrt(*chosen);
}

} // namespace

Principal principal_curves(std::span<const float> signals, std::size_t rows, std::size_t count, double rank) {
    // Eigen orders its sums by the caches that it finds, and the bytes must not depend on the machine.
    static std::once_flag fixed;
    std::call_once(fixed, [] { Eigen::setCpuCacheSizes(32 << 10, 512 << 10, 8 << 20); });
    const auto times = static_cast<Eigen::Index>(rows), wanted = static_cast<Eigen::Index>(count);
    Matrix rest = Eigen::Map<const Matrix>(signals.data(), static_cast<Eigen::Index>(signals.size() / rows), times);

    std::minstd_rand random(1);
    Matrix span(times, wanted + 4);
    for (float& number : span.reshaped())
        number = static_cast<float>(random() % 2001) / 1000 - 1;
    for (int pass = 0; pass < 2; ++pass)
        span = orthonormal(rest.transpose() * orthonormal(rest * span));
    const Eigen::MatrixXd projected = (rest * span).cast<double>();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(projected.transpose() * projected);
    const Matrix rotation = solver.eigenvectors().rowwise().reverse().leftCols(wanted).cast<float>();
    const Matrix curves = (span * rotation).transpose();

    Principal principal{{curves.data(), curves.data() + curves.size()}, {miss_at(rest, rank)}};
    for (Eigen::Index first = 0; first < wanted; first += 4) {
        const Matrix four = curves.middleRows(first, 4), shapes = rest * four.transpose();
        rest.noalias() -= shapes * four;
        principal.misses.push_back(miss_at(rest, rank));
    }
    return principal;
}

} // namespace wingbeat
