// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Release.h"

#include "Solver/Core/Error.h"
#include "Solver/Parallel/Parallel.h"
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

// A response has died away when every curve stays below this share of the highest peak.
constexpr float Negligible = 0.003F;

// Where the automatic horizon gives up on a response that neither fades nor settles.
constexpr Index LongestAutomaticHorizon = 10'000;

// The input in the block that begins at step `first`, where each step stands for the time up to the
// next.
Block WholeSteps(double steps, Index first)
{
  const auto left = static_cast<float>(std::min<double>(steps - first, BlockSteps));
  return (left - Block::LinSpaced(0, BlockSteps - 1)).max(0).min(1);
}

// The same where each moment is shared between the two steps around it. This keeps the middle of
// the release in its place, which whole steps would put half a step early.
Block SharedSteps(double steps, Index first)
{
  const auto triangleUpTo = [](double end)
  {
    const double tail = std::pow(1 - std::min(std::abs(end), 1.0), 2) / 2;
    return end < 0 ? tail : 1 - tail;
  };
  return Block::NullaryExpr(
    [&](Index lag)
    {
      const auto step = static_cast<double>(first + lag);
      return static_cast<float>(
        (triangleUpTo(steps - step) - triangleUpTo(-step)) / std::min(steps, 1.0));
    });
}

// What all runs of one release share.
struct Course
{
  Course(const Network& network, const Release& release)
    : Wanted(release)
    , Wiring(network, release.Direction, release.Held, release.KeptPerStep)
    , Order(this->Wiring.Reach(this->Wiring.Inlet(release.Node)))
  {
  }

  const Release& Wanted;
  Circuit Wiring;
  std::vector<int> Order;
};

// The curves of the fitted model or of one replicate, as far as they have been followed.
class Run
{
public:
  Run(const Course& course, Index replicate, double releaseSteps)
    : Shared(course)
    , Flow(course.Wiring, course.Order, course.Wiring.Inlet(course.Wanted.Node), replicate)
    , ReleaseSteps(releaseSteps)
    , Curves(course.Wanted.Observed)
  {
  }

  void ExtendTo(Index horizon, Monitor& monitor, double progress = 0)
  {
    while (this->Steps < horizon)
    {
      if (this->Steps % (64 * BlockSteps) == 0)
      {
        monitor.Advance(progress);
      }
      this->AddBlock(horizon);
    }
  }

  // Extends an impulse until it has died away or has settled at a level, and gives its length.
  Index ExtendToEnd(Monitor& monitor, bool& diedAway)
  {
    const Index longest = std::min(LongestAutomaticHorizon, this->Shared.Wanted.LongestHorizon);
    std::vector<float> levels;
    float height = 0;
    diedAway = false;
    while (!diedAway && !HasSettled(levels) && this->Steps < longest)
    {
      this->ExtendTo(this->Steps + 1, monitor);
      const Block others = this->LevelAwayFromSource();
      const Block level = others.max(this->Latest(this->Shared.Wanted.Node).abs());
      // The impulse itself would hide weak responses, so it counts only where there are none.
      height = std::max({ height, others.maxCoeff(), 0.01F * level.maxCoeff() });
      levels.insert(levels.end(), level.begin(), level.end());
      diedAway =
        level.maxCoeff() < Negligible * height && this->Flow.UnderWay() < Negligible * height;
    }
    const auto last = std::find_if(
      levels.rbegin(), levels.rend(), [&](float level) { return level >= Negligible * height; });
    return std::min<Index>(levels.rend() - last + 1, longest);
  }

  bool Reaches(Index node) const { return !this->Curves[node].empty(); }

  Eigen::Map<const Eigen::ArrayXf> Curve(Index node, Index horizon)
  {
    this->Curves[node].resize(horizon);
    return { this->Curves[node].data(), horizon };
  }

private:
  void AddBlock(Index expectedSteps)
  {
    const Release& release = this->Shared.Wanted;
    const Block whole = WholeSteps(std::max(this->ReleaseSteps, 1.0), this->Steps);
    const Block input = release.Held ? SharedSteps(this->ReleaseSteps, this->Steps) : whole;
    this->Flow.Advance(input);
    for (int node = 0; node < release.Observed; ++node)
    {
      if (this->Flow.IsActive(this->Shared.Wiring.Outlet(node)))
      {
        std::vector<float>& curve = this->Curves[node];
        if (curve.empty())
        {
          curve.reserve(expectedSteps + BlockSteps);
        }
        curve.resize(this->Steps + BlockSteps);
        Block::Map(&curve[this->Steps]) = this->Latest(node);
        if (node == release.Node && release.Held)
        {
          // The source shows the level that was asked for from step 0 on, with the same area.
          Block::Map(&curve[this->Steps]) += whole - input;
        }
      }
    }
    this->Steps += BlockSteps;
  }

  const Block& Latest(int node) const
  {
    return this->Flow.Values(this->Shared.Wiring.Outlet(node));
  }

  Block LevelAwayFromSource() const
  {
    Block level = Block::Zero();
    for (int node = 0; node < this->Shared.Wanted.Observed; ++node)
    {
      if (node != this->Shared.Wanted.Node)
      {
        level = level.max(this->Latest(node).abs());
      }
    }
    return level;
  }

  // A model of a record that wanders keeps an impulse for ever.
  static bool HasSettled(const std::vector<float>& levels)
  {
    constexpr std::size_t interval = 256;
    if (levels.empty() || levels.size() % interval != 0)
    {
      return false;
    }
    const auto [low, high] = std::minmax_element(levels.begin() + levels.size() / 2, levels.end());
    return *high - *low < Negligible * *high;
  }

  const Course& Shared;
  Propagation Flow;
  double ReleaseSteps;
  Index Steps = 0;

  // Each ends with its last block that is not zero.
  std::vector<std::vector<float>> Curves;
};

} // namespace

Response Follow(const Network& network, const Release& release, Monitor& monitor)
{
  monitor.Stage("Following the release", 0);
  const Course course(network, release);
  Response response;
  Index horizon = release.Horizon;
  std::optional<Run> run;
  if (horizon == 0)
  {
    const Index impulse =
      run.emplace(course, NoReplicate, 1).ExtendToEnd(monitor, response.DiedAway);
    const double needed = impulse + (std::isinf(release.Steps) ? 0 : std::ceil(release.Steps) - 1);
    response.DiedAway = response.DiedAway && needed <= release.LongestHorizon;
    horizon = static_cast<Index>(std::min<double>(needed, release.LongestHorizon));
  }
  if (!run || release.Steps != 1)
  {
    run.emplace(course, NoReplicate, release.Steps);
  }
  run->ExtendTo(horizon, monitor);

  response.Curves.resize(horizon, release.Observed);
  for (Index node = 0; node < release.Observed; ++node)
  {
    const auto curve = run->Curve(node, horizon);
    if (curve.abs().maxCoeff() >= Propagation::Ceiling)
    {
      throw Error("The response grows without bound, so the model is unstable. Fit it again with ",
        "fewer lags or a longer record.");
    }
    response.Curves.col(node) = curve.cast<double>();
  }
  return response;
}

void FollowReplicates(const Network& network, const Release& release, double level,
  Response& response, Monitor& monitor)
{
  monitor.Stage("Following the replicates", 1);
  const Course course(network, release);
  const Index replicates = CountReplicates(network);
  const Index horizon = response.Curves.rows();
  const Index nodes = response.Curves.cols();
  std::vector<Band> bands(nodes, Band(horizon, replicates, level));
  const auto reached = static_cast<double>((response.Curves.array() != 0).colwise().any().count());
  RequireMemory(reached * bands.front().Bytes(), Text("A Horizon of ", horizon, " with bands"));

  std::vector<std::mutex> locks(nodes);
  std::atomic<int> begun{ 0 };
  ParallelFor(replicates,
    [&](Index replicate)
    {
      Run run(course, replicate, release.Steps);
      run.ExtendTo(horizon, monitor, static_cast<double>(begun++) / replicates);
      for (Index node = 0; node < nodes; ++node)
      {
        if (run.Reaches(node))
        {
          const std::lock_guard<std::mutex> lock(locks[node]);
          bands[node].Add(run.Curve(node, horizon));
        }
      }
    });
  response.Lower.resize(horizon, nodes);
  response.Upper.resize(horizon, nodes);
  ParallelFor(nodes,
    [&](Index node) { bands[node].Finish(response.Lower.col(node), response.Upper.col(node)); });
}

} // namespace multiscale
