// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/Diagnosis.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Drivers/Detrending.h"
#include "Solver/Transport/Drivers/Drivers.h"
#include "Solver/Transport/Search/Link.h"

#include <cmath>

namespace multiscale
{
namespace
{

constexpr int SampleSize = 32;

/// Evenly spaced columns, which lie all over the map as the record is in its spatial order.
std::vector<int> SpreadSample(Index sites)
{
  std::vector<int> sample(std::min<Index>(SampleSize, sites));
  for (std::size_t i = 0; i < sample.size(); ++i)
  {
    sample[i] = i * sites / sample.size();
  }
  return sample;
}

/// Replaces each series by its innovations. Returns the sums of their autoregressions.
Vector Whiten(Series& values, const Detrender& detrender)
{
  Vector persistence(values.cols());
  ParallelFor(values.cols(),
    [&](Index site)
    {
      detrender.Apply(values.col(site));
      const Signal taps = FitWhitenerToSeries(values.col(site), NoiseOrder).Taps;
      values.col(site) = Innovate(values.col(site), taps);
      persistence(site) = 1 - taps.sum();
    });
  return persistence;
}

/// The median correlation between the sizes of innovations that lie just beyond the noise's memory.
double Burstiness(const Series& innovations)
{
  constexpr Index Lag = NoiseOrder + 4;
  Vector correlations(innovations.cols());
  ParallelFor(innovations.cols(),
    [&](Index site)
    {
      const Signal sizes = ZeroFilled(Centred(innovations.col(site).cwiseAbs()));
      correlations(site) = Autocorrelate(sizes, Lag)(Lag) / sizes.squaredNorm();
    });
  return Median(correlations);
}

/// The upper quartile of the lags at which pairs correlate most, among those that clearly do.
int UsualLag(const Series& first, const Series& second)
{
  constexpr Index Block = 8;
  const Index blocks = first.rows() / Block, reach = std::min<Index>(blocks / 8, 100);
  Vector lags = Vector::Constant(first.cols(), Missing);
  ParallelFor(reach > 1 ? first.cols() : 0,
    [&](Index pair)
    {
      Signal padded = Signal::Zero(blocks + 2 * reach), correlations = Signal::Zero(2 * reach + 1);
      padded.segment(reach, blocks) = SumBlocks(first.col(pair), Block).normalized();
      AddSlidingProducts(
        padded.data(), SumBlocks(second.col(pair), Block).normalized(), correlations);
      Index peak = 0;
      if (RunningMean(correlations, 1).maxCoeff(&peak) * std::sqrt(3 * blocks) > 5)
      {
        lags(pair) = Block * std::abs(peak - reach);
      }
    });
  return Quantile(lags, 0.75);
}

} // namespace

double MedianCorrelation(const Series& first, const Series& second)
{
  return Median(Vector(Vector::NullaryExpr(first.cols(),
    [&](Index c) {
      return ZeroFilled(first.col(c)).normalized().dot(ZeroFilled(second.col(c)).normalized());
    })));
}

Diagnosis Diagnose(const PreparedRecord& record)
{
  Diagnosis found;
  found.Sample = SpreadSample(record.Positions.cols());
  const std::vector<std::vector<int>> nearest = NearestNeighbours(record.Positions, 1);
  for (const int site : found.Sample)
  {
    found.Partners.push_back(nearest[site].front());
  }
  found.StartUp = StartUpSteps(record.Values, record.Held);
  const auto settled = record.Values.bottomRows(record.Values.rows() - found.StartUp);
  const auto detrender = [&] { return Detrender(settled.rows(), found.StartUp > 0, found.Cycles); };

  Series own = record.Held.Collect(settled, found.Sample);
  Series partners = record.Held.Collect(settled, found.Partners);
  Vector persistence = Whiten(own, detrender());
  found.Cycles = SharedCycles(own);
  if (!found.Cycles.empty())
  {
    own = record.Held.Collect(settled, found.Sample);
    persistence = Whiten(own, detrender());
  }
  Whiten(partners, detrender());

  // The second terms allow for what short records show by chance.
  const double steps = settled.rows();
  found.Wanders = Median(persistence) > std::max(0.97 - 20 / steps, 0.9);
  found.Bursty = Burstiness(own) > std::max(0.04, 3 / std::sqrt(steps * own.cols()));
  found.Driven =
    CommonScale(own, record.Positions(Eigen::all, found.Sample), record.Positions.cols()) > 0;
  found.Simultaneity = MedianCorrelation(own, partners);
  found.UsualLag = UsualLag(own, partners);
  return found;
}

} // namespace multiscale
