// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/Bootstrap.h"

#include "Solver/Core/Random.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Search/ShapeRefinement.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The prior deviations of a gain, and of the logarithm of each number of a Shape. They bound the
/// intervals of links about which the data say little.
constexpr double GainDeviation = 1;
constexpr double ShapeDeviation = 0.7;

/// How often each block (row) is drawn in each replicate (column), less one.
Matrix DrawBlocks(Index blocks, const BootstrapOptions& options)
{
  RandomEngine engine = RandomStream(options.Seed, -1);
  std::uniform_int_distribution<Index> anyBlock(0, blocks - 1);
  Matrix counts = Matrix::Constant(blocks, options.Replicates, -1);
  for (Index draw = 0; draw < counts.size(); ++draw)
  {
    ++counts(anyBlock(engine), draw / blocks);
  }
  return counts * std::sqrt(blocks / (blocks - 1.0));
}

/// The ratios of one link, from the changes of its parameters (rows) in each replicate.
Eigen::Matrix3Xf RatiosOf(const Link& link, const Eigen::MatrixXf& kernels,
  const Eigen::Ref<const Matrix>& changes, double leastLogOdds, RandomEngine& engine)
{
  // How the logarithms of delay and spread follow each number of the shape.
  constexpr float Nudge = 0.01F;
  const KernelMoments fitted = Moments(kernels.col(0).cast<double>());
  Matrix slopes(2, kernels.cols() - 1);
  for (Index k = 1; k < kernels.cols(); ++k)
  {
    const KernelMoments moved = Moments((kernels.col(0) - Nudge * kernels.col(k)).cast<double>());
    slopes.col(k - 1) << (fitted.Delay - moved.Delay) / (fitted.Delay + 1e-9) / Nudge,
      (fitted.Spread - moved.Spread) / (fitted.Spread + 0.01) / Nudge;
  }

  std::uniform_real_distribution<double> uniform;
  Eigen::Matrix3Xf ratios(3, changes.cols());
  ratios.bottomRows<2>() = slopes.lazyProduct(changes.bottomRows(slopes.cols()))
                             .array()
                             .min(2)
                             .max(-2)
                             .exp()
                             .cast<float>();
  for (Index r = 0; r < changes.cols(); ++r)
  {
    // The search is not repeated. A link lapses if its evidence falls short, or as often as another
    // source could take its place.
    const double ratio = std::max(1 + changes(0, r) / link.Gain, 0.0);
    const double logOdds = link.LogOdds + link.Evidence * (ratio * ratio - 1) / 2;
    const bool kept = logOdds > (link.LogOdds > leastLogOdds ? leastLogOdds : 0);
    ratios(0, r) = kept && uniform(engine) < link.Share ? std::clamp(ratio, 1e-3, 10.0) : 0;
  }
  return ratios;
}

TargetReplicates Replicate(const SiteSeries& values, const TargetFit& fit, const ShapeGrid& grid,
  const Residuals& residuals, const Matrix& draws, double leastLogOdds, RandomEngine engine)
{
  Linearisation problem(residuals);
  std::vector<Eigen::MatrixXf> kernels;
  std::vector<double> deviations;
  for (const Link& link : fit.Links)
  {
    const int numbers = link.LogOdds > leastLogOdds ? FreeShapeNumbers(link.Shape) : 0;
    kernels.push_back(grid.KernelAndSlopes(link.Shape, numbers));
    problem.Add(values[link.Source], link.Kernel);
    for (int number = 1; number <= numbers; ++number)
    {
      problem.Add(values[link.Source], link.Gain * kernels.back().col(number));
    }
    deviations.push_back(GainDeviation);
    deviations.insert(deviations.end(), numbers, ShapeDeviation);
  }
  const Index order = problem.AddNoiseLags();
  deviations.insert(deviations.end(), order, 1);
  const Vector roots = Vector::Map(deviations.data(), deviations.size()).cwiseInverse();

  // The prior counts as data, so it is drawn anew too.
  std::normal_distribution<double> normal;
  Matrix curvature = problem.Curvature(), pulls = problem.Gradients(draws.rows()) * draws;
  curvature.diagonal() += roots.cwiseAbs2();
  pulls += roots.asDiagonal() *
    Matrix::NullaryExpr(pulls.rows(), pulls.cols(), [&] { return normal(engine); }).eval();
  const Matrix changes = curvature.ldlt().solve(pulls);

  TargetReplicates replicates;
  Index row = 0;
  for (std::size_t l = 0; l < fit.Links.size(); row += kernels[l++].cols())
  {
    replicates.Ratios.push_back(RatiosOf(
      fit.Links[l], kernels[l], changes.middleRows(row, kernels[l].cols()), leastLogOdds, engine));
  }
  replicates.Taps = residuals.Taps.replicate(1, order > 0 ? draws.cols() : 0);
  for (Index r = 0; r < replicates.Taps.cols(); ++r)
  {
    auto taps = replicates.Taps.col(r);
    taps.tail(order) -= changes.col(r).tail(order).cast<float>();
    taps = IsStable(taps) ? Signal(taps) : residuals.Taps;
  }
  return replicates;
}

} // namespace

std::vector<TargetReplicates> Bootstrap(SiteSeries& values, const std::vector<TargetFit>& fits,
  const ShapeGrid& grid, const std::function<Residuals(int)>& residualsOf,
  const BootstrapOptions& options, Monitor& monitor)
{
  values.Borrow(Sources(fits, values.Held.First(), values.Own.cols()));
  const Matrix draws = DrawBlocks(std::clamp<Index>(values.Steps() / 16, 4, 100), options);
  return ForEachSite(values.Held, values.Own.cols(),
    [&](Index column)
    {
      const Index target = values.Held.First() + column;
      monitor.Advance(static_cast<double>(column) / values.Own.cols());
      return Replicate(values, fits[target], grid, residualsOf(target), draws, options.LeastLogOdds,
        RandomStream(options.Seed, target));
    });
}

} // namespace multiscale
