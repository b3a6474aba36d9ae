// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Replicates.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/LeastSquares.h"

#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

/// The posterior takes the kernels' form as true. Their form adds an error to gain, mean and
/// spread, in logarithms: this much at least, and in proportion to what the fit leaves of the
/// curve.
const Eigen::Array3d LeastFormError(0.08, 0.025, 0.08);
const Eigen::Array3d FormErrorPerMisfit(0.5, 0.15, 0.7);

/// A larger misfit comes from a site's own input, and says nothing of the form.
constexpr double LargestMisfit = 0.3;

/// Where sources look alike, all starts may share a peak wrongly. The error of a gain's logarithm.
constexpr double SharingError = 0.2;

/// A release where there was none departs more from the field than those that it was fitted to.
constexpr double Extrapolation = 1.1;

/// Rows of standard normal draws, each times its deviation.
Eigen::Array3Xd DrawErrors(const Eigen::Array3d& deviations, int count, int seed, Index stream)
{
  return DrawGaussian(Matrix::Identity(3, 3), count, seed, stream).array().colwise() * deviations;
}

/// The variance of the logarithm of a feed's gain among the attempts at the fit.
double Disagreement(const SourceSearch& whole, Index site, const Feed& feed)
{
  double squares = 0, weights = 1e-300;
  for (const auto& [weight, fits] : whole.Rivals)
  {
    const auto coordinate = [&](const CurveFit& fit)
    {
      const Feed* same = fit.Find(feed.Prior.Source);
      return same ? feed.Coordinates(same->Way)(0) : 0;
    };
    squares +=
      weight * std::pow(coordinate(fits[site]) - coordinate(whole.Rivals[0].second[site]), 2);
    weights += weight;
  }
  return squares / weights;
}

std::vector<Arrival> ArrivalsOf(const SourceSearch& whole, Index site, int replicates, int seed)
{
  const CurveFit& fit = whole.Best.Fits[site];
  const auto draws = fit.Draw(replicates, seed, 2 * site);
  const double misfit = std::min(std::sqrt(fit.Data->ShareLeft(fit.Residuals())), LargestMisfit);
  const Eigen::Array3Xd normal = DrawErrors(Eigen::Array3d::Ones(), replicates, seed, 2 * site + 1);
  const auto moments = [](const Passage& way)
  { return Eigen::Array3d(way.Gain, way.Mean(), way.Spread()); };
  std::vector<Arrival> arrivals(fit.Feeds.size());
  for (std::size_t item = 0; item < arrivals.size(); ++item)
  {
    const Feed& feed = fit.Feeds[item];
    Arrival& arrival = arrivals[item];
    arrival.Source = feed.Prior.Source;
    arrival.Way = feed.Way;
    arrival.Way.Gain = std::max(feed.Way.Gain, 1e-6 * feed.Faint);
    arrival.Evidence = feed.Evidence;
    Eigen::Array3d variances = LeastFormError.square() + (misfit * FormErrorPerMisfit).square();
    variances(0) += Disagreement(whole, site, feed) +
      (whole.Rivals.size() > 1 && fit.Feeds.size() > 1 ? SharingError * SharingError : 0);
    const Eigen::Array3Xd errors = normal.colwise() * variances.sqrt();
    arrival.Ratios.resize(3, replicates);
    for (int replicate = 0; replicate < replicates; ++replicate)
    {
      arrival.Ratios.col(replicate) =
        (moments(draws[item][replicate]) / moments(arrival.Way) * errors.col(replicate).exp())
          .cast<float>();
    }
  }
  return arrivals;
}

} // namespace

SourceModel ModelOf(const SourceSearch& fit, const SampleReader& reader, int replicates, int seed)
{
  const Observations& observed = fit.Observed;
  std::vector<int> all(reader.Input.Positions.cols());
  std::iota(all.begin(), all.end(), 0);
  SourceModel model;
  model.Start = observed.Grid.Start;
  model.Step = observed.Grid.Step;
  model.Steps = observed.Grid.Count;
  model.Floor = observed.Floor;
  model.Unit = observed.Unit;
  model.Frame = reader.Frame;
  model.Places = reader.PlacesOf(all);
  model.Background = model.Misfit = Vector::Constant(all.size(), Missing);
  model.Arrivals.resize(all.size());
  ParallelFor(observed.Count(),
    [&](Index site)
    {
      const CurveFit& own = fit.Best.Fits[site];
      const int number = observed.Sites[site];
      model.Arrivals[number] = ArrivalsOf(fit, site, replicates, seed);
      model.Background(number) = own.Background;
      model.Misfit(number) = observed.Unit * std::sqrt(own.Residuals().square().mean());
    });
  model.Sources = fit.Best.Sources;
  for (Source& source : model.Sources)
  {
    source.Site = source.Site >= 0 ? observed.Sites[source.Site] : -1;
    if (source.Site >= 0 && source.Known != Source::Kind::Logged)
    {
      // Its values are all of the curve that did not flow in.
      model.Background(source.Site) = model.Misfit(source.Site) = 0;
    }
  }
  model.Departures.setZero(3, replicates);
  if (fit.Best.Flow)
  {
    model.Field = fit.Best.Flow->Field;
    model.FieldReplicates = DrawGaussian(fit.Best.Flow->Precision, replicates, seed, -1)
                              .topRows(model.Field.Parameters.size())
                              .cast<float>();
    model.Departures =
      DrawErrors(Extrapolation * fit.Best.Flow->Measured, replicates, seed, -2).cast<float>();
  }
  return model;
}

} // namespace multiscale
