// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Components.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Hierarchy/Proximal.h"
#include "Solver/Paper/Edges.h"
#include "Solver/Paper/KMeans.h"
#include "Solver/Statistics/Autoregression.h"
#include "Solver/Storage/Distribute.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// The iterations after which starts are compared, and that a random direction is followed for.
constexpr int TrialIterations = 10;

Matrix CentroidDistances(const Points& positions, const std::vector<int>& partition, int count)
{
  Points centroids = Points::Zero(3, count);
  Vector sizes = Vector::Zero(count);
  for (Index site = 0; site < positions.cols(); ++site)
  {
    centroids.col(partition[site]) += positions.col(site);
    ++sizes(partition[site]);
  }
  centroids *= sizes.cwiseInverse().asDiagonal();
  return Matrix::NullaryExpr(
    count, count, [&](Index a, Index b) { return (centroids.col(a) - centroids.col(b)).norm(); });
}

std::string Listed(const std::vector<int>& labels)
{
  std::string text;
  for (const int label : labels)
  {
    text += Text(text.empty() ? "" : " ", label);
  }
  return text;
}

/// A site that no component drives stays where it was.
std::vector<int> Strongest(const Matrix& membership, const std::vector<int>& before)
{
  Matrix strength = membership.cwiseAbs();
  for (Index site = 0; site < strength.rows(); ++site)
  {
    strength(site, before[site]) += 1e-12;
  }
  return AssignRows(strength);
}

/// Steps from a stationary point in a random feasible direction of Z, and descends from there.
/// Returns whether that led lower, which only a saddle point allows.
bool LeaveSaddle(const AlternatingFit& fit, const Equation4& problem, RandomEngine& engine,
  const std::function<bool(double)>& proceed, Hierarchy& state)
{
  Hierarchy trial = state;
  const double size = 0.02 * state.Membership.cwiseAbs().maxCoeff();
  std::normal_distribution<double> normal;
  for (auto shares : trial.Membership.rowwise())
  {
    Vector row = shares.unaryExpr([&](double share) { return share + size * normal(engine); });
    ShrinkIntoBall(row, 0);
    shares = row;
  }
  HierarchyOptions brief = problem.Settings;
  brief.MaximumIterations = TrialIterations;
  fit.Descend(problem.Estimator, brief, trial, proceed);
  // Merely going on from the stationary point could have gained this much.
  if (trial.Objective.back() >= state.Objective.back() * (1 - TrialIterations * brief.Tolerance))
  {
    return false;
  }
  state = std::move(trial);
  return true;
}

void ScoreGlobalEdges(const AlternatingFit& fit, const Equation4& problem, Hierarchy& state)
{
  const int lags = problem.Estimator.Lags;
  for (Node& node : state.Global.Nodes)
  {
    node.InnovationVariance = state.NoiseVariance / problem.Settings.LatentWeight;
  }
  const LatentCovariance covariance = fit.Covariance(state.Latent, lags);
  const auto gram = [&](int first, int second) -> Matrix
  {
    return Matrix::NullaryExpr(
      lags, lags, [&](Index p, Index q) { return covariance(first, second, q - p); });
  };
  ScoreEdges(state.Global, gram, covariance.Samples);
}

} // namespace

EqualNoise::EqualNoise(const Series& values)
  : Scale(values.cols())
  , Values(values.rows(), values.cols())
{
  ParallelFor(values.cols(),
    [&](Index site)
    {
      const double variance = FitWhitenerToSeries(values.col(site), 10).Variance;
      this->Scale(site) = std::sqrt(std::clamp(variance, 1e-4, 1.0));
      this->Values.col(site) = values.col(site) / this->Scale(site);
    });
}

Equation4::Equation4(
  const PreparedRecord& record, const Options& options, const std::vector<int>& partition)
{
  const PaperOptions& paper = options.Paper;
  this->Estimator.Lags = options.GlobalLags;
  this->Estimator.Weight = paper.GlobalPenalty / paper.LatentWeight;
  if (options.Method == FitMethod::ConvectionDiffusionPenalty)
  {
    // Beyond this, a kernel's shape on the P lags is the same rising tail.
    const double farthest = 4.0 * options.GlobalLags;
    this->Estimator.Delays =
      (CentroidDistances(record.Positions, partition, options.NumberOfComponents) /
        (paper.FlowSpeed * record.TimeStep))
        .cwiseMin(farthest);
    this->Estimator.MinimumSharpness = paper.MinimumSharpness;
    this->Estimator.Ridge = paper.KernelRidge;
  }
  this->Settings.StartFromLevels = true;
  this->Settings.OwnLags = options.LocalLags;
  this->Settings.LatentWeight = paper.LatentWeight;
  this->Settings.OwnLagPenalty = paper.OwnLagPenalty;
  this->Settings.MembershipPenalty = paper.MembershipPenalty;
  this->Settings.ExpectationMaximization = paper.ExpectationMaximization;
  this->Settings.MaximumIterations = paper.MaximumIterations;
  this->Settings.Tolerance = paper.Tolerance;
}

std::vector<int> StartPartition(const PreparedRecord& record, const Options& options, int start)
{
  RandomEngine engine = RandomStream(options.Seed, start);
  return KMeans(record.Values, options.NumberOfComponents, engine);
}

Components FitComponents(
  const PreparedRecord& record, const Options& options, Monitor& monitor, Summary& summary)
{
  const EqualNoise scaled(record.Values);
  const AlternatingFit fit(scaled.Values, options.LocalLags);
  const auto proceed = [&](double spent)
  {
    monitor.Advance(spent);
    return !monitor.ShouldFinish();
  };
  std::vector<Components> starts = Distribute(monitor.ShouldFinish() ? 1 : options.Paper.Starts,
    [&](Index start)
    {
      Components begun{ {}, StartPartition(record, options, start) };
      Equation4 problem(record, options, begun.Partition);
      problem.Settings.MaximumIterations =
        std::min(TrialIterations, options.Paper.MaximumIterations);
      begun.Fit = fit.Start(begun.Partition, problem.Estimator, problem.Settings);
      fit.Descend(
        problem.Estimator, problem.Settings, begun.Fit, [&](double) { return proceed(0); });
      return begun;
    });
  Components best = std::move(*std::min_element(starts.begin(), starts.end(),
    [](auto& a, auto& b) { return a.Fit.Objective.back() < b.Fit.Objective.back(); }));
  summary.Note("StartComponents", Listed(best.Partition));
  summary.Iterations = best.Fit.Objective.size() - 1;

  // The components have moved since k-means, so the delays are taken anew, once.
  best.Partition = Strongest(best.Fit.Membership, best.Partition);
  Equation4 problem(record, options, best.Partition);
  RandomEngine engine = RandomStream(options.Seed, -1);
  do
  {
    problem.Settings.MaximumIterations = options.Paper.MaximumIterations - summary.Iterations;
    fit.Descend(problem.Estimator, problem.Settings, best.Fit, proceed);
    summary.Iterations += best.Fit.Objective.size() - 1;
    summary.Objective.insert(
      summary.Objective.end(), best.Fit.Objective.begin(), best.Fit.Objective.end());
  } while (best.Fit.Outcome == Termination::Converged &&
    summary.Iterations < options.Paper.MaximumIterations &&
    LeaveSaddle(fit, problem, engine, proceed, best.Fit));

  best.Partition = Strongest(best.Fit.Membership, best.Partition);
  ScoreGlobalEdges(fit, problem, best.Fit);
  best.Fit.Membership = scaled.Scale.asDiagonal() * best.Fit.Membership;
  return best;
}

} // namespace multiscale
