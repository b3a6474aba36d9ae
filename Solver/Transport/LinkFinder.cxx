// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/LinkFinder.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Prepare/SensorFaults.h"
#include "Solver/Transport/Search/Orientation.h"
#include "Solver/Transport/Select/OppositeSigns.h"
#include "Solver/Transport/Select/Refit.h"
#include "Solver/Transport/Select/RiverFit.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// Where drivers were subtracted or the penalty must be raised, local rain and the like remain, and
/// look like weak links. So links lose up to these log odds, which they reach at this multiple of
/// the ordinary penalty.
constexpr double ConfoundedLogOdds = 4;
constexpr double ConfoundedPenalty = 1.35;

/// The user's lags, if the record can bear them, else those that hold the usual kernel.
int ChooseLags(int given, Index steps, int usualLag, bool sameStep, Summary& remarks)
{
  RequireStepsForLags("LocalLags", given, steps);
  if (steps < std::max(10 * given, 100))
  {
    remarks.Warnings.push_back(Text("The record has only ", steps,
      " steps, so only strong edges are found, and their kernels are poorly determined."));
  }
  // With lag 0 these fill whole vector registers.
  int lags = sameStep ? 23 : 95;
  while (lags < 2 * usualLag && 2 * lags < MaximumLags)
  {
    lags = 2 * lags + 1;
  }
  return given > 0 ? given : std::clamp<Index>(steps / 6, 2, lags);
}

LinkChoices ChoicesFor(const ConditionedRecord& record, const SearchInputs& search)
{
  const PreparedRecord& prepared = search.Prepared.Outline();
  LinkChoices chosen{ search.Given.Transport, 0, record.Diagnosis.StartUp, {} };
  chosen.Transport.TracerTest = Choice::No;
  chosen.Transport.Differencing = YesOrNo(record.Differenced);
  chosen.Transport.SameStepTravel = YesOrNo(record.SameStep);
  chosen.Transport.CommonDrivers = record.CommonDrivers + record.SuddenDriver;
  chosen.Remarks.Note("StartUpSteps", chosen.StartUp);
  chosen.Remarks.Note("Variance stabilised", record.Stabilised() ? "Yes" : "No");
  for (const double frequency : record.Diagnosis.Cycles)
  {
    chosen.Remarks.Note("Period of a shared cycle", prepared.TimeStep / frequency);
  }
  chosen.Lags = ChooseLags(search.Given.LocalLags, prepared.Values.rows(),
    record.Diagnosis.UsualLag, record.SameStep, chosen.Remarks);
  return chosen;
}

void AllowForConfounding(double penalty, bool subtracted, std::vector<TargetFit>& fits)
{
  const double share =
    subtracted ? 1 : std::min((penalty / OrdinaryPenalty - 1) / (ConfoundedPenalty - 1), 1.0);
  for (TargetFit& fit : fits)
  {
    for (Index c = 0; c < fit.Probability.size() && share > 0; ++c)
    {
      fit.LowerOdds(fit.Candidates[c], share * ConfoundedLogOdds);
    }
  }
}

bool HasSameStepLink(const TargetFit& fit)
{
  return std::any_of(
    fit.Links.begin(), fit.Links.end(), [](const Link& link) { return link.Shape.SameStep; });
}

} // namespace

FoundLinks LinkFinder::FindLinks(SearchInputs& search, const std::vector<std::string>& names)
{
  const TransportOptions& options = search.Given.Transport;
  Monitor& monitor = search.Progress;
  const Bytes conditioning = PackAll(
    options.CommonDrivers, options.Differencing, options.SameStepTravel, options.ForcingSeries);
  ConditionedStore& store = this->Conditioned.Get(conditioning, monitor,
    [&]
    {
      this->Statistics.Forget();
      return ConditionedStore(search.Prepared, search.Known, search.Given, monitor);
    });
  const ConditionedRecord& record = store.Filled(monitor);
  search.Prepared.Release();
  LinkChoices chosen = ChoicesFor(record, search);
  ReportSensorFaults(record.SensorFaults, search.Prepared.Outline(), names, chosen.Remarks);
  const ShapeGrid grid(chosen.Lags, record.SameStep, options.SameStepTravel == Choice::Automatic);
  const auto neighbours = NearestNeighbours(search.Positions, options.Neighbours);
  if (record.SameStep)
  {
    search.Known.Order(Lateness(record.Values, record.Held, neighbours));
  }

  search.BeginFitting();
  SharedStatistics& shared = this->Statistics.Get(Pack(grid.Lags), monitor,
    [&]
    {
      RequireMemory(SearchBytes(record, grid.Lags), "The fit");
      return SharedStatistics(record, grid.Lags);
    });
  NetworkSearch graph(record, shared, search.Positions, grid, search.Known, options, monitor);
  std::vector<TargetFit> fits =
    graph.Fit(search.Known.Pools(neighbours), options.Neighbours + 1 < search.Positions.cols());
  chosen.Transport.EdgePrice = graph.Penalty;
  chosen.Transport.SlowDrivers = graph.SlowDriverCount;

  for (const int site : FindOppositeSigns(fits, OrdinaryPenalty / graph.Penalty))
  {
    const std::string& name = names[search.Prepared.Outline().Sites[site]];
    chosen.Remarks.Note("Opposite sign: " + name, "It falls when the sites near it rise.");
    chosen.Remarks.Warnings.push_back("Site " + name +
      " falls when the sites near it rise, so it "
      "gets no edges to them. If it reports depth where they report level, change its sign.");
  }
  AllowForConfounding(graph.Penalty, record.CommonDrivers > 0, fits);
  EdgeSelection selection{ record.Scale, record.Differenced, LeastLogOdds(fits) };
  if (search.IsRiver())
  {
    fits = ConfineToRiver(fits, selection, search.Known, search.Positions,
      [&](const std::vector<SourcePool>& some) { return graph.Fit(some, false); });
  }

  Refitted refitted =
    Refit(record, shared.Statistics, grid, OrdinaryPenalty / graph.Penalty, fits, monitor);
  selection.LeastLogOdds = search.IsRiver() ? selection.LeastLogOdds : LeastLogOdds(fits);
  chosen.Remarks.Note(
    "Share of white noise taken as measurement error", std::round(100 * refitted.ErrorShare) / 100);
  if (std::any_of(fits.begin(), fits.end(), HasSameStepLink))
  {
    chosen.Transport.SameStepTravel = Choice::Automatic;
  }
  return { std::move(fits), selection, search.Known, std::move(chosen),
    std::move(refitted.Expansions) };
}

void LinkFinder::Release()
{
  if (ConditionedStore* store = this->Conditioned.Last())
  {
    store->Release();
  }
}

} // namespace multiscale
