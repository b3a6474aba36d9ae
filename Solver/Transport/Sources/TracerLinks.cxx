// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/TracerLinks.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Select/RiverFit.h"
#include "Solver/Transport/Sources/TracerTest.h"

#include <algorithm>
#include <memory>

namespace multiscale
{
namespace
{

/// Longer records are not taken for tracer tests, unless there is a log or the user says so.
constexpr Index LongestUnannouncedTest = 1000;
constexpr Index LongestTest = 2000;

/// The curves of all sites if the record is a tracer test, else none.
std::vector<Curve> ReadTracerTest(PreparedStore& store, const Knowledge& knowledge, Choice choice)
{
  const Index steps = store.Outline().Values.rows();
  const bool logged = !knowledge.Releases.empty();
  if (choice == Choice::Yes && steps > LongestTest)
  {
    throw Error("A tracer test may have up to ", LongestTest, " steps, but this record has ", steps,
      ". Set a longer TimeStep or a TimeWindow.");
  }
  if (choice == Choice::No ||
    steps > (logged || choice == Choice::Yes ? LongestTest : LongestUnannouncedTest))
  {
    return {};
  }
  const PreparedRecord& prepared = store.Filled();
  std::vector<Curve> curves(prepared.Values.cols());
  ParallelFor(curves.size(),
    [&](Index column)
    {
      Curve& curve = curves[column] = ReadCurve(prepared.Values.col(column));
      curve.Release = logged ? knowledge.Releases[prepared.Held.First() + column] : curve.Release;
    });
  return choice == Choice::Yes || LookLikeTracerTest(curves, prepared.Held)
    ? Join(prepared.Held, std::move(curves))
    : std::vector<Curve>();
}

/// A test with all that it refers to.
struct WholeTest
{
  WholeTest(std::vector<Curve> curves, Points positions, int lags)
    : Curves(std::move(curves))
    , Positions(std::move(positions))
    , Grid(lags, false)
    , Test(this->Curves, this->Positions, this->Grid)
  {
  }

  std::vector<Curve> Curves;
  Points Positions;
  ShapeGrid Grid;
  TracerTest Test;
};

} // namespace

std::optional<FoundLinks> FindTracerLinks(const LinkSearch& search)
{
  const Options& options = search.Given;
  std::vector<Curve> curves =
    ReadTracerTest(search.Prepared, search.Known, options.Transport.TracerTest);
  if (curves.empty())
  {
    return std::nullopt;
  }
  const Index steps = search.Prepared.Outline().Values.rows();
  const Index lags =
    options.LocalLags > 0 ? options.LocalLags : std::min<Index>(0.6 * steps, MaximumLags);
  const auto whole = std::make_shared<const WholeTest>(
    std::move(curves), search.Positions, std::min(lags, steps - 1));
  const TracerTest& test = whole->Test;
  const auto fitPools = [&](const std::vector<SourcePool>& some)
  { return test.Fit(some, search.Progress); };

  search.BeginFitting();
  const auto neighbours = NearestNeighbours(search.Positions, options.Transport.Neighbours);
  std::vector<TargetFit> fits = fitPools(test.Narrow(search.Known.Pools(neighbours)));
  const EdgeSelection selection{ test.Scale };
  if (search.IsRiver())
  {
    fits = ConfineToRiver(fits, selection, search.Known, search.Positions, fitPools);
  }
  LinkChoices chosen{ options.Transport, whole->Grid.Lags, 0, {} };
  chosen.Transport.TracerTest = Choice::Yes;
  chosen.Remarks.Warnings.emplace_back(
    "This record was fitted as a tracer test. Almost any early curve explains a later one, so its "
    "links are poorly determined: they rest on nearness and on a common speed.");
  std::vector<Expansion> expansions = Distribute(fits.size(),
    [&](Index site)
    {
      const Residuals residuals = test.ResidualsOf(site, fits[site]);
      Linearisation problem(residuals);
      problem.AddLinks(SiteSeries(test.Values), fits[site].Links, whole->Grid);
      return problem.Expand();
    });
  return FoundLinks{ std::move(fits), selection, search.Known, std::move(chosen),
    std::move(expansions) };
}

} // namespace multiscale
