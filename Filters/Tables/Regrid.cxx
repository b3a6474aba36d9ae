// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Regrid.h"

#include "Filters/Tables/TimeUnits.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{
namespace
{

/// How one site's samples lie on a grid.
struct Sampling
{
  Index Count = 0;
  Index Repeated = 0;    ///< Rows with the stamp of another.
  Index Conflicting = 0; ///< Those of them with another value.
  Index Crowded = 0;     ///< Samples in the cell of another.
  Index Shifted = 0;     ///< Samples off the grid.
  double Step = 0;
  double ShortGap = 0;
  double First = Missing;
  double Last = Missing;
};

class Regridder
{
public:
  Regridder(std::vector<SeriesBlock> blocks, const Catalogue& catalogue, const TimeBase& base,
    ReadReport& report)
    : Blocks(std::move(blocks))
    , Base(base)
    , Scale(base.Is == TimeBase::Numbers ? TimeScale::Decimal : TimeScale::Seconds)
    , Report(report)
    , Sources(catalogue.Names.size())
    , Sites(catalogue.SiteCount)
    , InOrder(this->Blocks.size() == 1 && this->Blocks[0].Names == catalogue.Names)
  {
    std::vector<std::string> unlisted;
    const std::vector<double>* previous = nullptr;
    for (const SeriesBlock& block : this->Blocks)
    {
      bool listed = false;
      for (Index column = 0; column < block.Values.cols(); ++column)
      {
        const int series = catalogue.Index.Find(block.Names[column]);
        series < 0 ? unlisted.push_back(block.Names[column])
                   : this->Sources[series].push_back({ &block, column });
        listed = listed || series >= 0;
      }
      if (listed && (!previous || block.Times != *previous))
      {
        std::copy_if(
          block.Times.begin(), block.Times.end(), std::back_inserter(this->Stamps), IsTime);
        previous = &block.Times;
      }
    }
    if (this->Stamps.empty())
    {
      throw Error("No series belongs to a site with a position. The series are ", ListOf(unlisted),
        ", and the sites ", ListOf(catalogue.Names), ". Make the names agree, or set SitesFile.");
    }
    if (!unlisted.empty())
    {
      report.Add(ReadReport::Warning, "Series left out, with no position", ListOf(unlisted));
    }
    if (!std::is_sorted(this->Stamps.begin(), this->Stamps.end()))
    {
      std::sort(this->Stamps.begin(), this->Stamps.end());
    }
    this->Stamps.erase(std::unique(this->Stamps.begin(), this->Stamps.end()), this->Stamps.end());
  }

  GriddedSeries Run(double chosenStep)
  {
    const double usual = this->ChooseStep();
    this->RemoveStrays(usual);
    GriddedSeries result;
    const bool inSeconds = this->Scale == TimeScale::Seconds;
    result.Unit = inSeconds ? SuitableUnit(usual) : this->Base.Unit;
    result.UnitLength = inSeconds ? SecondsPer(result.Unit) : 1;
    const double step =
      chosenStep > 0 ? chosenStep * result.UnitLength : this->Coarsen(this->Refine(usual));
    result.Grid = CoveringGrid(this->Stamps, step, this->Sources.size());
    this->Report.Add(ReadReport::Note, "Stamps",
      Text(this->Stamps.size(), ", from ", this->Base.Format(this->Stamps.front()), " to ",
        this->Base.Format(this->Stamps.back())));
    if (chosenStep == 0 && !this->LieOn(result.Grid))
    {
      result.AsSampled = this->CollectSites();
    }
    result.Values = this->InOrder && result.Grid.Holds(this->Blocks[0].Times)
      ? this->Spread(result.Grid)
      : this->Merge(result.Grid, chosenStep > 0);
    return result;
  }

private:
  static bool IsTime(double time) { return std::abs(time) < 1e100; }

  /// A series' values in the order of time. Those with one stamp give their mean.
  Samples Collect(Index series, Sampling& sampling) const
  {
    std::vector<std::pair<double, double>> rows;
    for (const auto& [block, column] : this->Sources[series])
    {
      for (Index row = 0; row < block->Values.rows(); ++row)
      {
        const double time = block->Times[row];
        if (!std::isnan(block->Values(row, column)) && time >= this->Stamps.front() &&
          time <= this->Stamps.back())
        {
          rows.emplace_back(time, block->Values(row, column));
        }
      }
    }
    if (!std::is_sorted(rows.begin(), rows.end()))
    {
      std::sort(rows.begin(), rows.end());
    }
    Samples samples;
    samples.Times.reserve(rows.size());
    samples.Values.reserve(rows.size());
    for (std::size_t first = 0, last = 0; first < rows.size(); first = last)
    {
      double excess = 0;
      for (++last; last < rows.size() && rows[last].first == rows[first].first; ++last)
      {
        excess += rows[last].second - rows[first].second;
        sampling.Conflicting += rows[last].second != rows[last - 1].second;
      }
      samples.Times.push_back(rows[first].first);
      samples.Values.push_back(rows[first].second + excess / (last - first));
    }
    sampling.Count = samples.Times.size();
    sampling.Repeated = rows.size() - samples.Times.size();
    if (!rows.empty())
    {
      sampling.First = rows.front().first;
      sampling.Last = rows.back().first;
    }
    return samples;
  }

  /// Whether each stamp is a time of the grid, but for rounding in the last digits.
  bool LieOn(const TimeGrid& grid) const
  {
    const double largest = std::max(-this->Stamps.front(), this->Stamps.back());
    const double slack = 1e-6 + 1e-15 * largest / grid.Step;
    return std::all_of(this->Stamps.begin(), this->Stamps.end(),
      [&](double time) { return std::abs(grid.Offset(time)) <= slack; });
  }

  std::vector<Samples> CollectSites() const
  {
    double count = 0;
    for (const SeriesBlock& block : this->Blocks)
    {
      count += block.Values.size();
    }
    RequireMemory(2 * sizeof(double) * count, "Keeping the samples at their own times");
    std::vector<Samples> sites(this->Sites);
    ParallelFor(this->Sites,
      [&](Index site)
      {
        Sampling unused;
        sites[site] = this->Collect(site, unused);
      });
    return sites;
  }

  Index Total(Index Sampling::*field) const
  {
    return std::accumulate(this->Samplings.begin(), this->Samplings.end(), Index{ 0 },
      [&](Index sum, const Sampling& site) { return sum + site.*field; });
  }

  /// That of the sites which are sampled most often. Their clocks need not agree.
  double ChooseStep()
  {
    const double common = UsualStep(this->Stamps, this->Scale);
    const RowMatrix& first = this->Blocks[0].Values;
    if (this->Blocks.size() == 1 && common > 0 &&
      2 * first.array().isNaN().count() < first.size() &&
      TimeGrid{ this->Stamps[0], common, MaximumSteps }.Holds(this->Blocks[0].Times) &&
      !this->AreIrregularDays(common))
    {
      return common;
    }
    this->Samplings.resize(this->Sites);
    ParallelFor(this->Sites,
      [&](Index site)
      {
        Sampling& sampling = this->Samplings[site];
        const Samples samples = this->Collect(site, sampling);
        sampling.Step = UsualStep(samples.Times, this->Scale);
        std::vector<double> gaps;
        for (std::size_t i = 1; i < samples.Times.size(); ++i)
        {
          gaps.push_back(samples.Times[i] - samples.Times[i - 1]);
        }
        sampling.ShortGap = Quantile(gaps, 0.02);
      });
    const double step = this->Finest(&Sampling::Step);
    return step > 0                       ? step
      : common > 0                        ? common
      : this->Scale == TimeScale::Seconds ? SecondsPerDay
                                          : 1;
  }

  /// A round number amid the smallest values, among the sites that have enough samples to tell.
  double Finest(double Sampling::*field) const
  {
    Index most = 0;
    for (const Sampling& site : this->Samplings)
    {
      most = std::max(most, site.Count);
    }
    std::vector<double> values;
    for (const Sampling& site : this->Samplings)
    {
      if (site.*field > 0 && 4 * site.Count >= most)
      {
        values.push_back(site.*field);
      }
    }
    const double limit = 1.4 * Quantile(values, 0);
    values.erase(std::remove_if(values.begin(), values.end(), [&](double v) { return v > limit; }),
      values.end());
    const double spread = Quantile(values, 1) - Quantile(values, 0);
    return values.empty()
      ? 0
      : RoundStep(Median(values), std::min(spread, 0.02 * Median(values)), this->Scale);
  }

  /// Visits on whole days that follow no rhythm, which a daily grid shows as they were.
  bool AreIrregularDays(double step) const
  {
    const TimeGrid grid{ this->Stamps[0], step };
    const auto isDay = [](double time) { return std::fmod(time, SecondsPerDay) == 0; };
    const auto isShifted = [&](double time) { return std::abs(grid.Offset(time)) > 0.1; };
    return this->Base.HasDates() && step > SecondsPerDay &&
      std::all_of(this->Stamps.begin(), this->Stamps.end(), isDay) &&
      10.0 * std::count_if(this->Stamps.begin(), this->Stamps.end(), isShifted) >
      this->Stamps.size();
  }

  /// Sampling by hand can be so uneven that its usual step would average much of it away.
  double Refine(double step)
  {
    if (this->AreIrregularDays(step))
    {
      return SecondsPerDay;
    }
    const double shortGap = this->Finest(&Sampling::ShortGap);
    if (shortGap == 0 || shortGap > step / 2)
    {
      return step;
    }
    const TimeGrid grid{ this->Stamps[0], step };
    ParallelFor(this->Sites,
      [&](Index site) {
        this->Measure(this->Collect(site, this->Samplings[site] = {}), grid, this->Samplings[site]);
      });
    constexpr double mostDivisions = 200;
    const bool crowded = 10 * this->Total(&Sampling::Crowded) > this->Total(&Sampling::Count);
    return crowded ? std::max(shortGap, step / mostDivisions) : step;
  }

  /// Sites that were sampled one after the other, as a cloud passed, can leave a grid as fine as
  /// the fastest needs nearly empty. A site whose own stamps do that has a mistyped one instead.
  double Coarsen(double step)
  {
    constexpr double mostStepsPerStamp = 500;
    const double span = this->Stamps.back() - this->Stamps.front();
    const double factor = std::ceil(span / step / (mostStepsPerStamp * this->Stamps.size()));
    const auto bridges = [&](const Sampling& site) { return site.Last - site.First > span / 2; };
    if (factor <= 1 || this->Samplings.empty() ||
      std::any_of(this->Samplings.begin(), this->Samplings.end(), bridges))
    {
      return step;
    }
    this->Report.Add(ReadReport::Warning, "Sites sampled at times far apart",
      Text("the grid's step is ", factor, " times that of the fastest. Check their clocks."));
    return factor * step;
  }

  static void Measure(const Samples& samples, const TimeGrid& grid, Sampling& sampling)
  {
    double previous = Missing;
    for (const double time : samples.Times)
    {
      sampling.Crowded += grid.Cell(time) == previous;
      sampling.Shifted += std::abs(grid.Offset(time)) > TimeGrid::Tolerance;
      previous = grid.Cell(time);
    }
  }

  void RemoveStrays(double step)
  {
    // A late visit is data, and stays while its grid is cheap and its date credible.
    constexpr double cheapSteps = 50'000;
    const double credible = this->Base.HasDates() ? 50 * SecondsPer("years") : cheapSteps * step;
    const auto strays = RemoveStrayTimes(this->Stamps, std::min(cheapSteps * step, credible));
    // So is the whole series of a site that had its turn long before or after the others.
    constexpr Index fewestInSeries = 3;
    std::vector<Sampling> apart;
    std::copy_if(this->Samplings.begin(), this->Samplings.end(), std::back_inserter(apart),
      [&](const Sampling& site)
      {
        return site.Count >= fewestInSeries &&
          (site.First > this->Stamps.back() || site.Last < this->Stamps.front());
      });
    std::vector<std::string> texts;
    for (const double time : strays)
    {
      const auto covers = [&](const Sampling& site)
      { return time >= site.First && time <= site.Last; };
      std::any_of(apart.begin(), apart.end(), covers) ? this->Stamps.push_back(time)
                                                      : texts.push_back(this->Base.Format(time));
    }
    if (!apart.empty())
    {
      std::sort(this->Stamps.begin(), this->Stamps.end());
    }
    if (!texts.empty())
    {
      this->Report.Add(ReadReport::Warning, "Times left out, far from all others", ListOf(texts));
    }
  }

  /// Moves the rows of the only block apart, in place, to open the gaps.
  RowMatrix Spread(const TimeGrid& grid)
  {
    SeriesBlock& block = this->Blocks[0];
    Index row = block.Values.rows() - 1;
    block.Values.conservativeResize(grid.Count, Eigen::NoChange);
    for (Index cell = grid.Count - 1; cell > row; --cell)
    {
      if (row >= 0 && grid.Cell(block.Times[row]) == cell)
      {
        block.Values.row(cell) = block.Values.row(row--);
      }
      else
      {
        block.Values.row(cell).setConstant(Missing);
      }
    }
    return std::move(block.Values);
  }

  RowMatrix Merge(const TimeGrid& grid, bool averagingIsMeant)
  {
    constexpr Index perTask = 8; // Threads then write to different cache lines.
    const Index count = this->Sources.size();
    RowMatrix values(grid.Count, count);
    this->Samplings.assign(count, {});
    ParallelFor((count + perTask - 1) / perTask,
      [&](Index task)
      {
        for (Index series = task * perTask; series < std::min(count, (task + 1) * perTask);
             ++series)
        {
          const Samples samples = this->Collect(series, this->Samplings[series]);
          this->Measure(samples, grid, this->Samplings[series]);
          values.col(series) = Resample(samples, grid);
        }
      });
    this->Samplings.resize(this->Sites);
    if (this->Total(&Sampling::Conflicting) > 2.5 * this->Total(&Sampling::Count) &&
      !averagingIsMeant)
    {
      throw Error("Most rows have the site and time of others, but not their value. Check "
                  "TimeColumn and Quantity, or set TimeStep to take their means.");
    }
    const auto note =
      [&](ReadReport::Weight weight, const char* topic, const char* rule, Index number)
    {
      if (number > 0)
      {
        this->Report.Add(weight, topic, rule, number);
      }
    };
    note(this->Total(&Sampling::Conflicting) > 0 ? ReadReport::Warning : ReadReport::Note,
      "Repeated stamps", "each gives the mean of its values", this->Total(&Sampling::Repeated));
    note(ReadReport::Note, "Samples that share a step", "it has their mean",
      this->Total(&Sampling::Crowded));
    note(ReadReport::Note, "Samples between steps", "interpolated where a neighbour is near",
      this->Total(&Sampling::Shifted));
    return values;
  }

  std::vector<SeriesBlock> Blocks;
  const TimeBase& Base;
  TimeScale Scale;
  ReadReport& Report;
  std::vector<std::vector<std::pair<const SeriesBlock*, Index>>> Sources; ///< Per series.
  Index Sites;
  bool InOrder;               ///< Whether there is one block, with the catalogue's columns.
  std::vector<double> Stamps; ///< All that differ, in order.
  std::vector<Sampling> Samplings;
};

} // namespace

GriddedSeries Regrid(std::vector<SeriesBlock> blocks, const Catalogue& catalogue,
  const TimeBase& base, double step, ReadReport& report)
{
  return Regridder(std::move(blocks), catalogue, base, report).Run(step);
}

} // namespace multiscale
