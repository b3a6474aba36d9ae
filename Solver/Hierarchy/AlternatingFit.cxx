// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/AlternatingFit.h"

#include "Solver/Hierarchy/LatentSystem.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Statistics/LaggedProducts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace multiscale
{
namespace
{

Vector LatentWeights(const Hierarchy& state, double latentWeight)
{
  return Vector::NullaryExpr(state.Membership.cols(),
    [&](Index k)
    {
      const double variance = std::max(state.Global.Nodes[k].InnovationVariance, LeastVariance);
      return latentWeight > 0 ? latentWeight : state.NoiseVariance / variance;
    });
}

/// The non-smooth part g of equation 4.
double Penalties(
  const Hierarchy& state, const EdgeEstimator& estimator, const HierarchyOptions& options)
{
  return options.LatentWeight * estimator.Penalty(state.Global) +
    options.OwnLagPenalty * state.OwnLags.colwise().norm().sum() +
    options.MembershipPenalty * state.Membership.lpNorm<1>();
}

/// Multiplying Z by a factor and dividing x by it leaves the sites' residuals as they are. The
/// other steps only creep along that direction, so the objective is minimised along it exactly.
double BestScale(const Hierarchy& state, const HierarchyOptions& options)
{
  const double longestRow = state.Membership.rowwise().norm().maxCoeff();
  if (options.LatentWeight == 0 || longestRow < 1e-6)
  {
    return 1;
  }
  double innovations = 0;
  for (const Node& node : state.Global.Nodes)
  {
    innovations += options.LatentWeight * node.InnovationVariance;
  }
  const double penalty = options.MembershipPenalty * state.Membership.lpNorm<1>();
  const double entropy =
    options.ExpectationMaximization ? state.NoiseVariance * state.Membership.cols() : 0;
  double low = 0.1, high = std::min(1 / longestRow, 10.0);
  for (int halving = 0; halving < 40; ++halving)
  {
    const double scale = (low + high) / 2;
    ((penalty * scale + entropy) * scale * scale < innovations ? low : high) = scale;
  }
  return low;
}

void Rescale(double scale, Hierarchy& state, Projection& projection)
{
  state.Membership *= scale;
  state.Latent /= scale;
  projection.Values *= scale;
  for (Node& node : state.Global.Nodes)
  {
    node.InnovationVariance /= scale * scale;
  }
}

/// Lag 0 of lagged covariances as a square matrix, with zeros for the pairs that they lack.
Matrix AtLagZero(const Matrix& lagged, const ComponentPairs& pairs, Index count)
{
  Matrix square = Matrix::Zero(count, count);
  square.reshaped()(pairs) = lagged.row(lagged.rows() / 2).transpose();
  return square;
}

} // namespace

AlternatingFit::AlternatingFit(
  const Eigen::Ref<const Series>& values, int ownLags, Stretch heldOut, const Holdings& held)
  : Rows(values, ownLags, heldOut, held)
  , Step(values, this->Rows, ownLags, held)
{
}

Hierarchy AlternatingFit::Centroids(
  const std::vector<int>& partition, const HierarchyOptions& options) const
{
  const int count = 1 + *std::max_element(partition.begin(), partition.end());
  Hierarchy state;
  state.Global.Nodes.resize(count);
  state.Membership = Matrix::NullaryExpr(
    partition.size(), count, [&](Index site, Index k) { return partition[site] == k ? 1 : 0; });
  this->Step.FitAlone(options.OwnLagPenalty, state);
  state.NoiseVariance = state.SiteVariance.mean();
  if (options.StartFromLevels)
  {
    state.OwnLags.setZero();
  }

  const Vector sizes = (state.Membership.transpose() * this->Rows.Share).cwiseMax(1);
  state.Latent = this->Step.Project(state).Values * sizes.cwiseInverse().cast<float>().asDiagonal();
  return state;
}

Hierarchy AlternatingFit::Start(const std::vector<int>& partition, const EdgeEstimator& estimator,
  const HierarchyOptions& options) const
{
  Hierarchy state = this->Centroids(partition, options);
  const Index count = state.Membership.cols();
  const Vector sizes = state.Membership.colwise().sum();
  const ComponentPairs pairs = estimator.Pairs(count);
  // The covariances of x, the posterior ones of three iterates, their blend, and working copies.
  constexpr double copies = 7;
  RequireMemory(copies * sizeof(double) * (2 * estimator.Reach() + 1) * pairs.size(),
    Text("A fit of ", count, " components over ", estimator.Reach(), " lags"),
    "Lower NumberOfComponents or GlobalLags.");
  // Without some doubt about x, a site alone in its component would be explained perfectly.
  Matrix posterior = Matrix::Zero(2 * estimator.Reach() + 1, pairs.size());
  for (int k = 0; k < count && options.ExpectationMaximization; ++k)
  {
    const double variance = state.Latent.col(k).squaredNorm() / this->Rows.Samples;
    const auto own = std::lower_bound(pairs.begin(), pairs.end(), k * count + k);
    posterior(estimator.Reach(), own - pairs.begin()) =
      std::max(variance, LeastVariance) / (sizes(k) + 1);
  }
  this->FitParameters(estimator, options, posterior, state);
  return state;
}

// Plain alternation creeps, since x and the parameters each hold the other in place. So the
// parameters are fitted to an x that is carried ahead by Nesterov's momentum, and an iteration that
// this makes worse is undone.
void AlternatingFit::Descend(const EdgeEstimator& estimator, const HierarchyOptions& options,
  Hierarchy& state, const std::function<bool(double)>& proceed) const
{
  state.Objective.clear();
  state.Outcome = Termination::FinishedEarly;
  double spent = 0;
  const auto goOn = [&] { return proceed(spent); };
  std::optional<Matrix> posterior =
    this->FitLatent(this->Step.Project(state), estimator, options, goOn, state);
  if (!posterior)
  {
    state.Objective.push_back(std::numeric_limits<double>::infinity());
    state.Uncertainty.setZero(state.Latent.cols(), state.Latent.cols());
    return;
  }
  Series lastLatent = state.Latent;
  Matrix lastPosterior = *posterior;
  for (int iteration = 0, streak = 0; iteration < options.MaximumIterations; ++iteration)
  {
    spent = static_cast<double>(iteration) / options.MaximumIterations;
    if (!goOn())
    {
      return;
    }
    const double momentum = streak / (streak + 2.0), before = state.Objective.back();
    Hierarchy next = state;
    next.Latent += static_cast<float>(momentum) * (state.Latent - lastLatent);
    const Projection projection = this->FitParameters(
      estimator, options, *posterior + momentum * (*posterior - lastPosterior), next);
    std::optional<Matrix> nextPosterior =
      this->FitLatent(projection, estimator, options, goOn, next);
    if (!nextPosterior)
    {
      return;
    }
    const double gain = before - next.Objective.back();
    if (streak > 0 && !(gain > 0))
    {
      state.Objective.push_back(before);
      streak = 0;
      continue;
    }
    lastLatent = std::exchange(state, std::move(next)).Latent;
    lastPosterior = std::exchange(*posterior, std::move(*nextPosterior));
    ++streak;
    if (std::abs(gain) < options.Tolerance * before)
    {
      state.Outcome = Termination::Converged;
      return;
    }
  }
  state.Outcome = Termination::IterationLimit;
}

std::optional<Matrix> AlternatingFit::FitLatent(const Projection& projection,
  const EdgeEstimator& estimator, const HierarchyOptions& options,
  const std::function<bool()>& proceed, Hierarchy& state) const
{
  const double sites = std::max(this->Rows.Share.sum(), 1.0);
  const Vector weights = LatentWeights(state, options.LatentWeight);
  const ComponentPairs pairs = estimator.Pairs(weights.size());
  const LatentSystem system(
    this->Rows, state.Membership, state.Global, weights, estimator.Reach(), pairs, proceed);
  if (!system.IsComplete())
  {
    return std::nullopt;
  }
  const double squares =
    projection.SumOfSquares + system.Solve(projection.Values, state.Latent, options.LatentSteps);
  const double equation4 = std::max(squares / (2 * this->Rows.Samples), LeastVariance) +
    Penalties(state, estimator, options);
  state.NoiseVariance = 2 * equation4 / sites;
  Matrix posterior = state.NoiseVariance * system.PosteriorCovariance(estimator.Reach());
  state.Uncertainty = AtLagZero(posterior, pairs, weights.size());
  if (!options.ExpectationMaximization)
  {
    state.Objective.push_back(equation4);
    return Matrix(Matrix::Zero(posterior.rows(), posterior.cols()));
  }
  // The marginal likelihood, with the noise variance at its best, on the scale of equation 4.
  const double spread = system.LogDeterminant() - weights.array().log().sum();
  state.Objective.push_back(equation4 * std::exp(spread / sites));
  return posterior;
}

double AlternatingFit::ForecastVariance(
  const Hierarchy& state, double latentWeight, int reach) const
{
  const double sites = std::max(this->Rows.Share.sum(), 1.0);
  const Vector weights = LatentWeights(state, latentWeight);
  const Projection projection = this->Step.Project(state);
  const LatentSystem system(this->Rows, state.Membership, state.Global, weights, reach);
  Series latent = Series::Zero(projection.Values.rows(), weights.size());
  const double squares = projection.SumOfSquares + system.Solve(projection.Values, latent, 8);
  const double spread = system.LogDeterminant() - weights.array().log().sum();
  return std::max(squares / (this->Rows.Samples * sites), LeastVariance) * std::exp(spread / sites);
}

std::function<bool(double)> Proceeding(Monitor& monitor, double from, double until)
{
  return [&monitor, from, until](double spent)
  {
    monitor.Advance(from + spent * (until - from));
    return !monitor.ShouldFinish();
  };
}

LatentCovariance CovarianceOf(const Series& latent, int reach, double samples, ComponentPairs pairs)
{
  const int count = latent.cols();
  LatentCovariance covariance{ count, reach, samples,
    pairs.empty() ? AllPairs(count) : std::move(pairs), {} };
  std::vector<NodePair> ordered;
  for (const int pair : covariance.Pairs)
  {
    if (pair / count <= pair % count)
    {
      ordered.push_back({ pair / count, pair % count });
    }
  }
  const Matrix means = LaggedProducts(latent, ordered, reach).cast<double>() / samples;
  covariance.Values.resize(means.rows(), covariance.Pairs.size());
  for (Index p = 0; p < means.cols(); ++p)
  {
    const auto [first, second] = ordered[p];
    covariance.Values.col(covariance.ColumnOf(first, second)) = means.col(p);
    covariance.Values.col(covariance.ColumnOf(second, first)) = means.col(p).reverse();
  }
  return covariance;
}

Projection AlternatingFit::FitParameters(const EdgeEstimator& estimator,
  const HierarchyOptions& options, const Matrix& posterior, Hierarchy& state) const
{
  const Index count = state.Membership.cols();
  LatentCovariance covariance =
    CovarianceOf(state.Latent, estimator.Reach(), this->Rows.Samples, estimator.Pairs(count));
  covariance.Values += posterior;
  state.Global = estimator.Estimate(covariance, state.Global);
  Projection projection =
    this->Step.Update(options, AtLagZero(posterior, covariance.Pairs, count), state);
  if (options.LatentWeight == 0)
  {
    state.NoiseVariance =
      std::max(state.SiteVariance.dot(this->Rows.Share) / std::max(this->Rows.Share.sum(), 1.0),
        LeastVariance);
  }
  Rescale(BestScale(state, options), state, projection);
  return projection;
}

} // namespace multiscale
