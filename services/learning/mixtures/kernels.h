// The arithmetic of EM, on blocks of rows that are stored column by column.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>

namespace lyceum::learning {

inline constexpr size_t kBlockRows = 128;
// One column of a block, or a number for each of its rows.
struct alignas(64) BlockColumn : std::array<double, kBlockRows> {};

// Each kernel works on the first `rows` rows, and maybe on more of the block.

void Centre(std::span<const BlockColumn> values, const double* means, size_t rows,
            BlockColumn* centred);

// Adds `factor` times the square of what is left of `variable` after the weighted parents.
void AddSquaredResiduals(const BlockColumn* centred, uint32_t variable,
                         std::span<const uint32_t> parents, const double* weights, double factor,
                         size_t rows, BlockColumn& sums);

// Turns each row's logarithms into shares that add up to 1, and gives the logarithm of their sum.
void ToShares(std::span<BlockColumn> logarithms, size_t rows, BlockColumn& log_sums);

// On the whole block: adds the weighted sum of each column, and of each product of two to the upper
// triangle of `products`. If that has one column, it takes the squares alone.
void AddMoments(std::span<const BlockColumn> centred, const BlockColumn& weights,
                Eigen::VectorXd& sums, Eigen::MatrixXd& products);

}  // namespace lyceum::learning
