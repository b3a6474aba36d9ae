// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/Bootstrap.h"

#include "Solver/Core/Random.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Select/ModelError.h"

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

/// Not all weak paths even become candidates. The simulator's bands hold best with this factor.
constexpr double UnseenPaths = 1.3;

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
Eigen::Matrix3Xf RatiosOf(const Link& link, const Matrix& slopes,
  const Eigen::Ref<const Matrix>& changes, double leastLogOdds, float modelError,
  RandomEngine& engine)
{
  std::uniform_real_distribution<double> uniform;
  std::normal_distribution<float> normal;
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
    ratios(0, r) *= std::exp(modelError * normal(engine));
    ratios.col(r).tail<2>() *= std::exp(modelError / 2 * normal(engine));
  }
  return ratios;
}

TargetReplicates Replicate(const TargetFit& fit, const Expansion& expansion, const Matrix& draws,
  double leastLogOdds, double modelError, RandomEngine engine)
{
  std::vector<double> deviations;
  for (const Matrix& slopes : expansion.MomentSlopes)
  {
    deviations.push_back(GainDeviation);
    deviations.insert(deviations.end(), slopes.cols(), ShapeDeviation);
  }
  const Index order = expansion.Curvature.rows() - deviations.size();
  deviations.insert(deviations.end(), order, 1);
  if (deviations.empty())
  {
    return {};
  }
  const Vector roots = Vector::Map(deviations.data(), deviations.size()).cwiseInverse();

  // The prior counts as data, so it is drawn anew too.
  std::normal_distribution<double> normal;
  Matrix curvature = expansion.Curvature, pulls = expansion.Gradients.cast<double>() * draws;
  curvature.diagonal() += roots.cwiseAbs2();
  pulls += roots.asDiagonal() *
    Matrix::NullaryExpr(pulls.rows(), pulls.cols(), [&] { return normal(engine); }).eval();
  const Matrix changes = curvature.ldlt().solve(pulls);

  TargetReplicates replicates;
  Index row = 0;
  for (const Matrix& slopes : expansion.MomentSlopes)
  {
    replicates.Ratios.push_back(RatiosOf(fit.Links[replicates.Ratios.size()], slopes,
      changes.middleRows(row, 1 + slopes.cols()), leastLogOdds, modelError, engine));
    row += 1 + slopes.cols();
  }
  const Index varied = std::min(order, fit.Noise.Taps.size() - 1);
  replicates.Taps = fit.Noise.Taps.replicate(1, varied > 0 ? draws.cols() : 0);
  for (Index r = 0; r < replicates.Taps.cols(); ++r)
  {
    auto taps = replicates.Taps.col(r);
    taps.segment(1, varied) -= changes.col(r).segment(row, varied).cast<float>();
    taps = IsStable(taps) ? Signal(taps) : fit.Noise.Taps;
  }
  return replicates;
}

} // namespace

std::vector<TargetReplicates> Bootstrap(const std::vector<TargetFit>& fits,
  const std::vector<Expansion>& expansions, const BootstrapOptions& options, Monitor& monitor)
{
  Index blocks = 0;
  for (const Expansion& expansion : expansions)
  {
    blocks = std::max(blocks, expansion.Gradients.cols());
  }
  const Matrix draws = blocks > 0 ? DrawBlocks(blocks, options) : Matrix();
  const double modelError = UnseenPaths * ModelError(fits, options.LeastLogOdds);
  return Distribute(fits.size(),
    [&](Index target)
    {
      monitor.Advance(static_cast<double>(target) / fits.size());
      return Replicate(fits[target], expansions[target], draws, options.LeastLogOdds, modelError,
        RandomStream(options.Seed, target));
    });
}

} // namespace multiscale
