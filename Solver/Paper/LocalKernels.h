// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"
#include "Solver/Paper/GroupLasso.h"
#include "Solver/Summary.h"
#include "Solver/Transport/Search/Knowledge.h"

#include <memory>

namespace multiscale
{

/// For each site, in order, the sites that may be its sources: itself, and those of its own
/// component (if `components` is not empty) among the `nearest` (if that is not zero). The
/// `bordering` nearest may lie in any component. `knowledge` has the last word.
std::vector<SourcePool> CandidateSources(const Points& positions,
  const std::vector<int>& components, int nearest, int bordering, const Knowledge& knowledge);

/// Group LASSO for the kernels between sites: B given Zx, or the whole of a flat VAR.
class LocalKernels
{
public:
  /// `drive` is Zx, or empty for a flat model. It keeps a reference to `values`.
  LocalKernels(
    const Series& values, std::vector<SourcePool> candidates, int lags, Series drive = {});
  LocalKernels(const LocalKernels&) = delete;
  LocalKernels& operator=(const LocalKernels&) = delete;

  /// Lambda 4 by block cross-validation along a warm-started path.
  double ChoosePenalty(int folds, Monitor& monitor, Summary& summary);

  /// The result does not depend on earlier calls, but it uses their statistics.
  void Fit(double penalty, Monitor& monitor);

  /// The number of sites whose kernels were still changing when their iterations ran out.
  Index Unsettled() const;

  /// The fit, with scored edges. Notes its objective and its number of kernels in `summary`.
  /// `driveVariances` holds the variance of the innovations of Zx at each site. Given x, which has
  /// seen them, edges would look surer than they are.
  Network Conclude(
    double penalty, const Vector& driveVariances, int replicates, int seed, Summary& summary) const;

private:
  int Response(int site) const
  {
    return this->Drive.size() > 0 ? this->Values.cols() + site : site;
  }
  const GroupLasso& Lasso() const { return this->Refilled ? *this->Refilled : *this->Plain; }

  /// Continues from `fit`.
  SiteKernels Solve(const GroupLasso& lasso, int site, double penalty, const Effort& effort,
    SiteKernels fit, Monitor& monitor) const;

  /// What the regressions of `targets` read. Throws Error unless there is room for `copies` of it.
  std::vector<NodePair> PairsFor(const std::vector<int>& targets, int copies) const;

  /// The sum of the squared residuals of a site on some rows.
  double SumOfSquares(int site, const SiteKernels& fit, const Stretches& rows) const;

  /// Fills Columns, with each site's own forecasts as stand-ins for its missing values.
  void FillPlainly();

  /// Replaces the stand-ins for missing values by a network's forecasts.
  void Refill(const Network& network);

  const Series& Values;
  Series Drive;
  std::vector<SourcePool> Candidates;
  int Lags;
  Coverage Rows;

  /// The sites with their gaps filled and, if there is a drive, the same again less the drive.
  Series Columns;

  std::vector<NodePair> Pairs;

  /// On the plain Columns and, if there are gaps, on those of the last Refill.
  std::unique_ptr<GroupLasso> Plain;
  std::unique_ptr<GroupLasso> Refilled;
  bool ColumnsArePlain = false;

  std::vector<SiteKernels> Fits;
};

} // namespace multiscale
