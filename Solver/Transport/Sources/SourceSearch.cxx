// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/SourceSearch.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Transport/Sources/Find/InferredSources.h"
#include "Solver/Transport/Sources/Find/KnownSources.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// More rounds than these changed no score on simulated plumes.
constexpr int RoundsWithoutField = 3;
constexpr int RoundsWithField = 8;
constexpr int RoundsWithInferredSources = 12;

/// A field needs so many sites with a signal, besides those that the user named as sources.
constexpr std::size_t FewestWatching = 5;

/// The field is fitted together with all sources, at a cost that grows with the cube.
constexpr std::size_t MostSources = 200;

/// The headings to start from, in radians from that of the links.
constexpr std::array Turns{ 0.0, -0.3, 0.3, -0.6, 0.6 };

/// The departures of neighbouring wells are alike, so a start's surprise overstates its odds by
/// about this factor in their logarithm.
constexpr double SurprisePerLogOdds = 30;

/// Whether one source's history, once it has travelled, is a copy of another's, as with single
/// releases.
bool SourcesLookAlike(const Explanation& explanation)
{
  constexpr double alike = 0.95;
  const std::vector<Input>& inputs = explanation.Inputs;
  const Index count = explanation.Observed->Grid.Count;
  const Eigen::ArrayXd steps = Eigen::ArrayXd::LinSpaced(count, 0, count - 1),
                       weights = Eigen::ArrayXd::Ones(count);
  for (std::size_t item = 0; item < inputs.size() && inputs.size() > 1; ++item)
  {
    ShapeScan scan(steps, weights, inputs[item].Given.Arriving({ 1, count / 5.0, 0.2 }, steps));
    for (const ShapeScan::Match& match : scan.Matches(inputs[(item + 1) % inputs.size()]))
    {
      if (match.Benefit(std::max(match.Product, 0.0) / match.Norm) > alike * scan.Total)
      {
        return true;
      }
    }
  }
  return false;
}

} // namespace

SourceSearch::SourceSearch(
  const SampleReader& reader, const Options& options, Monitor& monitor, double until)
  : Remarks(reader.Notes)
  , Observed(reader, this->Remarks)
  , Links(this->Observed, monitor)
  , Best(this->Observed, this->Links)
{
  this->AddKnownSources(KnownSources(reader, this->Observed, options.Transport, this->Remarks));
  this->AddUnexplainedSites(reader.Input, monitor);

  monitor.Stage("Fitting the curves", until);
  const std::vector<Curve>& curves = this->Observed.Curves;
  const std::size_t reached =
    std::count_if(curves.begin(), curves.end(), [](const Curve& curve) { return curve.HasSignal; });
  if (this->Observed.CoverAnArea && options.Network != NetworkKind::River &&
    !this->Best.Sources.empty() && reached >= options.Transport.SourceSites.size() + FewestWatching)
  {
    this->FitWithField(monitor);
  }
  if (!this->Best.Flow)
  {
    this->Best.RunUntil(RoundsWithoutField, monitor);
  }
  this->Best.Finish(monitor);
}

void SourceSearch::AddKnownSources(std::vector<Source> sources)
{
  if (sources.size() > MostSources)
  {
    throw Error("The injection log and SourceSites give ", sources.size(), " sources, and at most ",
      MostSources, " can be fitted. Set TracerTest to No.");
  }
  std::vector<std::shared_ptr<LoggedWell>> wells(sources.size());
  ParallelFor(sources.size(),
    [&](Index item)
    {
      if (const Source& source = sources[item];
          source.Known == Source::Kind::Logged && source.Site >= 0)
      {
        wells[item] = std::make_shared<LoggedWell>(
          this->Observed.Curves[source.Site], source, this->Observed.LastStep());
      }
    });
  for (std::size_t item = 0; item < sources.size(); ++item)
  {
    Source& source = sources[item];
    if (wells[item] && wells[item]->ShowsReleases())
    {
      wells[item]->Refit(Eigen::ArrayXd::Zero(wells[item]->Rest.Size()), source);
      this->Best.Wells[source.Site] = wells[item];
    }
    else if (wells[item])
    {
      source.Site = -1;
    }
    this->Best.Add(std::move(source));
  }
}

void SourceSearch::AddUnexplainedSites(const Record& record, Monitor& monitor)
{
  for (const int site : this->Links.Unexplained())
  {
    if (this->Best.SourceAt(site) >= 0)
    {
      continue;
    }
    monitor.Advance(1);
    if (this->Best.Sources.size() >= MostSources)
    {
      this->Remarks.Warnings.push_back(Text("Only the ", MostSources,
        " strongest sources were fitted. Set TracerTest to No for a record with so many."));
      return;
    }
    // A source further off than the neighbours may explain it.
    const Curve& curve = this->Observed.Curves[site];
    CurveFit fit(curve, false);
    fit.Extend(this->Best.Inputs, this->Best.Candidates(site));
    fit.Refine(this->Best.Inputs, 6);
    if (this->Best.Sources.empty() || this->Links.HasQuickInput(fit) ||
      Variance(fit.Residuals()) - curve.Noise * curve.Noise > SourceShare * Variance(curve.Values))
    {
      this->Best.Add(SourceAtSite(record, this->Observed, site, Source::Kind::Sampled));
    }
  }
}

/// Curves cannot tell sources apart that look alike, so the field must. It is then tried from
/// several headings, since each tends to keep the shares that it starts with.
void SourceSearch::FitWithField(Monitor& monitor)
{
  const std::size_t starts = SourcesLookAlike(this->Best) ? Turns.size() : 1;
  std::vector<std::pair<double, Explanation>> attempts;
  for (std::size_t item = 0; item < starts && !(item > 0 && monitor.ShouldFinish()); ++item)
  {
    Explanation attempt = this->Best;
    attempt.Flow.emplace(
      this->Observed, this->Links.Heading + Turns[item], this->Links.Speed, attempt.Sources);
    attempt.RunUntil(Explanation::FreshRounds, monitor);
    const double surprise = attempt.Flow->Surprise(attempt.Fits);
    attempts.emplace_back(surprise, std::move(attempt));
  }
  std::stable_sort(attempts.begin(), attempts.end(),
    [](const auto& a, const auto& b) { return a.first < b.first; });
  this->FieldFailed = attempts[0].second.Flow->IsUseless() && !monitor.ShouldFinish();
  if (this->FieldFailed)
  {
    return;
  }
  this->Best = attempts[0].second;
  if (attempts.size() > 1)
  {
    // The attempts share the logged wells, and the last has left its inflow in them.
    this->Best.RefitInputs();
  }
  const bool inferred = !monitor.ShouldFinish() && InferSources(this->Best);
  this->Best.RunUntil(RoundsWithField, monitor);
  if (inferred)
  {
    DropMinorSources(this->Best);
    this->Best.RunUntil(RoundsWithInferredSources, monitor);
    return;
  }
  for (auto& [surprise, attempt] : attempts)
  {
    this->Rivals.emplace_back(
      std::exp((attempts[0].first - surprise) / SurprisePerLogOdds), std::move(attempt.Fits));
  }
}

} // namespace multiscale
