// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/SearchRounds.h"

#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Drivers/SlowDrivers.h"
#include "Solver/Transport/Search/TargetNoise.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{

SearchRounds::SearchRounds(const TargetSearch& steps, SiteStatistics& statistics, Monitor& monitor)
  : Spans(statistics.Sites.Steps() / SlowDrivers::Span, statistics.Sites.Own.cols())
  , Steps(steps)
  , Statistics(statistics)
  , Progress(monitor)
  , Held(statistics.Sites.Held)
  , Suspects(statistics.Sites.Own.cols())
{
}

void SearchRounds::Start(std::size_t nearest)
{
  std::vector<TargetFit>& fits = this->Steps.Fits;
  std::vector<std::vector<int>> needs(this->Spans.cols());
  for (std::size_t column = 0; column < needs.size(); ++column)
  {
    const int target = this->Held.First() + column;
    const SourcePool& pool = this->Steps.Pools[target];
    fits[target].Candidates.clear();
    for (std::size_t place = 0; place < pool.Sites.size(); ++place)
    {
      if (place < nearest || PlaceOf(pool.Sites[place], pool.Required) >= 0)
      {
        fits[target].Candidates.push_back(pool.Sites[place]);
      }
    }
    needs[column] = Neighbourhood(target, fits[target]);
  }
  this->Pass(needs, this->Steps.Drivers,
    [&](int first, int count)
    {
      ParallelFor(count,
        [&](Index t)
        {
          TargetFit& fit = fits[first + t];
          fit.Noise = fit.Drivers.Sources.empty()
            ? FitNoise(this->Statistics.Covariances(), first + t, {}, this->Statistics.Steps())
            : FitOwnNoise(this->Statistics, fit.Drivers,
                NoiseOf(this->Statistics.Sites, first + t, fit.Links) -
                  Driven(this->Statistics, fit.Drivers));
        });
      this->Search(first, std::vector<Examination>(count));
    });
}

void SearchRounds::Refine(double least, const Regions& regions)
{
  std::vector<std::vector<int>> needs(this->Spans.cols());
  ParallelFor(needs.size(),
    [&](Index column)
    {
      const int target = this->Held.First() + column;
      needs[column] = Joined(this->Steps.Screened(target, least), { target });
    });
  this->Pass(needs, Joined(this->Steps.Drivers, regions.All),
    [&](int first, int count)
    {
      std::vector<Examination> examinations(count);
      ParallelForRuns(count, BlockSpectra::Batch,
        [&](Index t, Index size)
        {
          this->Progress.Advance(0);
          for (Examination& examination : this->Steps.Examine(first + t, size, least, regions))
          {
            const Index column = first + t - this->Held.First();
            this->Spans.col(column) = std::exchange(examination.Spans, {});
            this->Suspects[column] = std::move(examination.Suspects);
            examinations[t++] = std::move(examination);
          }
        });
      this->Search(first, examinations);
    });
}

std::vector<std::vector<int>> SearchRounds::FarSources()
{
  std::vector<std::vector<int>> sources = std::move(this->Suspects);
  this->Suspects.assign(sources.size(), {});
  // Targets with the same suspects go into the same tile.
  std::vector<int> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(
    order.begin(), order.end(), [&](int a, int b) { return sources[a] < sources[b]; });
  const int offset = this->Held.First();
  // Suspects may lie anywhere, so as many spectra serve far fewer targets.
  this->ForEachTile(this->Statistics.TileSize() / 8,
    [&](int first, int count)
    {
      const auto columns = order.begin() + first;
      std::vector<std::vector<int>> suspects(count), linked(count);
      for (int t = 0; t < count; ++t)
      {
        suspects[t] = sources[columns[t]];
        linked[t] = Sources(this->Steps.Fits, offset + columns[t], suspects[t].empty() ? 0 : 1);
      }
      this->Statistics.Sites.Borrow(Distinct(Joined(suspects, linked)));
      this->Statistics.Hold(Distinct(suspects), this->Progress);
      ParallelFor(count,
        [&](Index t)
        {
          if (!suspects[t].empty())
          {
            sources[columns[t]] = this->Steps.FarSources(offset + columns[t], suspects[t]);
          }
        });
    });
  return Join(this->Held, std::move(sources));
}

void SearchRounds::ForEachTile(Index size, const std::function<void(int, int)>& work) const
{
  const Index own = this->Spans.cols();
  const Index tiles = (this->Held.LargestCount(own) + size - 1) / size;
  for (Index tile = 0; tile < tiles; ++tile)
  {
    const Index begin = tile * own / tiles, end = (tile + 1) * own / tiles;
    work(begin, end - begin);
  }
}

void SearchRounds::Search(int first, const std::vector<Examination>& examinations)
{
  std::vector<std::vector<int>> groups(examinations.size());
  for (std::size_t t = 0; t < examinations.size(); ++t)
  {
    groups[t] = Neighbourhood(first + t, this->Steps.Fits[first + t], this->Steps.Drivers);
  }
  this->Statistics.Require(groups, this->Progress);
  ParallelFor(examinations.size(),
    [&](Index t)
    {
      this->Progress.Advance(
        std::min(++this->Searched / ((UsualRounds + 1.0) * this->Spans.cols()), 1.0));
      this->Steps.Search(first + t, examinations[t]);
    });
}

void SearchRounds::Pass(const std::vector<std::vector<int>>& needs, const std::vector<int>& derived,
  const std::function<void(int, int)>& work)
{
  this->Statistics.Sites.Borrow(Distinct(needs));
  this->ForEachTile(this->Statistics.TileSize(),
    [&](int first, int count)
    {
      const auto tile = needs.begin() + first;
      this->Statistics.Hold(Joined(Distinct({ tile, tile + count }), derived), this->Progress);
      work(this->Held.First() + first, count);
    });

  ShareFits(this->Held, this->Spans.cols(), this->Steps.Fits);
}

} // namespace multiscale
