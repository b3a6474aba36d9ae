// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Find/InferredSources.h"

#include "Solver/Core/Error.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace multiscale
{
namespace
{

/// On simulated plumes a sampled leak is up to 1.4 times as wide as a usual release, and the first
/// well below an unsampled one is at least twice as wide.
constexpr double LeastWidening = 1.7;

/// A curve that owes this share of its variance to jumps cannot have travelled far.
constexpr double MostRoughness = 0.25;

/// The search starts near where a point would give the plume, but within so many spacings of wells.
constexpr double ShareOfLead = 0.7;
constexpr double FarthestStart = 1.25;

/// Wells cannot tell more free histories apart, and their cost grows with the square.
constexpr int MostInferred = 10;

/// Of the evidence for the strongest source.
constexpr double MinorShare = 0.15;

/// Where the plume was there before the record, its strongest wells may hardly vary. This finds the
/// strongest of those that lie upstream of a site and always hold more than it does.
int Summit(const Explanation& explanation, int site)
{
  constexpr double leastGain = 0.05;
  const Observations& observed = *explanation.Observed;
  const FlowField& field = explanation.Flow->Field;
  int summit = site;
  double level = observed.Curves[site].Values.mean();
  for (int other = 0; other < observed.Count() && observed.HaveCleanWater; ++other)
  {
    if (observed.Curves[other].Low > level && explanation.SourceAt(other) < 0 &&
      Route(field, observed.Places.col(other), observed.Places.col(site)).PassageIn(field).Gain >
        leastGain)
    {
      summit = other;
      level = observed.Curves[other].Low;
    }
  }
  return summit;
}

void MoveUpstream(Explanation& explanation, int item)
{
  const FieldFit& flow = *explanation.Flow;
  Source& source = explanation.Sources[item];
  const double lead = flow.Lead(source);
  const double distance =
    std::min(ShareOfLead * lead, FarthestStart * explanation.Observed->Spacing);
  const int site = std::exchange(source.Site, -1);
  source.Known = Source::Kind::Inferred;
  source.Place = explanation.Observed->Places.col(Summit(explanation, site));
  source.Place -= distance * flow.Field.VelocityAt(source.Place).normalized();
  source.Place.z() = Missing;
  source.LogRadius +=
    flow.Field.Parameters(FlowField::ReleaseRadius) + std::log(1 - distance / lead) / 2;

  // The history keeps its size, and its site becomes one that watches it.
  constexpr double faintest = 1e-3;
  source.LogStrength -= std::log(std::max(flow.Expect(source, site).Typical.Gain, faintest));
  Expectation toSite = flow.Expect(source, site);
  toSite.Source = item;
  explanation.BeginEarlier(item, toSite.Typical.Delay);
  explanation.Inputs[item].Given = History(source.Values, source.First);
  CurveFit& fit = explanation.Fits[site];
  fit.HasOwnInput = false;
  fit.Background = 0;
  fit.Feeds.push_back({ toSite, toSite.Typical });
  fit.Refine(explanation.Inputs, 0);
  fit.Reweigh();
}

void Drop(Explanation& explanation, int item)
{
  explanation.Sources.erase(explanation.Sources.begin() + item);
  explanation.Inputs.erase(explanation.Inputs.begin() + item);
  for (CurveFit& fit : explanation.Fits)
  {
    const auto isDropped = [&](const Feed& feed) { return feed.Prior.Source == item; };
    fit.Feeds.erase(std::remove_if(fit.Feeds.begin(), fit.Feeds.end(), isDropped), fit.Feeds.end());
    for (Feed& feed : fit.Feeds)
    {
      feed.Prior.Source -= feed.Prior.Source > item;
    }
  }
}

} // namespace

bool InferSources(Explanation& explanation)
{
  int count = 0;
  for (int item = 0; item < static_cast<int>(explanation.Sources.size()) && count < MostInferred;
       ++item)
  {
    const Source& source = explanation.Sources[item];
    if (source.Known == Source::Kind::Sampled && explanation.Flow->Widening(source) > LeastWidening)
    {
      const Eigen::ArrayXd& values = explanation.Observed->Curves[source.Site].Values;
      if (Scatter(values) < MostRoughness * Variance(values))
      {
        MoveUpstream(explanation, item);
        ++count;
      }
    }
  }
  if (count > 0)
  {
    explanation.RefitInputs();
  }
  return count > 0;
}

void DropMinorSources(Explanation& explanation)
{
  Eigen::ArrayXd evidence = Eigen::ArrayXd::Zero(explanation.Sources.size());
  for (const CurveFit& fit : explanation.Fits)
  {
    for (const Feed& feed : fit.Feeds)
    {
      evidence(feed.Prior.Source) += feed.Evidence;
    }
  }
  for (int item = evidence.size() - 1; item >= 0; --item)
  {
    if (explanation.Sources[item].Known == Source::Kind::Inferred &&
      evidence(item) < MinorShare * evidence.maxCoeff())
    {
      Drop(explanation, item);
    }
  }
  int count = 0;
  for (Source& source : explanation.Sources)
  {
    source.Name = source.Known == Source::Kind::Inferred ? Text("Source ", ++count) : source.Name;
  }
}

} // namespace multiscale
