// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Survey.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Autoregression.h"
#include "Solver/Statistics/LaggedProducts.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int LeastLags = 3;
constexpr int MostLags = 30;

/// The innovations of each site's own autoregression, as unit vectors with zeros for gaps.
Series Whitened(const Series& values)
{
  Series white(values.rows(), values.cols());
  ParallelFor(values.cols(),
    [&](Index site)
    {
      const Whitener whitener = FitWhitenerToSeries(values.col(site), 2);
      Signal innovations = ZeroFilled(Filter(values.col(site), whitener.Taps));
      innovations.head(std::min(whitener.Taps.size() - 1, values.rows())).setZero();
      white.col(site) = innovations.normalized();
    });
  return white;
}

} // namespace

// White's rule: the cut that leaves the least standard error of the mean, here of all sites' mean.
Index EndOfStartUp(const Series& values)
{
  Signal sums = Signal::Zero(values.rows()), counts = sums;
  for (const auto column : values.colwise())
  {
    sums += ZeroFilled(column);
    counts += Presence(column);
  }
  const Vector level = sums.cwiseQuotient(counts.cwiseMax(1)).cast<double>();
  Index best = 0;
  double sum = 0, squares = 0, least = std::numeric_limits<double>::infinity();
  bool startsFarOff = false;
  for (Index row = level.size() - 1; row >= 0; --row)
  {
    sum += level(row);
    squares += level(row) * level(row);
    const double kept = level.size() - row, mean = sum / kept;
    const double variance = squares / kept - mean * mean;
    if (4 * row <= level.size() && variance / kept < least)
    {
      least = variance / kept;
      best = row;
      startsFarOff = std::pow(level(0) - mean, 2) > 25 * variance;
    }
  }
  return startsFarOff ? best : 0;
}

Travel SurveyTravel(const Series& values, const Points& positions)
{
  const int reach = std::clamp<Index>(values.rows() / 20, 1, MostLags);
  std::vector<NodePair> pairs;
  const auto neighbours = NearestNeighbours(positions, 4);
  for (int site = 0; site < values.cols(); ++site)
  {
    for (const int other : neighbours[site])
    {
      pairs.push_back({ site, other });
    }
  }
  const Eigen::MatrixXf correlations = LaggedProducts(Whitened(values), pairs, reach);
  const float noise = 1 / std::sqrt(values.rows());
  std::vector<double> ends, speeds;
  for (Index p = 0; p < correlations.cols(); ++p)
  {
    const auto curve = correlations.col(p).tail(reach);
    Index peak = 0;
    if (curve.maxCoeff(&peak) < 4.5 * noise)
    {
      continue;
    }
    Index end = peak + 1;
    for (; end < reach && curve(end) > std::max(0.2F * curve(peak), noise); ++end)
    {
    }
    ends.push_back(end + 1);
    speeds.push_back(
      (positions.col(pairs[p].First) - positions.col(pairs[p].Second)).norm() / (peak + 1));
  }
  return { std::min(std::max<int>(Quantile(ends, 0.9), LeastLags), reach), Median(speeds) };
}

} // namespace multiscale
