// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/Diagnosis.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Options.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Drivers/Detrending.h"
#include "Solver/Transport/Drivers/StrongDrivers.h"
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

/// The lag, in blocks, at which two series of block sums correlate most, and how clearly, as a
/// z-score. Slow travel also spreads, so late answers are summed over wider windows too.
std::pair<Index, double> StrongestAnswer(const Signal& first, const Signal& second, Index reach)
{
  const Index blocks = first.size();
  Signal padded = Signal::Zero(blocks + 4 * reach), correlations = Signal::Zero(4 * reach + 1);
  padded.segment(2 * reach, blocks) = first;
  AddSlidingProducts(padded.data(), second, correlations);
  std::pair<Index, double> best{ 0, 0 };
  for (Index lag = -reach; lag <= reach; ++lag)
  {
    for (const Index radius : { Index{ 1 }, std::abs(lag) / 3 })
    {
      const double z = correlations.segment(2 * reach + lag - radius, 2 * radius + 1).sum() *
        std::sqrt(blocks / (2.0 * radius + 1));
      best = z > best.second ? std::pair(std::abs(lag), z) : best;
    }
  }
  return best;
}

/// About the median of the lags at which pairs correlate most. Each pair counts by the
/// probability that its answer is real, so several faint ones can speak together.
int UsualLag(const Series& first, const Series& second)
{
  // Chance reaches this z-score at one of all the lags in about one pair in ten.
  constexpr double ChanceAnswer = 3.2;
  constexpr Index Block = 8;
  const Index reach = std::min<Index>(first.rows() / 8, MaximumLags) / Block;
  // Clipped, so that two bursts cannot make an answer.
  const auto coarse = [](const SignalView& innovations) -> Signal
  {
    const Signal sums = SumBlocks(innovations, Block);
    const float limit = 3 * std::sqrt(MeanSquare(sums));
    return Centred(sums.cwiseMin(limit).cwiseMax(-limit)).normalized();
  };
  std::vector<std::pair<Index, double>> answers(reach > 1 ? first.cols() : 0);
  ParallelFor(answers.size(),
    [&](Index pair)
    {
      const auto [lag, z] =
        StrongestAnswer(coarse(first.col(pair)), coarse(second.col(pair)), reach);
      answers[pair] = { Block * lag,
        1 / (1 + std::exp((ChanceAnswer * ChanceAnswer - z * z) / 2)) };
    });
  std::sort(answers.rbegin(), answers.rend());
  // Chance gives a pair in ten some weight. Late answers must outweigh that, and the early ones.
  constexpr double ChanceShare = 0.1, Majority = 0.65;
  double left = ChanceShare * answers.size();
  for (const auto& answer : answers)
  {
    left += Majority * answer.second;
  }
  const auto usual = std::find_if(answers.begin(), answers.end(),
    [&](const auto& answer) { return (left -= answer.second) < 0; });
  return usual == answers.end() ? 0 : usual->first;
}

} // namespace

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
  const Points positions = record.Positions(Eigen::all, found.Sample);
  found.Sharing = CommonScale(own, positions, record.Positions.cols()) > 0 ? Sharing::Strong
    : ShareInnovations(own, positions)                                     ? Sharing::Weak
                                                                           : Sharing::None;
  found.Simultaneity = Simultaneity(own, partners, positions);
  found.UsualLag = UsualLag(own, partners);
  return found;
}

} // namespace multiscale
