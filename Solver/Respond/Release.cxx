// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Release.h"

#include "Solver/Core/Error.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Report/Bands.h"
#include "Solver/Respond/Propagation.h"
#include "Solver/Respond/Replicate.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

namespace multiscale
{
namespace
{

constexpr int BlockSteps = Propagation::BlockSteps;
using Block = Propagation::Block;

// A response has died away when all that is left of it is this share of its height.
constexpr double Negligible = 1e-3;

// Where the automatic horizon gives up on a response that neither fades nor settles.
constexpr Index LongestAutomaticHorizon = 10'000;

Block InputBlock(Index start, double steps)
{
  const auto remaining = static_cast<float>(std::min<double>(steps - start, BlockSteps));
  return (remaining - Block::LinSpaced(0, BlockSteps - 1)).max(0).min(1);
}

class Follower
{
public:
  Follower(const Network& network, const Release& release, Monitor& monitor)
    : Wiring(network, release.Direction)
    , Order(this->Wiring.Reach(this->Wiring.Inlet(release.Node)))
    , Wanted(release)
    , Watch(monitor)
  {
  }

  // The steps that an impulse takes to die away, or to settle at a level.
  Index Duration(bool& diedAway) const
  {
    Propagation run = this->Start(NoReplicate);
    const Index longest = std::min(LongestAutomaticHorizon, this->Wanted.LongestHorizon);
    std::vector<float> levels;
    float height = 0;
    bool settled = false;
    diedAway = false;
    while (!diedAway && !settled && static_cast<Index>(levels.size()) < longest)
    {
      this->Watch.Advance(0);
      run.Advance(InputBlock(static_cast<Index>(levels.size()), 1));
      const Block others = this->Level(run, false);
      const Block level = others + this->Level(run, true);
      // The impulse itself would hide weak responses, so it counts only where there are none.
      height = std::max({ height, others.maxCoeff(), 0.01F * level.maxCoeff() });
      levels.insert(levels.end(), level.begin(), level.end());
      diedAway =
        std::max<double>(level[BlockSteps - 1], run.UnderWay() / BlockSteps) < Negligible * height;
      settled = HasSettled(levels);
    }
    const auto last = std::find_if(
      levels.rbegin(), levels.rend(), [&](float level) { return level >= Negligible * height; });
    return std::min<Index>(levels.rend() - last + 1, longest);
  }

  // One curve per observed node, or none where it stays zero.
  std::vector<Eigen::ArrayXf> Curves(Index horizon, Index replicate, double progress) const
  {
    Propagation run = this->Start(replicate);
    std::vector<Eigen::ArrayXf> curves(this->Wanted.Observed);
    for (Index start = 0; start < horizon; start += BlockSteps)
    {
      if (start % (64 * BlockSteps) == 0)
      {
        this->Watch.Advance(progress);
      }
      run.Advance(InputBlock(start, this->Wanted.Steps));
      const Index steps = std::min<Index>(BlockSteps, horizon - start);
      for (int node = 0; node < this->Wanted.Observed; ++node)
      {
        if (const int outlet = this->Wiring.Outlet(node); run.IsActive(outlet))
        {
          if (curves[node].size() == 0)
          {
            curves[node].setZero(horizon);
          }
          curves[node].segment(start, steps) = run.Values(outlet).head(steps);
        }
      }
    }
    return curves;
  }

private:
  Propagation Start(Index replicate) const
  {
    return { this->Wiring, this->Order, this->Wiring.Inlet(this->Wanted.Node), replicate };
  }

  // The sum of magnitudes at the released node alone, or at all others.
  Block Level(const Propagation& run, bool atSource) const
  {
    Block level = Block::Zero();
    const int begin = atSource ? this->Wanted.Node : 0;
    for (int node = begin; node < (atSource ? begin + 1 : this->Wanted.Observed); ++node)
    {
      const int outlet = this->Wiring.Outlet(node);
      if (run.IsActive(outlet) && (atSource || node != this->Wanted.Node))
      {
        level += run.Values(outlet).abs();
      }
    }
    return level;
  }

  // A model of a record that wanders keeps an impulse for ever.
  static bool HasSettled(const std::vector<float>& levels)
  {
    constexpr std::size_t shortest = 256;
    if (levels.size() < shortest)
    {
      return false;
    }
    const auto [low, high] = std::minmax_element(levels.begin() + levels.size() / 2, levels.end());
    return *high - *low < Negligible * *high;
  }

  Circuit Wiring;
  std::vector<int> Order;
  const Release& Wanted;
  Monitor& Watch;
};

} // namespace

Response Follow(const Network& network, const Release& release, Monitor& monitor)
{
  monitor.Stage("Following the release", 0);
  const Follower follower(network, release, monitor);
  Response response;
  Index horizon = release.Horizon;
  if (horizon == 0)
  {
    const double extra = std::isinf(release.Steps) ? 0 : std::ceil(release.Steps) - 1;
    const double needed = static_cast<double>(follower.Duration(response.DiedAway)) + extra;
    response.DiedAway = response.DiedAway && needed <= release.LongestHorizon;
    horizon = static_cast<Index>(std::min<double>(needed, release.LongestHorizon));
  }

  const std::vector<Eigen::ArrayXf> curves = follower.Curves(horizon, NoReplicate, 0);
  response.Curves.setZero(horizon, release.Observed);
  for (Index node = 0; node < release.Observed; ++node)
  {
    if (curves[node].size() == 0)
    {
      continue;
    }
    if (curves[node].abs().maxCoeff() >= Propagation::Ceiling)
    {
      throw Error("The response grows without bound, so the model is unstable. Fit it again with ",
        "fewer lags or a longer record.");
    }
    response.Curves.col(node) = curves[node].cast<double>();
  }
  return response;
}

void FollowReplicates(const Network& network, const Release& release, double level,
  Response& response, Monitor& monitor)
{
  monitor.Stage("Following the replicates", 1);
  const Follower follower(network, release, monitor);
  const Index replicates = CountReplicates(network);
  const Index horizon = response.Curves.rows();
  const Index nodes = response.Curves.cols();
  std::vector<Band> bands(nodes, Band(horizon, replicates, level));
  const auto reached = static_cast<double>((response.Curves.array() != 0).colwise().any().count());
  RequireMemory(reached * bands.front().Bytes(), Text("A Horizon of ", horizon, " with bands"));
  std::vector<std::mutex> locks(nodes);
  std::atomic<int> done{ 0 };
  ParallelFor(replicates,
    [&](Index replicate)
    {
      const auto curves = follower.Curves(horizon, replicate, double(done++) / replicates);
      for (Index node = 0; node < nodes; ++node)
      {
        if (curves[node].size() > 0)
        {
          const std::lock_guard<std::mutex> lock(locks[node]);
          bands[node].Add(curves[node]);
        }
      }
    });
  response.Lower.resize(horizon, nodes);
  response.Upper.resize(horizon, nodes);
  ParallelFor(nodes,
    [&](Index node) { bands[node].Finish(response.Lower.col(node), response.Upper.col(node)); });
}

} // namespace multiscale
