// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/LocalKernels.h"

#include "Solver/Core/Quiet.h"
#include "Solver/Evaluate/Recursion.h"
#include "Solver/Geometry/Neighbours.h"
#include "Solver/Hierarchy/SiteStep.h"
#include "Solver/Paper/Edges.h"
#include "Solver/Paper/Evidence.h"
#include "Solver/Paper/Ladder.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace multiscale
{
namespace
{

/// One penalty serves all sites, so this many of them are enough to choose it.
constexpr Index ValidatedSites = 64;

/// Forecast errors settle long before the kernels do.
constexpr Effort AlongThePath{ 0.03, 3, 30 };

/// A missing value that equals its own forecast leaves no residual, and so has no weight.
constexpr int RefillRounds = 4;

std::vector<int> EvenlySpaced(Index count, Index total)
{
  std::vector<int> chosen(count);
  for (Index at = 0; at < count; ++at)
  {
    chosen[at] = (2 * at + 1) * total / (2 * count);
  }
  return chosen;
}

Network NetworkOf(const std::vector<SiteKernels>& fits)
{
  Network network;
  network.Nodes.resize(fits.size());
  for (std::size_t site = 0; site < fits.size(); ++site)
  {
    for (Index s = 0; s < fits[site].Kernels.cols(); ++s)
    {
      SetKernel(network, fits[site].Sources[s], site, fits[site].Kernels.col(s));
    }
  }
  return network;
}

} // namespace

std::vector<SourcePool> CandidateSources(const Points& positions,
  const std::vector<int>& components, int nearest, int bordering, const Knowledge& knowledge)
{
  const Index sites = positions.cols();
  const std::vector<int> all = EvenlySpaced(sites, sites);
  const auto neighbours = NearestNeighbours(positions, nearest);
  const auto border =
    NearestNeighbours(positions, nearest > 0 ? std::min(nearest, bordering) : bordering);
  std::vector<SourcePool> pools = knowledge.Pools(border);
  for (int site = 0; site < sites; ++site)
  {
    std::vector<int>& sources = pools[site].Sites;
    sources.push_back(site);
    for (const int other : nearest > 0 ? neighbours[site] : all)
    {
      if ((components.empty() || components[other] == components[site]) &&
        knowledge.Allows(other, site))
      {
        sources.push_back(other);
      }
    }
    std::sort(sources.begin(), sources.end());
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    pools[site].Ranks.clear();
  }
  return pools;
}

LocalKernels::LocalKernels(
  const Series& values, std::vector<SourcePool> candidates, int lags, Series drive)
  : Values(values)
  , Drive(std::move(drive))
  , Candidates(std::move(candidates))
  , Lags(lags)
  , Rows(values, lags)
  , Columns(values.rows(), values.cols() + this->Drive.cols())
{
}

void LocalKernels::FillPlainly()
{
  ParallelFor(this->ColumnsArePlain ? 0 : this->Values.cols(),
    [&](Index site)
    {
      this->Columns.col(site) = this->Values.col(site);
      ForecastGaps(this->Columns.col(site));
      if (this->Drive.size() > 0)
      {
        this->Columns.col(this->Response(site)) = this->Columns.col(site) - this->Drive.col(site);
      }
    });
  this->ColumnsArePlain = true;
}

double LocalKernels::ChoosePenalty(int folds, Monitor& monitor, Summary& summary)
{
  this->FillPlainly();
  const Index sites = this->Values.cols(), steps = this->Values.rows();
  const std::vector<int> targets = EvenlySpaced(std::min(sites, ValidatedSites), sites);
  const Index count = targets.size();
  const std::vector<NodePair> pairs = this->PairsFor(targets, folds + 3);
  Monitor quiet = Quiet(monitor);
  const LagStatistics whole(this->Columns, pairs, this->Lags, this->Rows.Latent, &quiet);
  std::vector<GroupLasso> training;
  for (int fold = 0; fold < folds; ++fold)
  {
    const Stretch block = FoldRows(steps, fold, folds);
    training.emplace_back(whole.Outside({ block.Begin, block.End + this->Lags }), sites);
    monitor.Advance(0);
  }

  std::vector<SiteKernels> fits(folds * count);
  const auto foldErrors = [&](double penalty)
  {
    fits = Distribute(fits.size(),
      [&](Index task)
      {
        return this->Solve(training[task / count], targets[task % count], penalty, AlongThePath,
          fits[task], monitor);
      });
    Matrix squares(count, folds), rows(count, folds);
    ParallelFor(fits.size(),
      [&](Index task)
      {
        const int site = targets[task % count];
        const Stretch block = FoldRows(steps, task / count, folds);
        const Stretches test =
          Within(this->Rows.Usable[site], { block.Begin + this->Lags, block.End });
        squares(task) = this->SumOfSquares(site, fits[task], test);
        rows(task) = CountRows(test);
      });
    return Vector(squares.colwise().sum().cwiseQuotient(rows.colwise().sum()).cwiseSqrt());
  };

  // The penalty at which a source of white noise is just kept out.
  const double variance = OwnPastVariances(this->Values(Eigen::all, targets), this->Lags).mean();
  const double chance = std::sqrt(variance * this->Lags / this->Rows.Samples);
  // x has seen the held-out blocks, which favours kernels that only make up for its errors.
  const double lowest = this->Drive.size() > 0 ? std::max(chance * 4 / 3, 1e-5) : 1e-5;
  return Climb(
    { "LocalPenalty", 3 * chance, 1.5, lowest }, foldErrors, [] {}, monitor, summary);
}

void LocalKernels::Fit(double penalty, Monitor& monitor)
{
  const Index sites = this->Values.cols();
  const int rounds = std::isnan(this->Values.sum()) ? RefillRounds : 1;
  Monitor quiet = Quiet(monitor);
  const auto statistics = [&]
  { return LagStatistics(this->Columns, this->Pairs, this->Lags, this->Rows.Latent, &quiet); };
  this->FillPlainly();
  this->Refilled.reset();
  if (!this->Plain)
  {
    this->Pairs = this->PairsFor(EvenlySpaced(sites, sites), rounds > 1 ? 4 : 3);
    this->Plain = std::make_unique<GroupLasso>(statistics(), sites);
  }
  this->Fits.assign(sites, {});
  for (int round = 0; round < rounds && (round == 0 || !monitor.ShouldFinish()); ++round)
  {
    if (round > 0)
    {
      this->Refill(NetworkOf(this->Fits));
      this->Refilled = std::make_unique<GroupLasso>(statistics(), sites);
    }
    this->Fits = Distribute(sites,
      [&](Index site)
      {
        monitor.Advance((round + static_cast<double>(site) / sites) / rounds);
        return this->Solve(this->Lasso(), site, penalty, {}, this->Fits[site], monitor);
      });
  }
}

Index LocalKernels::Unsettled() const
{
  return std::count_if(
    this->Fits.begin(), this->Fits.end(), [](const SiteKernels& fit) { return !fit.Converged; });
}

SiteKernels LocalKernels::Solve(const GroupLasso& lasso, int site, double penalty,
  const Effort& effort, SiteKernels fit, Monitor& monitor) const
{
  const SourcePool& pool = this->Candidates[site];
  fit.Required = pool.Required;
  return lasso.Solve(this->Response(site), pool.Sites, penalty, effort, std::move(fit), monitor);
}

Network LocalKernels::Conclude(
  double penalty, const Vector& driveVariances, int replicates, int seed, Summary& summary) const
{
  const std::vector<SiteKernels>& fits = this->Fits;
  Network network = NetworkOf(fits);
  Vector objectives(fits.size()), surprises = driveVariances;
  ParallelFor(fits.size(),
    [&](Index site)
    {
      const Stretches& rows = this->Rows.Usable[site];
      const double squares = this->SumOfSquares(site, fits[site], rows);
      network.Nodes[site].InnovationVariance =
        rows.empty() ? 1 : std::max(squares / CountRows(rows), 1e-10);
      surprises(site) += network.Nodes[site].InnovationVariance;
      objectives(site) =
        squares / (2 * this->Rows.Samples) + penalty * fits[site].Kernels.colwise().norm().sum();
    });
  const auto gram = [&](int first, int second) -> Matrix
  {
    Eigen::MatrixXf block(this->Lags, this->Lags);
    this->Lasso().Statistics().Gram(first, second, block);
    return block.cast<double>();
  };
  const Evidence evidence{ gram, surprises, this->Rows.Samples };
  ScoreEdges(evidence, network);
  for (Edge& edge : network.Edges)
  {
    const std::vector<int>& required = this->Candidates[edge.Target].Required;
    edge.Drawn = edge.Drawn || std::count(required.begin(), required.end(), edge.Source) > 0;
  }
  ReplicateEdges(evidence, replicates, seed, network);
  summary.Note("LocalObjective", objectives.sum());
  summary.Note("LocalKernels", network.Edges.size());
  if (const Index unsettled = this->Unsettled(); unsettled > 0)
  {
    summary.Warnings.push_back(Text("The local kernels of ", unsettled,
      " sites did not converge, so their edges are poorly determined. Raise LocalPenalty."));
  }
  return network;
}

std::vector<NodePair> LocalKernels::PairsFor(const std::vector<int>& targets, int copies) const
{
  const Index sites = this->Values.cols();
  std::set<std::vector<int>> groups;
  std::vector<std::vector<int>> partners(sites);
  for (const int site : targets)
  {
    const std::vector<int>& group = this->Candidates[site].Sites;
    const bool isNew = groups.insert(group).second;
    for (auto first = group.begin(); first != group.end(); ++first)
    {
      partners[*first].insert(partners[*first].end(), isNew ? first : group.end(), group.end());
      if (this->Drive.size() > 0)
      {
        partners[*first].push_back(this->Response(site));
      }
    }
  }
  std::vector<NodePair> pairs;
  for (int first = 0; first < sites; ++first)
  {
    std::vector<int>& seconds = partners[first];
    seconds.push_back(first);
    std::sort(seconds.begin(), seconds.end());
    seconds.erase(std::unique(seconds.begin(), seconds.end()), seconds.end());
    for (const int second : seconds)
    {
      pairs.push_back({ first, second });
    }
  }
  RequireMemory(
    copies * sizeof(float) * this->Lags * (2.0 * pairs.size() + 2.0 * sites * this->Lags),
    "Fitting so many LocalLags and CandidateSources");
  return pairs;
}

double LocalKernels::SumOfSquares(int site, const SiteKernels& fit, const Stretches& rows) const
{
  if (rows.empty())
  {
    return 0;
  }
  const Stretch span{ rows.front().Begin, rows.back().End };
  Signal residual = this->Columns.col(this->Response(site)).segment(span.Begin, span.Size());
  for (Index s = 0; s < fit.Kernels.cols(); ++s)
  {
    AddSlidingProducts(&this->Columns(span.Begin - this->Lags, fit.Sources[s]),
      -fit.Kernels.col(s).reverse().cast<float>(), residual);
  }
  double sum = 0;
  for (const Stretch stretch : rows)
  {
    sum +=
      residual.segment(stretch.Begin - span.Begin, stretch.Size()).cast<double>().squaredNorm();
  }
  return sum;
}

void LocalKernels::Refill(const Network& network)
{
  this->ColumnsArePlain = false;
  const Recursion recursion(network);
  for (Index row = this->Lags; row < this->Values.rows(); ++row)
  {
    for (int site = 0; site < this->Values.cols(); ++site)
    {
      if (std::isnan(this->Values(row, site)))
      {
        // The bound keeps an unstable network from running away in a long gap.
        const float local = std::clamp(recursion.FromPast(this->Columns, row, site), -10.0F, 10.0F);
        this->Columns(row, this->Response(site)) = local;
        this->Columns(row, site) = local + (this->Drive.size() > 0 ? this->Drive(row, site) : 0);
      }
    }
  }
}

} // namespace multiscale
