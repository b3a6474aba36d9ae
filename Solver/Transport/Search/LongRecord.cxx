// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/LongRecord.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Transport/Search/Orientation.h"
#include "Solver/Transport/Search/Residuals.h"
#include "Solver/Transport/Select/RiverFit.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// What a link loses of its log odds on a record with common drivers or a raised price. Local rain
/// and the like remain there, and look like weak links.
constexpr double ConfoundedHandicap = 5.5;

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

LinkChoices ChoicesFor(const ConditionedRecord& record, const LinkSearch& search)
{
  const PreparedRecord& prepared = search.Prepared.Outline();
  LinkChoices chosen{ search.Given.Transport, 0, record.Diagnosis.StartUp, {} };
  chosen.Transport.TracerTest = Choice::No;
  chosen.Transport.Differencing = YesOrNo(record.Differenced);
  chosen.Transport.SameStepTravel = YesOrNo(record.SameStep);
  chosen.Transport.CommonDrivers = record.CommonDrivers;
  chosen.Remarks.Note("StartUpSteps", chosen.StartUp);
  chosen.Remarks.Note("Variance steadied", record.Steadied() ? "Yes" : "No");
  for (const double frequency : record.Diagnosis.Cycles)
  {
    chosen.Remarks.Note("Period of a shared cycle", prepared.TimeStep / frequency);
  }
  chosen.Lags = ChooseLags(search.Given.LocalLags, prepared.Values.rows(),
    record.Diagnosis.UsualLag, record.SameStep, chosen.Remarks);
  return chosen;
}

/// Steadying biases the gains, so they are fitted again to the real values.
std::vector<TargetFit> WithRealGains(std::vector<TargetFit> fits, const ConditionedRecord& record)
{
  SiteSeries values(record.Unsteadied, record.Held);
  values.Borrow(Sources(fits, record.Held.First(), values.Own.cols()));
  return ForEachSite(record.Held, values.Own.cols(),
    [&](Index column)
    {
      const Index site = record.Held.First() + column;
      RefitGains(values, site, fits[site]);
      return std::move(fits[site]);
    });
}

} // namespace

void RequireStepsForLags(const char* setting, int lags, Index steps)
{
  if (3 * lags > steps)
  {
    throw Error(setting, " is ", lags, ", which needs at least ", 3 * lags,
      " steps, but the record has ", steps, ". Lower it, or set it to 0.");
  }
}

FoundLinks LongRecord::FindLinks(LinkSearch& search)
{
  const TransportOptions& options = search.Given.Transport;
  Monitor& monitor = search.Progress;
  const Bytes conditioning = PackAll(
    options.CommonDrivers, options.Differencing, options.SameStepTravel, options.ForcingSeries);
  ConditionedStore& store = this->Conditioned.Get(conditioning, monitor,
    [&]
    {
      this->Statistics.Forget();
      return ConditionedStore(search.Prepared, search.Known, options, monitor);
    });
  const ConditionedRecord& record = store.Filled(monitor);
  search.Prepared.Release();
  LinkChoices chosen = ChoicesFor(record, search);
  const ShapeGrid grid(chosen.Lags, record.SameStep);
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
  SiteGraph graph(record, shared, search.Positions, grid, search.Known, options, monitor);
  std::vector<TargetFit> fits =
    graph.Fit(search.Known.Pools(neighbours), options.Neighbours + 1 < search.Positions.cols());
  chosen.Transport.EdgePrice = graph.Price;
  chosen.Transport.SlowDrivers = graph.SlowDriverCount;

  const bool confounded = record.CommonDrivers > 0 || graph.Price > OrdinaryPrice ||
    (record.Steadied() && graph.SlowDriverCount > 0);
  const Drawing drawing{ record.Scale, record.Differenced,
    LeastLogOdds(fits, confounded ? ConfoundedHandicap : 0), !confounded };
  if (search.IsRiver())
  {
    fits = ConfineToRiver(fits, drawing, search.Known, search.Positions,
      [&](const std::vector<SourcePool>& some) { return graph.Fit(some, false); });
  }

  const auto replicate = [&store, &shared, grid](const std::vector<TargetFit>& fitted,
                           const BootstrapOptions& settings, Monitor& progress)
  {
    const ConditionedRecord& filled = store.Filled(progress);
    SiteSeries real(filled.Unsteadied, filled.Held);
    const auto residuals = [&](int site)
    {
      return filled.Steadied() ? WeightedResiduals(real, site, fitted[site])
                               : ScoredResiduals(shared.Statistics, site, fitted[site]);
    };
    return Bootstrap(filled.Steadied() ? real : shared.Statistics.Sites, fitted, grid, residuals,
      settings, progress);
  };
  return { record.Steadied() ? WithRealGains(std::move(fits), record) : std::move(fits), drawing,
    search.Known, std::move(chosen), replicate };
}

void LongRecord::Release()
{
  if (ConditionedStore* store = this->Conditioned.Last())
  {
    store->Release();
  }
}

} // namespace multiscale
