// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Core/Random.h"
#include "Solver/Hierarchy/AlternatingFit.h"
#include "Solver/Paper/GlobalKernels.h"
#include "Solver/Paper/Outset.h"
#include "Solver/Result.h"

namespace multiscale
{

/// Equation 1 gives all sites one noise variance. Unless they are scaled to fit that, the noisiest
/// sites take a component each.
struct EqualNoise
{
  EqualNoise(const Series& values, int lags);

  /// Each site's spread about its own autoregression, and its values divided by that.
  Vector Scale;
  Series Values;
};

/// Equation 4 at settings of which none is left to choose.
struct Equation4
{
  /// The delays follow from the distances between the centroids of the partition.
  Equation4(const PreparedRecord& record, const Options& options, const Outset& outset);

  /// The unknowns at `outset`.
  Hierarchy Start(const AlternatingFit& fit, const Outset& outset) const;

  GlobalKernels Estimator;
  HierarchyOptions Settings;
};

/// Steps from a stationary point in a random feasible direction of Z, and descends from there.
/// Returns whether that led lower, which only a saddle point allows.
bool LeaveSaddle(const AlternatingFit& fit, const Equation4& problem, RandomEngine& engine,
  const std::function<bool(double)>& proceed, Hierarchy& state);

/// The hierarchy of a record: x, A and Z.
class Components
{
public:
  /// Solves equation 4 from several starts, and notes its iterations in `summary`. It keeps
  /// references to `record` and `options`.
  Components(
    const PreparedRecord& record, const Options& options, Monitor& monitor, Summary& summary);

  /// Each site's strongest component.
  const std::vector<int>& Partition() const { return this->Labels; }

  /// Zx.
  Series Drive() const;

  /// The variance of its innovations at each site.
  Vector DriveVariances() const;

  /// Fills in the latent series and all of the model but Local, to which it adds the noise that x
  /// has absorbed.
  void Conclude(int replicates, Result& result) const;

private:
  /// Returns the start that led lowest.
  Outset ChooseStart(const AlternatingFit& fit, Monitor& monitor, Summary& summary);
  double LatentVariance() const
  {
    return this->State.NoiseVariance / this->Settings.Paper.LatentWeight;
  }
  Matrix Membership() const { return this->Scaled.Scale.asDiagonal() * this->State.Membership; }

  const PreparedRecord& Sites;
  const Options& Settings;
  EqualNoise Scaled;
  Hierarchy State;
  std::vector<int> Labels;
};

} // namespace multiscale
