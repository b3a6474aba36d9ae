// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"
#include "Solver/Paper/GroupLasso.h"
#include "Solver/Summary.h"

namespace multiscale
{

/// For each site, in order, the sites that may be its sources: itself, and those of its own
/// component (if `components` is not empty) among the `nearest` (if that is not zero). Throws Error
/// if they are too many.
std::vector<std::vector<int>> CandidateSources(
  const Points& positions, const std::vector<int>& components, int nearest);

/// Group LASSO for the kernels between sites: B given Zx, or the whole of a flat VAR.
class LocalKernels
{
public:
  /// `drive` is Zx, or empty. It keeps a reference to `values`.
  LocalKernels(
    const Series& values, Series drive, std::vector<std::vector<int>> candidates, int lags);

  /// Lambda 4 by block cross-validation along a warm-started path.
  double ChoosePenalty(int folds, Monitor& monitor, Summary& summary) const;

  /// Notes its objective and its number of kernels in `summary`.
  Network Fit(double penalty, Monitor& monitor, Summary& summary);

private:
  int Response(int site) const
  {
    return this->Drive.size() > 0 ? this->Values.cols() + site : site;
  }
  /// What the regressions of `targets` read. Throws Error unless there is room for `copies` of it.
  std::vector<NodePair> PairsFor(const std::vector<int>& targets, int copies) const;

  /// The scored network of the final kernels.
  Network Conclude(const std::vector<SiteKernels>& fits, const LagStatistics& statistics,
    double penalty, Summary& summary) const;

  /// The sum of the squared residuals of a site on some rows.
  double SumOfSquares(int site, const SiteKernels& fit, const Stretches& rows) const;

  /// Replaces the stand-ins for missing values by a network's forecasts.
  void Refill(const Network& network);

  const Series& Values;
  Series Drive;
  std::vector<std::vector<int>> Candidates;
  int Lags;
  Coverage Rows;

  /// The sites with their gaps filled and, if there is a drive, the same again less the drive.
  Series Columns;
};

} // namespace multiscale
