// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"
#include "Solver/Statistics/Autoregression.h"
#include "Solver/Transport/Kernels.h"

#include <vector>

namespace multiscale
{

/// The longest lag of a site's own noise.
constexpr int NoiseOrder = 8;

/// One term of a target's equation: a source under a kernel.
struct Link
{
  int Source = 0;
  multiscale::Shape Shape;

  /// Sums to 1. It is the kernel of Shape where the data pin that down, else a blend around it.
  Signal Kernel;
  double Gain = 0;

  /// The chi-square that the fit loses without this link.
  double Evidence = 0;

  /// The log odds of the link against its absence, with the prior.
  double LogOdds = 0;
};

/// All that is known about one target.
struct TargetFit
{
  /// The sources to try, the nearest first.
  std::vector<int> Candidates;

  /// The likeliest set of links.
  std::vector<Link> Links;
  Whitener Noise;

  /// Per candidate: the probability that it is a source, and (a column each) its kernel times its
  /// gain, averaged over the sets of links near the likeliest.
  Eigen::ArrayXf Probability;
  Eigen::MatrixXf MeanKernels;

  /// The largest chi-square of any kernel with a negative gain. Transport has none, so this shows
  /// what chance and a wrong model can earn.
  Eigen::ArrayXf Decoy;

  /// The slow common drivers' terms, with kernels of any sign.
  std::vector<Link> Drivers;

  /// How many sites of the target's pool have been looked at, from the nearest on.
  int Examined = 0;
};

/// Where `site` stands in `sites`, or -1.
Index PlaceOf(int site, const std::vector<int>& sites);

/// Each target with its candidates: the groups within which the fits need all covariances.
std::vector<std::vector<int>> Neighbourhoods(const std::vector<TargetFit>& fits);

/// The node whose noise `noise` whitens.
Node NodeOf(const Whitener& noise);

} // namespace multiscale
