// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/LevelFaults.h"

#include "Solver/Prepare/Gridding.h"
#include "Solver/Prepare/Thinned.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Noise never strays by so many standard deviations, even in a million steps.
constexpr double Outlying = 6;

/// What happens at one step in a hundred is the nature of a series, such as rain or slugs, and no
/// fault. Normal noise reaches Noticeable deviations that often.
constexpr double OftenShare = 0.01;
constexpr double Noticeable = 2.5;

/// A window holds a level long enough for most recessions to show, and a record holds enough
/// windows to tell how far levels usually differ.
constexpr Index LongestWindow = 50;
constexpr Index FewestWindows = 20;
constexpr Index ShortestWindow = 5;

/// A jump makes this share of its shift within that share of a window, where a front makes less.
constexpr double AbruptShare = 0.6;
constexpr double NearShare = 0.2;

/// More than Outlying, since the spread of the levels is itself estimated from few of them.
constexpr double ClearJump = 7;

/// The values that are there, with their steps.
struct Readings
{
  explicit Readings(const SignalView& series)
  {
    for (int step = 0; step < series.size(); ++step)
    {
      if (!std::isnan(series(step)))
      {
        this->Steps.push_back(step);
      }
    }
    this->Values = series(this->Steps);
  }

  Index Size() const { return this->Values.size(); }

  /// Into reading `i`. Zero at the ends and across a long gap, where any change is natural.
  double Change(Index i) const
  {
    const bool known =
      i > 0 && i < this->Size() && this->Steps[i] - this->Steps[i - 1] <= LongestBridgedGap + 1;
    return known ? this->Values(i) - this->Values(i - 1) : 0;
  }

  /// Of the readings from `begin` up to `end`.
  double Level(Index begin, Index end) const
  {
    return Median(this->Values.segment(begin, end - begin));
  }

  Fault FaultOver(Fault::Kind kind, Index begin, Index end) const
  {
    return { kind, { this->Steps[begin], this->Steps[end - 1] + 1 }, this->Change(begin) };
  }

  Signal Values;
  std::vector<int> Steps;
};

/// The deviation of normal changes that would have the same tail as these.
double ChangeDeviation(const Readings& readings)
{
  const Signal sizes = Signal::NullaryExpr(
    readings.Size(), [&](Index i) -> float { return std::abs(readings.Change(i)); });
  const double often = std::max(OftenShare, 1.0 * MinimumSteps / readings.Size());
  return std::max<double>(Quantile(sizes, 1 - often) / Noticeable, Resolution(readings.Values));
}

/// By how much changes often exceed those on either side, as slugs do and floods do not.
double SlugSize(const Readings& readings)
{
  constexpr double MoreThanFaults = 40; // Hardly a sensor jumps so often.
  const auto size = [&](Index i) { return std::abs(readings.Change(i)); };
  const Signal leaps = Signal::NullaryExpr(readings.Size(),
    [&](Index i) -> float { return size(i) - std::max(size(i - 1), size(i + 1)); });
  return Quantile(leaps, 1 - MoreThanFaults / readings.Size());
}

/// The deviation of normal changes that would have the same bulk as these.
double UsualChange(const Readings& readings)
{
  const Index count = readings.Size() - 1;
  return std::max<double>(Resolution(readings.Values),
    RobustDeviation(Thinned(readings.Values.tail(count) - readings.Values.head(count))));
}

/// Runs of one value that begin or end abruptly, or that last too long for chance.
Faults FindFlatRuns(const Readings& readings, double deviation)
{
  const Signal& values = readings.Values;
  const Index count = values.size();
  const Index ties = (values.tail(count - 1).array() == values.head(count - 1).array()).count();
  const float lowest = values.minCoeff();
  Faults runs;
  for (Index begin = 0, end = 1; begin < count; begin = end++)
  {
    while (end < count && values(end) == values(begin))
    {
      ++end;
    }
    if (const Index repeats = end - begin - 1; repeats > 0)
    {
      const bool abrupt = std::max(std::abs(readings.Change(begin)),
                            std::abs(readings.Change(end))) > Outlying * deviation;
      // Rounding makes ties too, and a series may well rest at its detection limit.
      const double tieShare = (ties - repeats + 1.0) / (count - repeats);
      const bool stuck = repeats > LongestBridgedGap && values(begin) > lowest &&
        repeats * std::log(tieShare) < -Outlying * Outlying && 2 * ties < count;
      if ((abrupt && 2 * repeats < count) || stuck)
      {
        runs.push_back(readings.FaultOver(Fault::Kind::Flat, begin, end));
      }
    }
  }
  return runs;
}

/// Lone values are left to RemoveSpikes, which can tell them from slugs.
Faults FindExcursions(const Readings& readings, double deviation, Index window)
{
  const double usual = UsualChange(readings);
  Faults excursions;
  for (Index begin = 1; begin < readings.Size(); ++begin)
  {
    const double height = readings.Change(begin);
    if (std::abs(height) <= Outlying * deviation)
    {
      continue;
    }
    const auto share = [&](Index i)
    { return (readings.Values(i) - readings.Values(begin - 1)) / height; };
    const Index last = std::min(begin + window, readings.Size() - 1);
    Index end = begin;
    while (end < last && share(end) > 0.5)
    {
      ++end;
    }
    // A flash flood leaves a recession.
    const bool back =
      std::abs(share(end) * height) < Noticeable * usual * std::sqrt(end - begin + 1);
    if (end > begin + 1 && back && readings.Change(end) / height < -0.5)
    {
      excursions.push_back(readings.FaultOver(Fault::Kind::Excursion, begin, end));
      begin = end;
    }
  }
  return excursions;
}

/// A jump shows twice: in the change at its step, and between the levels before and after. A slug
/// makes only the first, and a front only the second.
Faults FindJumps(const Readings& readings, double deviation, Index window)
{
  const Vector levels = Vector::NullaryExpr(readings.Size() / window,
    [&](Index block) { return readings.Level(block * window, (block + 1) * window); });
  const Vector shifts = levels.tail(levels.size() - 1) - levels.head(levels.size() - 1);
  const double drift = Median(shifts);
  // A few shifts may lie close by chance, and even the levels of white noise differ.
  const double spread = std::max(RobustDeviation(shifts) * (1 + 2 / std::sqrt(shifts.size())),
    std::sqrt(Pi / 2 / window) * deviation);

  // Where slugs or showers make a heavy tail, a jump must stand clear of those too.
  constexpr double Clearance = 1.5;
  const double least = deviation < Clearance * UsualChange(readings)
    ? Noticeable * deviation
    : std::clamp(Clearance * SlugSize(readings), Noticeable * deviation, Outlying * deviation);

  Faults jumps;
  double lastScore = 0;
  for (Index i = window, lastPlace = -window; i + window <= readings.Size(); ++i)
  {
    const double change = readings.Change(i), size = std::abs(change);
    if (size <= least)
    {
      continue;
    }
    const double sign = change / size;
    const auto level = [&](double from, double to)
    { return sign * readings.Level(i + std::lround(from * window), i + std::lround(to * window)); };
    const double near = level(0, NearShare) - level(-NearShare, 0);
    const double before = near > AbruptShare * size / 2 ? level(-1, 0) : Missing;
    const double rise = std::isnan(before) ? 0 : level(0, 1) - before;
    if (rise <= size / 2)
    {
      continue;
    }
    // What both sides also do by themselves is a slope, as in a start-up.
    const double slope =
      2 * std::min(level(-0.5, 0) - level(-1, -0.5), level(0.5, 1) - level(0, 0.5));
    const double shift = rise - std::max(sign * drift, slope);
    const double score = (size / (deviation * deviation) + shift / (spread * spread)) /
      std::hypot(1 / deviation, 1 / spread);
    const bool abrupt = near > AbruptShare * shift &&
      std::max(sign * readings.Change(i - 1), sign * readings.Change(i + 1)) <
        std::max(size / 2, Noticeable * deviation);
    const bool lasting =
      std::min(shift, level(0.5, 1) - before) > size / 2 && shift < 2 * size + Noticeable * spread;
    const bool rival = i - lastPlace < window / 2 && jumps.back().Size * sign > 0;
    if (score > ClearJump && abrupt && lasting && !(rival && score < lastScore))
    {
      jumps.resize(jumps.size() - rival);
      jumps.push_back(readings.FaultOver(Fault::Kind::Jump, i, i + 1));
      lastPlace = i;
      lastScore = score;
    }
  }
  return jumps;
}

/// Takes a straight line out of each piece, and lets what is left of each jump fade as the series
/// itself does. That suits both a series that keeps to its level and one that wanders.
void RemoveOffsets(const std::vector<int>& jumps, Eigen::Ref<Signal>& series)
{
  Readings readings(series);
  Signal& values = readings.Values;
  std::vector<Index> starts{ 0 };
  for (const int step : jumps)
  {
    starts.push_back(std::lower_bound(readings.Steps.begin(), readings.Steps.end(), step) -
      readings.Steps.begin());
  }
  starts.push_back(values.size());
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());

  double squaredChanges = 0;
  for (std::size_t p = 0; p + 1 < starts.size(); ++p)
  {
    auto piece = values.segment(starts[p], starts[p + 1] - starts[p]);
    const Signal time =
      Centred(Eigen::VectorXi::Map(&readings.Steps[starts[p]], piece.size()).cast<float>())
        .normalized();
    piece = Centred(piece);
    piece -= piece.dot(time) * time;
    squaredChanges += (piece.tail(piece.size() - 1) - piece.head(piece.size() - 1)).squaredNorm();
  }
  const double memory = std::max(1 - squaredChanges / (2 * values.squaredNorm() + 1e-30), 0.0);
  double left = 0;
  auto start = starts.begin() + 1;
  for (Index i = 0; i < values.size(); ++i)
  {
    left *= memory;
    if (i == *start)
    {
      left = values(i) - memory * values(i - 1);
      ++start;
    }
    series(readings.Steps[i]) = values(i) -= left;
  }
}

} // namespace

Index LevelWindow(Index steps)
{
  return std::min(LongestWindow, steps / FewestWindows);
}

float Resolution(const SignalView& series)
{
  const Index count = series.size() - 1;
  const Eigen::ArrayXf sizes = ZeroFilled(series.tail(count) - series.head(count)).cwiseAbs();
  return (sizes > 0).select(sizes, sizes.maxCoeff()).minCoeff();
}

Faults FindLevelFaults(const SignalView& series)
{
  Faults found;
  Readings readings(series);
  const Index window = LevelWindow(readings.Size());
  double deviation = window < ShortestWindow ? 0 : ChangeDeviation(readings);
  const auto take = [&](const Faults& more)
  {
    if (!more.empty())
    {
      found.insert(found.end(), more.begin(), more.end());
      std::sort(found.begin(), found.end(),
        [](const Fault& a, const Fault& b) { return a.Steps.Begin < b.Steps.Begin; });
      Signal mended = series;
      RemoveLevelFaults(found, mended);
      readings = Readings(mended);
      deviation = LevelWindow(readings.Size()) < ShortestWindow ? 0 : ChangeDeviation(readings);
    }
    return !more.empty();
  };
  // Each kind is sought once the grosser ones are gone, and small jumps once the large ones are.
  take(deviation > 0 ? FindFlatRuns(readings, deviation) : Faults());
  take(deviation > 0 ? FindExcursions(readings, deviation, window) : Faults());
  const auto jumps = [&] {
    return deviation > 0 ? FindJumps(readings, deviation, LevelWindow(readings.Size())) : Faults();
  };
  if (take(jumps()))
  {
    take(jumps());
  }
  return found;
}

void RemoveLevelFaults(const Faults& faults, Eigen::Ref<Signal> series)
{
  std::vector<int> jumps;
  for (const Fault& fault : faults)
  {
    if (fault.What == Fault::Kind::Jump)
    {
      jumps.push_back(fault.Steps.Begin);
    }
    else if (fault.What != Fault::Kind::CoarserStep)
    {
      series.segment(fault.Steps.Begin, fault.Steps.Size()).setConstant(Missing);
    }
  }
  if (!jumps.empty())
  {
    RemoveOffsets(jumps, series);
  }
}

} // namespace multiscale
