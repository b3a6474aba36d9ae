// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/LinkSet.h"
#include "Solver/Transport/Search/SiteStatistics.h"

namespace multiscale
{

/// The places of the entries above `least`, the largest first and no more than `most`.
std::vector<int> Best(const Eigen::ArrayXf& merits, float least, std::size_t most);

/// Judges series one by one against the scores of a target, without any covariance between them.
class CandidateScreen
{
public:
  /// `scores` may have gaps, and `taps` whiten the target's noise. Its evidence counts as so many
  /// `samples`. It keeps references to the first two.
  CandidateScreen(const SiteStatistics& statistics, const ShapeGrid& grid, const SignalView& scores,
    Signal taps, double samples);

  /// For the products that the judgements take.
  BlockSpectra::Request Request(std::vector<int> series) const
  {
    return { &this->Spectrum, std::move(series) };
  }

  /// `products` starts with a column for each of `series`.
  Eigen::ArrayXf LogOdds(
    const std::vector<int>& series, const Eigen::MatrixXf& products, const LinkPrior& prior) const;

  /// Of series about which nothing is known, the `most` likeliest that stand out from chance.
  std::vector<int> Outstanding(
    const std::vector<int>& series, const Eigen::MatrixXf& products, std::size_t most) const;

  const SiteStatistics& Statistics;

  /// Zero in the gaps, and so much larger elsewhere that their mean products stay the same.
  Signal Scores;
  double Variance;

private:
  const ShapeGrid& Grid;
  BlockSpectra::Spectrum Spectrum;
  Signal Taps;
  double Samples;
};

} // namespace multiscale
