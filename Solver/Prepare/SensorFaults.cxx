// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/SensorFaults.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSeries.h"
#include "Solver/Prepare/CoarserStep.h"
#include "Solver/Prepare/LevelFaults.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <iomanip>

namespace multiscale
{
namespace
{

/// A release reaches at least one of so many nearest sites.
constexpr int Witnesses = 8;

/// An answer stands so many deviations above the rises that a witness makes at other times.
constexpr double ClearAnswer = 5;

/// More would bury the summary and the warning.
constexpr std::size_t MostNamed = 10;

/// How far a series gets in the direction of `sign` within a window from the step before `begin`.
float Rise(const SignalView& series, Index begin, Index window, float sign)
{
  const Signal moves = sign *
    (series.segment(begin, std::min(window, series.size() - begin)).array() - series(begin - 1));
  return moves.maxCoeff<Eigen::PropagateNumbers>();
}

/// Loggers that are serviced in turn, or that fail together, all jump. So a witness with a fault of
/// its own at that time says nothing.
bool Answers(const SignalView& witness, const Faults& itsOwn, const Fault& fault)
{
  const Index window = LevelWindow(witness.size()), begin = fault.Steps.Begin;
  const auto coincides = [&](const Fault& other)
  {
    return other.What != Fault::Kind::CoarserStep && other.Steps.End >= begin &&
      other.Steps.Begin < begin + window;
  };
  if (fault.What == Fault::Kind::CoarserStep || begin == 0 ||
    std::any_of(itsOwn.begin(), itsOwn.end(), coincides))
  {
    return false;
  }
  const float sign = fault.Size > 0 ? 1 : -1;
  const Index stride = std::max(window, witness.size() / 100);
  const Vector usual = Vector::NullaryExpr(witness.size() / stride,
    [&](Index place) { return Rise(witness, place * stride + 1, window, sign); });
  return Rise(witness, begin, window, sign) > Median(usual) + ClearAnswer * RobustDeviation(usual);
}

std::string Describe(const Fault& fault, const PreparedRecord& prepared)
{
  const auto time = [&](int step)
  { return Text(std::setprecision(12), prepared.StartTime + step * prepared.TimeStep); };
  const std::string span =
    "from time " + time(fault.Steps.Begin) + " to " + time(fault.Steps.End - 1);
  switch (fault.What)
  {
    case Fault::Kind::Jump:
      return "jumps to another level at time " + time(fault.Steps.Begin);
    case Fault::Kind::Excursion:
      return "is far off its level " + span;
    case Fault::Kind::Flat:
      return "repeats one value " + span;
    default:
      return Text("has a new value only every ", fault.Size, " steps");
  }
}

} // namespace

std::vector<Faults> RemoveSensorFaults(
  Series& values, const Points& positions, const Holdings& held)
{
  const Index count = values.cols(), first = held.First();
  const std::vector<Faults> suspected = ForEachSite(held, count,
    [&](Index column)
    {
      const std::optional<Fault> coarser = RestoreCoarserStep(values.col(column));
      Faults faults = FindLevelFaults(values.col(column));
      faults.insert(faults.begin(), coarser.has_value(), coarser.value_or(Fault()));
      return faults;
    });
  if (std::all_of(suspected.begin(), suspected.end(), [](const Faults& f) { return f.empty(); }))
  {
    return std::vector<Faults>(suspected.size());
  }

  const auto nearby = NearestNeighbours(positions, Witnesses);
  std::vector<std::vector<int>> witnesses(count);
  for (Index column = 0; column < count; ++column)
  {
    witnesses[column] =
      suspected[first + column].empty() ? std::vector<int>() : nearby[first + column];
  }
  SiteSeries series(values, held);
  series.Borrow(Distinct(witnesses));
  std::vector<Faults> confirmed = ForEachSite(held, count,
    [&](Index column)
    {
      Faults faults = suspected[first + column];
      const auto real = [&](const Fault& fault)
      {
        return std::any_of(witnesses[column].begin(), witnesses[column].end(),
          [&](int other) { return Answers(series[other], suspected[other], fault); });
      };
      faults.erase(std::remove_if(faults.begin(), faults.end(), real), faults.end());
      return faults;
    });
  ParallelFor(
    count, [&](Index column) { RemoveLevelFaults(confirmed[first + column], values.col(column)); });
  return confirmed;
}

void ReportSensorFaults(const std::vector<Faults>& faults, const PreparedRecord& prepared,
  const std::vector<std::string>& names, Summary& summary)
{
  std::string examples;
  std::size_t sites = 0;
  for (std::size_t site = 0; site < faults.size(); ++site)
  {
    const Faults& own = faults[site];
    if (own.empty())
    {
      continue;
    }
    const std::string& name = names[prepared.Sites[site]];
    std::string list;
    for (std::size_t f = 0; f < std::min(own.size(), MostNamed); ++f)
    {
      list += (f > 0 ? "; " : "") + Describe(own[f], prepared);
    }
    summary.Note("Sensor faults: " + name, "It ", list,
      own.size() > MostNamed ? Text("; and ", own.size() - MostNamed, " more.") : ".");
    examples += ++sites > MostNamed ? "" : " Site " + name + " " + Describe(own[0], prepared) + ".";
  }
  if (sites > 0)
  {
    summary.Warnings.push_back(
      Text("Sensor faults were left out of the fit at ", sites, " of ", faults.size(), " sites.",
        examples, " The summary lists them. If they are real, turn RemoveSpikes off."));
  }
}

} // namespace multiscale
