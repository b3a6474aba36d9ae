// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Components.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Hierarchy/Proximal.h"
#include "Solver/Paper/Edges.h"
#include "Solver/Paper/KMeans.h"
#include "Solver/Parallel/Distribute.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// The iterations after which starts are compared, and that a random direction is followed for.
constexpr int TrialIterations = 8;

Matrix CentroidDistances(const Points& positions, const std::vector<int>& partition, int count)
{
  const Points centroids = Centroids(positions, partition, count);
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

/// How many iterations follow a solution to penalties that are a tenth higher.
std::size_t WarmIterations(const AlternatingFit& fit, Equation4 problem,
  const std::function<bool(double)>& proceed, Hierarchy state)
{
  problem.Estimator.Weight *= 1.1;
  problem.Settings.OwnLagPenalty *= 1.1;
  problem.Settings.MembershipPenalty *= 1.1;
  problem.Settings.MaximumIterations = 100;
  fit.Descend(problem.Estimator, problem.Settings, state, proceed);
  return state.Objective.size() - 1;
}

} // namespace

EqualNoise::EqualNoise(const Series& values, int lags)
  : Scale(OwnPastVariances(values, std::min(lags, 10)).cwiseMax(1e-4).cwiseMin(1).cwiseSqrt())
  , Values(values * this->Scale.cwiseInverse().cast<float>().asDiagonal())
{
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

Components::Components(
  const PreparedRecord& record, const Options& options, Monitor& monitor, Summary& summary)
  : Sites(record)
  , Settings(options)
  , Scaled(record.Values, options.LocalLags)
{
  const AlternatingFit fit(this->Scaled.Values, options.LocalLags);
  this->ChooseStart(fit, monitor, summary);

  // The components have moved since k-means, so the delays are taken anew.
  this->Labels = Strongest(this->State.Membership, this->Labels);
  Equation4 problem(record, options, this->Labels);
  RandomEngine engine = RandomStream(options.Seed, -1);
  const auto proceed = Proceeding(monitor, 0.2, 1);
  const std::vector<double>& objective = this->State.Objective;
  do
  {
    problem.Settings.MaximumIterations = options.Paper.MaximumIterations - summary.Iterations;
    fit.Descend(problem.Estimator, problem.Settings, this->State, proceed);
    summary.Iterations += objective.size() - 1;
    summary.Objective.insert(summary.Objective.end(), objective.begin(), objective.end());
  } while (this->State.Outcome == Termination::Converged &&
    summary.Iterations < options.Paper.MaximumIterations &&
    LeaveSaddle(fit, problem, engine, proceed, this->State));
  summary.Outcome = this->State.Outcome;
  if (options.ComputeErrors)
  {
    summary.Note("WarmIterations", WarmIterations(fit, problem, proceed, this->State));
  }
  this->Labels = Strongest(this->State.Membership, this->Labels);
}

void Components::ChooseStart(const AlternatingFit& fit, Monitor& monitor, Summary& summary)
{
  const Options& options = this->Settings;
  const std::vector<std::vector<int>> partitions = Distribute(options.Paper.Starts,
    [&](Index start)
    {
      monitor.Advance(0);
      return StartPartition(this->Sites, options, start);
    });
  std::vector<Hierarchy> starts = Distribute(monitor.ShouldFinish() ? 1 : partitions.size(),
    [&](Index start)
    {
      Equation4 problem(this->Sites, options, partitions[start]);
      problem.Settings.MaximumIterations =
        std::min(TrialIterations, options.Paper.MaximumIterations);
      Hierarchy state = fit.Start(partitions[start], problem.Estimator, problem.Settings);
      fit.Descend(problem.Estimator, problem.Settings, state, Proceeding(monitor, 0, 0.2));
      return state;
    });
  const auto best = std::min_element(starts.begin(), starts.end(),
    [](auto& a, auto& b) { return a.Objective.back() < b.Objective.back(); });
  this->Labels = partitions[best - starts.begin()];
  this->State = std::move(*best);
  summary.Note("StartComponents", Listed(this->Labels));
  summary.Iterations = this->State.Objective.size() - 1;
}

Series Components::Drive() const
{
  return this->State.Latent * this->Membership().transpose().cast<float>();
}

Vector Components::DriveVariances() const
{
  return this->LatentVariance() * this->Membership().rowwise().squaredNorm();
}

void Components::Conclude(Result& result) const
{
  Model& model = result.Model;
  model.ComponentsDriveSites = true;
  model.Component = this->Labels;
  model.Membership = this->Membership();
  for (Index site = 0; site < model.Membership.rows(); ++site)
  {
    const auto shares = model.Membership.row(site);
    model.Local.Nodes[site].InnovationVariance += shares.dot(shares * this->State.Uncertainty);
  }

  model.Global = this->State.Global;
  for (Node& node : model.Global.Nodes)
  {
    node.InnovationVariance = this->LatentVariance();
  }
  const int lags = this->Settings.GlobalLags;
  const double samples = Coverage(this->Sites.Values, this->Settings.LocalLags).Samples;
  const LatentCovariance covariance = CovarianceOf(this->State.Latent, lags, samples);
  const auto gram = [&](int first, int second) -> Matrix
  {
    return Matrix::NullaryExpr(
      lags, lags, [&](Index p, Index q) { return covariance(first, second, q - p); });
  };
  ScoreEdges(
    model.Global, gram, Vector::Constant(covariance.Components, this->LatentVariance()), samples);
  result.Summary.Note("GlobalKernels", model.Global.Edges.size());
  result.Latent = this->State.Latent;
}

} // namespace multiscale
