// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/Refit.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Search/ShapeRefinement.h"
#include "Solver/Transport/Select/EdgeSelection.h"
#include "Solver/Transport/Select/ModelError.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Each takes one Gauss-Newton step per target, and the third moves a gain by under a percent.
constexpr int Iterations = 3;

/// How far a gain, over the sum of the target's, and the logarithm of each number of a shape are
/// expected to lie from what the search found. Where the samples say little, they stay near it.
constexpr double Departure = 0.3;

/// A link keeps this share of its gain, and so a kernel whose shape can be told.
constexpr double LeastKeptShare = 0.05;

/// Own inputs that do not vary at all at some frequency would ring for ever.
constexpr double LargestErrorShare = 0.95;

/// Below this chi-square, the share of measurement error shrinks to exactly zero.
constexpr double ClearError = 2;

/// The first parameter of each link, and the number of all theirs.
std::vector<Index> Offsets(const std::vector<Link>& links)
{
  std::vector<Index> offsets{ 0 };
  for (const Link& link : links)
  {
    offsets.push_back(offsets.back() + 1 + FreeShapeNumbers(link.Shape));
  }
  return offsets;
}

/// Of the prior around the `start`, for so many parameters in all.
Vector Precisions(const std::vector<Link>& start, Index parameters)
{
  double total = 0;
  for (const Link& link : start)
  {
    total += link.Gain;
  }
  const std::vector<Index> offsets = Offsets(start);
  Vector precisions = Vector::Zero(parameters);
  precisions.head(offsets.back()).setConstant(1 / (Departure * Departure));
  for (std::size_t l = 0; l < start.size(); ++l)
  {
    precisions(offsets[l]) /= start[l].Gain * total;
  }
  return precisions;
}

Vector Gradient(const Expansion& expansion)
{
  return expansion.Gradients.cast<double>().rowwise().sum();
}

/// One Gauss-Newton step of all links towards the posterior mode.
void Improve(
  const Expansion& expansion, const ShapeGrid& grid, const std::vector<Link>& start, TargetFit& fit)
{
  const std::vector<Index> offsets = Offsets(fit.Links);
  const Vector precisions = Precisions(start, offsets.back());
  Vector back(offsets.back());
  for (std::size_t l = 0; l < start.size(); ++l)
  {
    const Shape &from = start[l].Shape, &now = fit.Links[l].Shape;
    const Eigen::Vector4d all(start[l].Gain - fit.Links[l].Gain, std::log(from.Delay / now.Delay),
      std::log(from.Width / now.Width), std::log(from.Skew / now.Skew));
    back.segment(offsets[l], offsets[l + 1] - offsets[l]) = all.head(offsets[l + 1] - offsets[l]);
  }
  const Vector step = Matrix(expansion.Curvature + Matrix(precisions.asDiagonal()))
                        .ldlt()
                        .solve(Gradient(expansion) + precisions.cwiseProduct(back));
  for (std::size_t l = 0; l < start.size(); ++l)
  {
    Link& link = fit.Links[l];
    const Signal before = link.Gain * link.Kernel;
    // The skew stays, and with it the number of parameters.
    const Eigen::Array3d move(step(offsets[l] + 1), step(offsets[l] + 2), 0);
    const Shape shape =
      grid.Clamp(link.Shape.Moved(move / std::max(1.0, move.abs().maxCoeff() / LongestShapeStep)));
    link.Kernel = (link.Kernel + grid.Kernel(shape) - grid.Kernel(link.Shape)).cwiseMax(0);
    link.Kernel /= link.Kernel.sum();
    link.Shape = shape;
    link.Gain = std::max(link.Gain + step(offsets[l]), LeastKeptShare * start[l].Gain);

    auto mean = fit.MeanKernels.col(PlaceOf(link.Source, fit.Candidates));
    mean = link.Gain * link.Kernel * std::min(mean.sum() / before.sum(), 1.0F);
  }
}

/// Lowers the evidence of each link to what the `expansion` leaves it.
void Reweigh(const Expansion& expansion, double weight, TargetFit& fit)
{
  std::vector<Index> gains = Offsets(fit.Links);
  gains.pop_back();
  const Index count = gains.size();
  const Matrix covariance =
    Matrix(expansion.Curvature(gains, gains) + Matrix::Identity(count, count))
      .ldlt()
      .solve(Matrix::Identity(count, count));
  for (Index l = 0; l < count; ++l)
  {
    Link& link = fit.Links[l];
    const double lost = link.Evidence - weight * link.Gain * link.Gain / covariance(l, l);
    link.Evidence -= std::max(lost, 0.0);
    fit.LowerOdds(link.Source, std::max(lost, 0.0) / 2);
  }
}

/// Some bursts follow each other by chance. So a link that owes most of its evidence to one event,
/// which may straddle two blocks, must earn its place without it.
void DiscountSingleEvents(const Linearisation& problem, double weight, TargetFit& fit)
{
  const std::vector<Index> offsets = Offsets(fit.Links);
  for (std::size_t l = 0; l < fit.Links.size(); ++l)
  {
    const Link& link = fit.Links[l];
    const Vector blocks = weight * problem.Contributions(offsets[l], link.Gain);
    const double event =
      (blocks.head(blocks.size() - 1) + blocks.tail(blocks.size() - 1)).maxCoeff();
    const double rest = blocks.sum() - event;
    if (event > std::max(rest, OrdinaryPenalty))
    {
      fit.LowerOdds(link.Source, std::max(link.LogOdds - (rest - OrdinaryPenalty) / 2, 0.0));
    }
  }
}

/// A site's own input passes through its links, and its measurement error does not. So that error
/// is the share of the sources' LargestError that the targets do not answer.
double EstimateErrorShare(const ConditionedRecord& record, const SiteStatistics& statistics,
  const SiteSeries& measured, const ShapeGrid& grid, const std::vector<TargetFit>& fits)
{
  const Index first = record.Held.First(), columns = measured.Own.cols();
  const std::vector<int>& sample = record.Diagnosis.Sample;
  std::vector<int> sources;
  double evidence = 0;
  for (const int target : sample)
  {
    sources = Joined(sources, Sources(fits, target, 1));
    for (const Link& link : fits[target].Links)
    {
      evidence += link.Evidence;
    }
  }
  const std::vector<Signal> errors = ForEachSite(record.Held, columns,
    [&](Index column) -> Signal
    {
      const int site = first + column;
      return PlaceOf(site, sources) < 0 || record.IsBridged(site)
        ? Signal()
        : TargetEquation(record, statistics, measured, site, fits[site]).LargestError(fits[site]);
    });
  // Per target, the gradient and the information that the links' own parameters leave.
  const std::vector<Vector> readings = ForEachSite(record.Held, columns,
    [&](Index column) -> Vector
    {
      const int target = first + column;
      const TargetFit& fit = fits[target];
      if (PlaceOf(target, sample) < 0 || fit.Links.empty())
      {
        return Vector::Zero(2);
      }
      Signal passed = Signal::Zero(measured.Steps());
      for (const Link& link : fit.Links)
      {
        if (errors[link.Source].size() > 0)
        {
          AddFiltered(errors[link.Source], -link.Gain * link.Kernel, passed);
        }
      }
      const TargetEquation equation(record, statistics, measured, target, fit);
      const Residuals residuals = equation.ResidualsOf(measured, fit);
      Linearisation problem(residuals);
      problem.Add(passed, Signal::Ones(1));
      problem.AddLinks(measured, fit.Links, grid);
      const Expansion expansion = problem.Expand().Profile(1);
      Vector reading(2);
      reading << Gradient(expansion)(0), expansion.Curvature(0, 0);
      return reading;
    });
  Vector sum = Vector::Zero(2);
  for (const Vector& reading : readings)
  {
    sum += reading;
  }
  // Kernels that are only roughly right can earn as much. A garrote takes that off, and leaves a
  // clear estimate nearly as it is.
  const double least = ClearError + evidence * std::pow(ModelError(fits, LeastLogOdds(fits)), 2);
  const double estimate = sum(0) / (sum(1) + 1e-9), earned = estimate * sum(0);
  return estimate > 0 && earned > least
    ? std::min(estimate, LargestErrorShare) * (1 - std::pow(least / earned, 2))
    : 0;
}

} // namespace

Refitted Refit(const ConditionedRecord& record, const SiteStatistics& statistics,
  const ShapeGrid& grid, double weight, std::vector<TargetFit>& fits, Monitor& monitor)
{
  const Holdings& held = record.Held;
  const Index first = held.First(), columns = record.Values.cols();
  SiteSeries measured(record.Stabilised() ? record.Unstabilised : record.Values, held);
  measured.Borrow(Sources(fits, first, columns));
  const auto equationOf = [&](Index site)
  { return TargetEquation(record, statistics, measured, site, fits[site]); };

  Refitted refitted;
  const double errorShare = refitted.ErrorShare =
    record.Stabilised() ? 0 : EstimateErrorShare(record, statistics, measured, grid, fits);
  // Elsewhere the search has seen just what this would see.
  const auto differs = [&](int target)
  {
    const std::vector<int> sites = Joined(Sources(fits, target, 1), { target });
    return record.Stabilised() || errorShare > 0 ||
      std::any_of(sites.begin(), sites.end(), [&](int site) { return record.IsBridged(site); });
  };
  const bool bridged = record.BridgedShare.maxCoeff() > FewGaps,
             corrected = bridged || errorShare > 0;
  Series expected(measured.Steps(), corrected ? columns : 0);
  SiteSeries expectations(expected, held);
  const SiteSeries& sources = corrected ? expectations : measured;

  std::vector<std::vector<Link>> start(columns);
  for (Index column = 0; column < columns; ++column)
  {
    start[column] = fits[first + column].Links;
  }
  // The error of measurement is a small and linear correction.
  const int iterations = bridged || record.Stabilised() ? Iterations : corrected;
  for (int iteration = 0; iteration < iterations; ++iteration)
  {
    if (corrected)
    {
      ParallelFor(columns,
        [&](Index column) {
          expected.col(column) =
            equationOf(first + column).Expected(fits[first + column], errorShare);
        });
      expectations.Borrow(Sources(fits, first, columns));
    }
    ParallelFor(columns,
      [&](Index column)
      {
        monitor.Advance(0);
        TargetFit& fit = fits[first + column];
        if (differs(first + column))
        {
          const TargetEquation equation = equationOf(first + column);
          fit.Noise = record.Stabilised() ? equation.OwnInput(sources, fit, 0) : fit.Noise;
          const Residuals residuals = equation.ResidualsOf(sources, fit);
          Linearisation problem(residuals);
          problem.AddLinks(sources, fit.Links, grid);
          Improve(problem.Expand(), grid, start[column], fit);
        }
      });
  }

  refitted.Expansions = ForEachSite(held, columns,
    [&](Index column)
    {
      monitor.Advance(0);
      const int target = first + column;
      TargetFit& fit = fits[target];
      const TargetEquation equation = equationOf(target);
      const Residuals residuals = equation.ResidualsOf(sources, fit);
      Linearisation problem(residuals);
      problem.AddLinks(sources, fit.Links, grid);
      problem.AddNoiseLags();
      const Index parameters = problem.Size();
      // The answer to a sudden driver is so flexible that it can take over much of a link.
      for (Index k = 0; record.SuddenDriver && k < fit.Drivers.Kernels.cols(); ++k)
      {
        problem.Add(statistics.Derived(fit.Drivers.Sources.front()), fit.Drivers.Kernels.col(k));
      }
      Expansion expansion = problem.Expand().Profile(parameters);
      if (differs(target))
      {
        fit.Noise = equation.OwnInput(sources, fit, errorShare);
      }
      if (differs(target) && !record.Stabilised())
      {
        Reweigh(expansion, weight, fit);
      }
      DiscountSingleEvents(problem, weight, fit);
      return expansion;
    });
  ShareFits(held, columns, fits);
  return refitted;
}

} // namespace multiscale
