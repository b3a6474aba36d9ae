// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/SourceFuture.h"

#include "Solver/Answers/Estimate.h"
#include "Solver/Core/Random.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// The recent level is the mean over this share of the record: a year of ten, so that a season
/// does not pass for a trend.
constexpr double RecentShare = 0.1;

/// How much a source varies is judged over so many such windows.
constexpr Index JudgedWindows = 5;

/// The wells see a source smoothed, so none is taken as steadier than this. Beyond the other bound,
/// a factor of five either way, a band says nothing more.
constexpr double LeastVariation = 0.05;
constexpr double MostVariation = 1;

/// A logged release is still running if its last step has kept this share of the one before.
constexpr double StillRunning = 0.99;

/// The mean delay to the nearest site that sees a source.
double ShortestDelay(const SourceModel& model, int source)
{
  double shortest = model.Steps;
  for (int site = 0; site < model.Places.cols(); ++site)
  {
    if (const Arrival* arrival = model.Find(source, site); arrival && IsSeen(*arrival))
    {
      shortest = std::min(shortest, arrival->Way.Mean());
    }
  }
  return shortest;
}

} // namespace

SourceFuture::SourceFuture(const SourceModel& model, int source, double stop, Index last)
  : Past(model.Sources[source])
  , Number(source)
  , Stop(stop)
{
  const Vector& past = this->Past.Values;
  const Index count = past.size();
  this->Window = std::clamp<Index>(std::lround(RecentShare * model.Steps), 1, count);
  if (this->Past.Known == Source::Kind::Inferred)
  {
    this->Unseen = std::min<double>(ShortestDelay(model, source), count - this->Window);
  }
  double level = 0;
  if (this->Past.Known == Source::Kind::Logged)
  {
    const bool running = count > 1 && past(count - 1) >= StillRunning * past(count - 2);
    level = running ? past(count - 1) : 0;
  }
  else
  {
    const auto seen = past.head(count - this->Unseen).array();
    level = std::max(past.tail(this->Window + this->Unseen).mean(), 0.0);
    // The time before it began says nothing about how it varies.
    const Index begun =
      std::find_if(seen.begin(), seen.end(), [&](double value) { return value >= level / 2; }) -
      seen.begin();
    const auto judged =
      seen.tail(std::clamp(seen.size() - begun, this->Window, JudgedWindows * this->Window));
    const double variation = level > 0 ? std::sqrt((judged / level - 1).square().mean()) : 0;
    this->Variation = std::clamp(variation, LeastVariation, MostVariation);
  }
  this->Values = Vector::Constant(std::max(last + 1 - this->Past.First, count), level);
  this->Values.head(count) = past;
}

History SourceFuture::Expected() const
{
  return this->Stopped(this->Values);
}

History SourceFuture::Drawn(Index replicate) const
{
  RandomEngine random = RandomStream(this->Number, replicate);
  std::normal_distribution<double> normal;
  // Half of the variance lasts, as an error of the level. The other half comes and goes.
  const double lasting = normal(random), kept = std::exp(-1.0 / this->Window);
  double passing = normal(random), known = 1;
  Vector values = this->Values;
  for (Index step = this->Past.Values.size() - this->Unseen; step < values.size(); ++step)
  {
    passing = kept * passing + std::sqrt(1 - kept * kept) * normal(random);
    known *= kept * kept;
    values(step) *= std::exp(this->Variation * std::sqrt((1 - known) / 2) * (lasting + passing));
  }
  return this->Stopped(std::move(values));
}

History SourceFuture::Stopped(Vector values) const
{
  // A step stands for the half step on either side of it.
  const Eigen::ArrayXd steps =
    Eigen::ArrayXd::LinSpaced(values.size(), 0, values.size() - 1) + this->Past.First;
  values.array() *= (this->Stop + 0.5 - steps).max(0).min(1);
  return { values, this->Past.First };
}

} // namespace multiscale
