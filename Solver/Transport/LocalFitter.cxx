// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/LocalFitter.h"

#include "Solver/Core/Archive.h"
#include "Solver/Model/Stability.h"
#include "Solver/Prepare/Limits.h"

namespace multiscale
{
namespace
{

/// In units of the map's size, and rounded, so that neither their unit nor their origin can tip the
/// search where it is in doubt.
Points Normalised(const Points& positions)
{
  constexpr double Ticks = 1 << 22;
  return (positions * (Ticks / (positions.cwiseAbs().maxCoeff() + 1e-300))).array().round() / Ticks;
}

LocalGraph Draw(const FoundLinks& links, const Options& options, Monitor& monitor, double until)
{
  LocalGraph graph{ {}, links.Chosen,
    options.Replicates > 0 && monitor.ShouldFinish() ? 0 : options.Replicates };
  std::vector<TargetReplicates> replicates;
  if (graph.Replicates > 0)
  {
    constexpr double FloatsPerSite = 60;
    RequireMemory(sizeof(float) * FloatsPerSite * links.Fits.size() * graph.Replicates,
      "A bootstrap with so many Replicates");
    monitor.Stage("Bootstrapping", until);
    replicates = Bootstrap(links.Fits, links.Expansions,
      { graph.Replicates, options.Seed, links.Selection.LeastLogOdds }, monitor);
  }
  graph.Sites = links.Selection.Select(links.Fits, replicates, links.Known);
  if (const int weakened = Stabilise(graph.Sites); weakened > 0)
  {
    graph.Chosen.Remarks.Note("Edges weakened for stability", weakened);
  }
  return graph;
}

} // namespace

LocalFitter::LocalFitter(const Record& record, PreparedStore& prepared)
  : Input(record)
  , Prepared(prepared)
{
}

Bytes LocalFitter::Key(const Options& options)
{
  return PackAll(options.Transport, options.Network, options.LocalLags);
}

const LocalGraph& LocalFitter::Fit(
  const Options& options, Monitor& monitor, double until, const std::function<void()>& makeRoom)
{
  const FoundLinks& links = this->Links.Get(Key(options), monitor,
    [&]
    {
      this->Graph.Forget();
      makeRoom();
      return this->FindLinks(options, monitor, until * (options.Replicates > 0 ? 0.95 : 1));
    });
  const LocalGraph& graph = this->Graph.Get(PackAll(options.Replicates, options.Seed), monitor,
    [&] { return Draw(links, options, monitor, until); });
  this->Long.Release();
  return graph;
}

FoundLinks LocalFitter::FindLinks(const Options& options, Monitor& monitor, double until)
{
  monitor.Stage("Examining the series", 0.1 * until);
  const PreparedRecord& outline = this->Prepared.Outline();
  SearchInputs search{ this->Prepared, options, Normalised(outline.Positions),
    Knowledge(this->Input, outline, options.Transport), monitor, until };
  return this->Long.FindLinks(search, this->Input.Names);
}

} // namespace multiscale
