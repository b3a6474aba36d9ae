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

/// In standard errors.
constexpr float LeastLead = 3.5F;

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

/// The cross-correlations of each site's innovations with those of its nearest neighbours.
struct NeighbourCorrelations
{
  NeighbourCorrelations(const Series& values, const Points& positions, int nearest)
    : Reach(std::clamp<Index>(values.rows() / 20, 1, MostLags))
    , Noise(1 / std::sqrt(values.rows()))
  {
    const auto neighbours = NearestNeighbours(positions, nearest);
    for (int site = 0; site < values.cols(); ++site)
    {
      for (const int other : neighbours[site])
      {
        this->Pairs.push_back({ site, other });
      }
    }
    this->Curves = LaggedProducts(Whitened(values), this->Pairs, this->Reach);
  }

  int Reach;
  float Noise;
  std::vector<NodePair> Pairs;
  Eigen::MatrixXf Curves;
};

/// By how much a correlation at the lags from 1 exceeds that at the lags from -1, scaled to the
/// same noise. What acts on both sites alike is the same on either side, and cancels.
Signal Lead(const SignalView& curve)
{
  const Index reach = curve.size() / 2;
  return (curve.tail(reach) - curve.head(reach).reverse()) / std::sqrt(2.0F);
}

/// The largest sum over a window of lags, scaled so that its noise is that of one lag. Later
/// arrivals are more spread out, so they get wider windows.
float StrongestArrival(const Signal& curve)
{
  float strongest = 0;
  for (Index width = 1; width <= curve.size(); width *= 2)
  {
    for (Index first = 0; first <= std::min(2 * width, curve.size() - width); ++first)
    {
      strongest = std::max<float>(strongest, curve.segment(first, width).sum() / std::sqrt(width));
    }
  }
  return strongest;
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
  const auto [reach, noise, pairs, correlations] = NeighbourCorrelations(values, positions, 4);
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
    if (Lead(correlations.col(p)).maxCoeff(&peak) > LeastLead * noise)
    {
      speeds.push_back(
        (positions.col(pairs[p].First) - positions.col(pairs[p].Second)).norm() / (peak + 1));
    }
  }
  return { std::min(std::max<int>(Quantile(ends, 0.9), LeastLags), reach), Median(speeds) };
}

Network TravelLinks(const Series& values, const Points& positions)
{
  const auto [reach, noise, pairs, correlations] = NeighbourCorrelations(values, positions, 8);
  Network links;
  links.Nodes.resize(values.cols());
  for (Index p = 0; p < correlations.cols(); ++p)
  {
    if (const float arrival = StrongestArrival(Lead(correlations.col(p)));
        arrival > LeastLead * noise)
    {
      Edge& edge = links.Edges.emplace_back();
      edge.Source = pairs[p].Second;
      edge.Target = pairs[p].First;
      edge.Kernel = Vector::Constant(1, arrival);
    }
  }
  return links;
}

} // namespace multiscale
