// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/BlockFilter.h"
#include "Solver/Hierarchy/Coverage.h"
#include "Solver/Hierarchy/EdgeEstimator.h"

#include <functional>

namespace multiscale
{

/// The x-step of Appendix D: the normal equations H x = b, where H is Z'WZ plus the weighted square
/// of I - A(z), and W holds the weights of the gaps.
class LatentSystem
{
public:
  /// `weights` holds lambda 0 per component. `reach` is the longest lag of PosteriorCovariance, and
  /// `pairs` are its columns. It keeps a reference to `coverage`. A large system asks `proceed` now
  /// and then, and is of no use after a no.
  LatentSystem(const Coverage& coverage, const Matrix& membership, const Network& global,
    const Vector& weights, int reach, const ComponentPairs& pairs = {},
    const std::function<bool()>& proceed = {});

  bool IsComplete() const { return this->Complete; }

  /// Improves `latent` by conjugate gradients, and returns x'Hx - 2b'x, which every step lowers.
  double Solve(const Series& projection, Series& latent, int steps) const;

  /// The logarithm of det H per step, for a long record with evenly spread gaps.
  double LogDeterminant() const { return this->MeanLogDeterminant; }

  /// The blocks of the inverse of that H, laid out as LatentCovariance::Values.
  Matrix PosteriorCovariance(int reach) const;

private:
  Series Apply(const Series& latent) const;
  void RemoveLackingRows(const Series& latent, Series& product) const;

  const Coverage& Rows;
  Eigen::MatrixXf Membership;
  Eigen::MatrixXf Gram;
  int Order = 0;
  bool Complete = false;
  BlockFilter Prior;
  BlockFilter Preconditioner;

  /// One row per pair, and one column per frequency: the real parts of the inverse, then the
  /// imaginary ones.
  Matrix InverseSpectrum;
  double MeanLogDeterminant = 0;
};

} // namespace multiscale
