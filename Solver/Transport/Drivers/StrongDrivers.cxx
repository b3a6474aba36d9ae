// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/StrongDrivers.h"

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
/// would take their links along. The search deals with such drivers.
constexpr double LeastCorrelation = 0.2;
constexpr double LeastEigenvalue = 7;

/// A shared correlation is clear at so many standard errors, and passes for links from this size
/// on.
constexpr double ClearCorrelation = 3;
constexpr double LeastSharedCorrelation = 0.04;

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

/// Medians over the more distant half of the pairs.
struct DistantCorrelation
{
  DistantCorrelation(const Series& innovations, const Points& positions, Index scale)
  {
    const Index sites = innovations.cols();
    const Series coarse = Coarsen(innovations, scale);
    const Eigen::MatrixXf all = (coarse.transpose() * coarse).cwiseAbs();
    const Matrix distances = Matrix::NullaryExpr(
      sites, sites, [&](Index a, Index b) { return (positions.col(a) - positions.col(b)).norm(); });
    std::vector<double> lengths, plain, partial;
    for (Index a = 1; a < sites; ++a)
    {
      lengths.insert(lengths.end(), distances.col(a).begin(), distances.col(a).begin() + a);
    }
    // Of three sites in a row, only the outer two are distant.
    const double far = Quantile(lengths, sites > 3 ? 0.5 : 1);
    for (Index a = 1; a < sites && sites > 2; ++a)
    {
      for (Index b = 0; b < a; ++b)
      {
        if (distances(a, b) >= far)
        {
          Eigen::ArrayXd detours = distances.col(a).cwiseAbs2() + distances.col(b).cwiseAbs2();
          detours(a) = detours(b) = std::numeric_limits<double>::infinity();
          Index middle = 0;
          detours.minCoeff(&middle);
          const double first = all(middle, a), second = all(middle, b);
          plain.push_back(all(a, b));
          partial.push_back((all(a, b) - first * second) /
            std::sqrt(std::max((1 - first * first) * (1 - second * second), 1e-12)));
        }
      }
    }
    this->Plain = Median(plain);
    this->Partial = Median(partial);
    this->Error = 1 / std::sqrt(coarse.rows());
  }

  double Plain;

  /// Given the site half way between. Flow from site to site leaves none.
  double Partial;

  /// The standard error of a correlation.
  double Error;
};

} // namespace

Index CommonScale(const Series& innovations, const Points& positions, Index allSites)
{
  Index best = 0;
  double clearest = 1.35; // Twice the median size of a correlation by chance.
  for (Index scale = 1; scale <= 16 && innovations.rows() >= 30 * scale; scale *= 4)
  {
    const DistantCorrelation distant(innovations, positions, scale);
    if (allSites >= FewestSites &&
      distant.Plain > std::max(LeastCorrelation, LeastEigenvalue / allSites) &&
      distant.Partial > distant.Error && distant.Plain > clearest * distant.Error)
    {
      clearest = distant.Plain / distant.Error;
      best = scale;
    }
  }
  return best;
}

bool ShareInnovations(const Series& innovations, const Points& positions)
{
  const DistantCorrelation distant(innovations, positions, 1);
  return distant.Partial > std::max(ClearCorrelation * distant.Error, LeastSharedCorrelation);
}

double Simultaneity(const Series& innovations, const Series& partners, const Points& positions)
{
  const Signal near = Coarsen(innovations, 1).cwiseProduct(Coarsen(partners, 1)).colwise().sum();
  const double distant = DistantCorrelation(innovations, positions, 1).Plain;
  return (Median(near) - distant) / (1 - distant + 1e-6);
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
