// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// Filters several series at once by a matrix of frequency responses, through the Fourier
/// transforms of short blocks.
class BlockFilter
{
public:
  BlockFilter() = default;

  /// `gains` holds the response at the frequencies 0 to length / 2 of a block whose length is a
  /// power of two.
  explicit BlockFilter(std::vector<Eigen::MatrixXcf> gains);

  /// The exact result, for a filter whose lags lie between -reach and reach.
  Series Convolve(const Series& values, Index reach) const;

  /// An approximation for a filter of any reach, from blocks that fade into each other. As an
  /// operator it is symmetric and positive definite if the gains are.
  Series Blend(const Series& values) const;

private:
  Series Apply(const Series& values, Index hop, const Eigen::ArrayXf& before,
    const Eigen::ArrayXf& after) const;

  std::vector<Eigen::MatrixXcf> Gains; ///< Transposed, so that a row of a gain is contiguous.
  Index Length = 0;
  Eigen::VectorXcf Twiddles;
  std::vector<Index> Frequency; ///< At each position of a transformed block.
};

} // namespace multiscale
