// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/Drivers.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Parallel/SiteSums.h"
#include "Solver/Statistics/BlockSpectra.h"
#include "Solver/Statistics/Quantile.h"

#include <Eigen/Cholesky>

#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

/// With fewer sites a driver cannot be told from transport among them.
constexpr Index FewestSites = 10;

/// Below these the sites' own innovations make up so much of a driver's estimate that removing it
/// would take their links along. SlowDrivers deals with such drivers.
constexpr double LeastCorrelation = 0.2;
constexpr double LeastEigenvalue = 7;

/// A site's innovations may lead or trail those of a driver by this many steps.
constexpr Index LongestAnswer = 48;

/// Sums over blocks of `scale` steps, as columns of unit length.
Series Coarsen(const Series& values, Index scale)
{
  Series coarse(values.rows() / scale, values.cols());
  ParallelFor(values.cols(),
    [&](Index site) { coarse.col(site) = SumBlocks(values.col(site), scale).normalized(); });
  return coarse;
}

} // namespace

Index CommonScale(const Series& innovations, const Points& positions, Index allSites)
{
  const Index sites = innovations.cols();
  if (sites < FewestSites)
  {
    return 0;
  }
  const Matrix distances = Matrix::NullaryExpr(
    sites, sites, [&](Index a, Index b) { return (positions.col(a) - positions.col(b)).norm(); });
  const double far = Median(distances.reshaped());

  Index best = 0;
  double clearest = 2;
  for (Index scale = 1; scale <= 16 && innovations.rows() >= 30 * scale; scale *= 4)
  {
    const Series coarse = Coarsen(innovations, scale);
    const Eigen::MatrixXf correlations = (coarse.transpose() * coarse).cwiseAbs();
    const double typical =
      Median(Eigen::MatrixXf((distances.array() >= far).select(correlations, Missing)).reshaped());
    const double chance = 0.674 / std::sqrt(coarse.rows());
    if (typical > std::max(LeastCorrelation, LeastEigenvalue / allSites) &&
      typical > clearest * chance)
    {
      clearest = typical / chance;
      best = scale;
    }
  }
  return best;
}

Signal StrongestDriver(const Series& innovations, const Holdings& held, Index scale)
{
  const Series coarse = Coarsen(innovations, scale);
  Eigen::MatrixXf loadings = Signal::Ones(held.Total(coarse.cols()));
  for (int iteration = 0; iteration < 12; ++iteration)
  {
    loadings = ProductsWithSites(held, coarse, WeightedSums(held, coarse, loadings)).normalized();
  }
  return SumOverSites(held, innovations.cols(), innovations.rows(),
    [&](Index column) -> Signal
    { return loadings(held.First() + column) * ZeroFilled(innovations.col(column)).normalized(); });
}

void RemoveDrivers(Series& innovations, const Series& drivers)
{
  const Index steps = innovations.rows(), count = drivers.cols();
  const Index reach = std::min<Index>(LongestAnswer, steps / (40 * count)), width = 2 * reach + 1;
  Series unit = drivers;
  for (Index d = 0; d < count; ++d)
  {
    unit.col(d) = ZeroFilled(drivers.col(d)).normalized();
  }
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  BlockSpectra spectra(2 * reach);
  spectra.Assign(unit);

  Matrix gram = 1e-4 * Matrix::Identity(count * width, count * width);
  for (Index d = 0; d < count; ++d)
  {
    const Eigen::MatrixXf products = spectra.Products({ { &spectra[d], all } }).front();
    gram.middleRows(d * width, width) += Matrix::NullaryExpr(width, count * width,
      [&](Index row, Index column)
      { return products(2 * reach + column % width - row, column / width); });
  }
  const Eigen::LLT<Matrix> factor(gram);
  Series padded = Series::Zero(steps + 2 * reach, count);
  padded.middleRows(reach, steps) = unit;

  ParallelFor(innovations.cols(),
    [&](Index site)
    {
      const Signal present = Presence(innovations.col(site));
      Signal early = Signal::Zero(steps);
      early.tail(steps - reach) = innovations.col(site).head(steps - reach);
      const BlockSpectra::Spectrum spectrum = spectra.Transform(early);
      const Matrix products = spectra.ProductsAhead({ { &spectrum, all } }).front().cast<double>();
      const Signal taps =
        factor.solve(Vector(products.reshaped())).cast<float>() / std::max(present.mean(), 1e-6F);
      Signal explained = Signal::Zero(steps);
      for (Index d = 0; d < count; ++d)
      {
        AddSlidingProducts(&padded(0, d), taps.segment(d * width, width).reverse(), explained);
      }
      innovations.col(site) -= explained;
    });
}

} // namespace multiscale
