// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Filtering.h"

#include <functional>

namespace multiscale
{

/// An unmeasured driver that reaches all sites within one step, such as rain or air pressure. Given
/// its series, the sites' equations are independent. So fits of those take turns with Update, as
/// the two steps of the EM algorithm, and the driver competes with the links for what they explain.
class SuddenDriver
{
public:
  /// What one site says, in units of the deviation of its own innovations.
  struct Witness
  {
    /// The innovations that its links leave, with zeros in the gaps.
    Signal Innovations;

    /// How they answer the driver, at lags 0, 1, 2 and so on.
    Signal Answer;
  };

  /// The kernels (columns) of which each site's answer is a blend.
  static Eigen::MatrixXf Answers(int lags);

  /// For a site that has not been fitted to the driver yet.
  static Witness FirstWitness(const SignalView& innovations);

  /// Takes the posterior given each of this rank's `columns`, and those of all other ranks.
  void Update(const Holdings& held, Index columns, Index steps, int lags,
    const std::function<Witness(Index)>& witnessOf);

  /// The posterior mean, and the filter that makes its error from white noise.
  Signal Mean;
  Signal ErrorFilter;

private:
  /// Fits the mixture to `readings` of the driver whose errors have this variance, and takes from
  /// it a normal prior for each step.
  void LearnPrior(const Eigen::ArrayXf& readings, double variance);

  /// The driver's values come from a mixture of two normal distributions. For rain those are the
  /// dry and the wet steps, which makes its estimate far sharper; for air pressure they merge.
  struct Component
  {
    double Share;
    double Mean;
    double Variance;
  };
  Component Calm{ 0.9, 0, 0.5 };
  Component Wild{ 0.1, 0, 5.5 };

  Signal PriorMean;
  double PriorVariance = 1;
};

} // namespace multiscale
