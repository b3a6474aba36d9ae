// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/Kernels.h"
#include "Solver/Model/Network.h"
#include "Solver/Parallel/SiteSeries.h"
#include "Solver/Statistics/Autoregression.h"

#include <vector>

namespace multiscale
{

/// The longest lag of a site's own noise.
constexpr int NoiseOrder = 8;

/// About the chi-square that a link must earn without help from its neighbours, on a record that
/// follows the model. A higher penalty discounts all evidence in proportion.
constexpr double OrdinaryPenalty = 16;

/// Log odds that no evidence outweighs.
constexpr float RequiredLogOdds = 1000;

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

  /// The probability of this source, against all others that could take its place.
  double Share = 1;

  /// The user, or the shape of a river, demands it.
  bool Required = false;
};

/// The terms of the slow common drivers in a target's equation.
struct DriverTerms
{
  /// Their numbers among the series of SiteStatistics.
  std::vector<int> Sources;

  /// Each has a blend (a column of Weights) of the same few Kernels, with any sign and any sum.
  Eigen::MatrixXf Kernels;
  Eigen::MatrixXf Weights;

  std::vector<Link> AsLinks() const;
};

/// All that is known about one target.
struct TargetFit
{
  /// The sources that the search tries.
  std::vector<int> Candidates;

  /// The likeliest set of links.
  std::vector<Link> Links;
  Whitener Noise;
  DriverTerms Drivers;

  /// Per candidate: the probability that it is a source, and (a column each) its kernel times its
  /// gain, averaged over the sets of links near the likeliest.
  Signal Probability;
  Eigen::MatrixXf MeanKernels;

  /// Per candidate, the largest chi-square of a kernel with a negative gain; missing for links.
  /// Transport has no negative gains, so this shows what chance and a wrong model can earn.
  Signal NullEvidence;

  /// The link from `source`, or null.
  const Link* LinkFrom(int source) const;

  /// Takes `amount` from the log odds of a candidate, and shrinks its mean kernel to match.
  void LowerOdds(int source, double amount);
};

/// Where `site` stands in `sites`, or -1.
Index PlaceOf(int site, const std::vector<int>& sites);

/// `first`, then `second`.
template <typename Item>
std::vector<Item> Joined(std::vector<Item> first, const std::vector<Item>& second)
{
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// A target with its candidates and `shared`: the group within which its fit needs all covariances.
std::vector<int> Neighbourhood(
  int target, const TargetFit& fit, const std::vector<int>& shared = {});

/// The sources of the links into `count` targets from `first` on.
std::vector<int> Sources(const std::vector<TargetFit>& fits, Index first, Index count);

/// Gives every rank the fits that each has for its own `columns`.
void ShareFits(const Holdings& held, Index columns, std::vector<TargetFit>& fits);

/// What `links` leave of the target. Missing values of a source count as its mean.
Signal NoiseOf(const SiteSeries& values, int target, const std::vector<Link>& links);

/// The node whose noise `noise` whitens.
Node NodeOf(const Whitener& noise);

// How these travel between ranks.

template <typename Archive>
void Fields(Archive& archive, Link& link)
{
  archive(link.Source, link.Shape.Delay, link.Shape.Width, link.Shape.Skew, link.Shape.SameStep,
    link.Kernel, link.Gain, link.Evidence, link.LogOdds, link.Share, link.Required);
}

template <typename Archive>
void Fields(Archive& archive, TargetFit& fit)
{
  archive(fit.Candidates, fit.Links, fit.Noise.Taps, fit.Noise.Variance, fit.Drivers.Sources,
    fit.Drivers.Kernels, fit.Drivers.Weights, fit.Probability, fit.MeanKernels, fit.NullEvidence);
}

} // namespace multiscale
