// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Components.h"

#include "Solver/Evaluate/Growth.h"
#include "Solver/Geometry/Neighbours.h"
#include "Solver/Hierarchy/Proximal.h"
#include "Solver/Paper/Evidence.h"
#include "Solver/Paper/KMeans.h"
#include "Solver/Parallel/Distribute.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The iterations after which starts are compared, and that a random direction is followed for.
constexpr int TrialIterations = 8;

/// What is left of a component after one step, when a descent begins without x.
constexpr double FirstPersistence = 0.7;

/// Noise adds up to 1 to the chi-square for each lag of a kernel. The penalty removes most of that,
/// and on simulated aquifers this much is left.
constexpr double NoisePerLag = 0.3;

/// The least gain of a drawn global edge, among components with innovations of one size.
constexpr double LeastGain = 0.01;

/// A long record also proves kernels that carry no tracer, since changes of pressure reach all
/// components. Flow runs one way, so the largest gains that run both ways show how large such
/// kernels get.
void HideAllButFlow(Network& global)
{
  constexpr int Largest = 3;
  Matrix gains = Matrix::Zero(global.Nodes.size(), global.Nodes.size());
  for (const Edge& edge : global.Edges)
  {
    gains(edge.Target, edge.Source) = edge.Kernel.sum();
  }
  const Matrix bothWays = gains.cwiseMin(gains.transpose()).triangularView<Eigen::Lower>();
  Vector largest = Vector::Zero(Largest);
  std::partial_sort_copy(bothWays.data(), bothWays.data() + bothWays.size(), largest.begin(),
    largest.end(), std::greater<>());
  for (Edge& edge : global.Edges)
  {
    const double least = std::max({ LeastGain, largest.mean(), gains(edge.Source, edge.Target) });
    edge.Drawn = edge.Drawn && edge.Kernel.sum() > least;
  }
}

/// Tracer crosses a component well within `lags`. A memory of x that is several times as long is
/// drift, which a release does not set off, and A is damped to forget it. The numbers were chosen
/// on the responses of simulated aquifers. Returns the factor per step.
double ForgetDrift(int lags, Network& global)
{
  const double rate = GrowthRate(global), decay = -std::log(std::min(rate, 1.0));
  const double drift = std::exp(-std::pow(3 * lags * decay, 2));
  const double factor = std::isfinite(rate) ? std::exp(-4 * drift / lags) / std::max(rate, 1.0) : 1;
  Damp(factor, global);
  return factor;
}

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

Equation4::Equation4(const PreparedRecord& record, const Options& options, const Outset& outset)
{
  const PaperOptions& paper = options.Paper;
  const std::vector<int>& partition = outset.Partition;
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
  this->Settings.KeepPartition = outset.Membership.size() > 0;
  this->Settings.StartFromLevels = !this->Settings.KeepPartition;
  this->Settings.OwnLags = options.LocalLags;
  this->Settings.LatentWeight = paper.LatentWeight;
  this->Settings.OwnLagPenalty = paper.OwnLagPenalty;
  this->Settings.MembershipPenalty = paper.MembershipPenalty;
  this->Settings.ExpectationMaximization = paper.ExpectationMaximization;
  this->Settings.MaximumIterations = paper.MaximumIterations;
  this->Settings.Tolerance = paper.Tolerance;
}

Hierarchy Equation4::Start(const AlternatingFit& fit, const Outset& outset) const
{
  if (!this->Settings.KeepPartition)
  {
    return fit.Start(outset.Partition, this->Estimator, this->Settings);
  }
  // C has each site's own memory from the first, or x would take that up and become slow drift.
  Hierarchy state = fit.Centroids(outset.Partition, this->Settings);
  state.Membership = outset.Membership;
  state.Latent.setZero();
  for (Node& node : state.Global.Nodes)
  {
    node.OwnLags = FirstPersistence * Vector::Unit(this->Estimator.Lags, 0);
  }
  return state;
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
  const Outset outset = this->ChooseStart(fit, monitor, summary);

  // The components have moved since the start, so the delays are taken anew.
  this->Labels = Strongest(this->State.Membership, outset.Partition);
  Equation4 problem(record, options, { this->Labels, outset.Membership });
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
    summary.Iterations < options.Paper.MaximumIterations && !problem.Settings.KeepPartition &&
    LeaveSaddle(fit, problem, engine, proceed, this->State));
  summary.Outcome = this->State.Outcome;
  if (options.ComputeErrors)
  {
    summary.Note("WarmIterations", WarmIterations(fit, problem, proceed, this->State));
  }
  this->Labels = Strongest(this->State.Membership, this->Labels);
}

Outset Components::ChooseStart(const AlternatingFit& fit, Monitor& monitor, Summary& summary)
{
  const Options& options = this->Settings;
  const std::vector<Outset> outsets = Outsets(this->Sites, options, options.Paper.Starts, monitor);
  std::vector<Hierarchy> starts = Distribute(monitor.ShouldFinish() ? 1 : outsets.size(),
    [&](Index start)
    {
      Equation4 problem(this->Sites, options, outsets[start]);
      problem.Settings.MaximumIterations =
        std::min(TrialIterations, options.Paper.MaximumIterations);
      Hierarchy state = problem.Start(fit, outsets[start]);
      fit.Descend(problem.Estimator, problem.Settings, state, Proceeding(monitor, 0, 0.2));
      return state;
    });
  const auto best = std::min_element(starts.begin(), starts.end(),
    [](auto& a, auto& b) { return a.Objective.back() < b.Objective.back(); });
  const Outset& outset = outsets[best - starts.begin()];
  this->State = std::move(*best);
  summary.Note("StartComponents", Listed(outset.Partition));
  summary.Iterations = this->State.Objective.size() - 1;
  return outset;
}

Series Components::Drive() const
{
  return this->State.Latent * this->Membership().transpose().cast<float>();
}

Vector Components::DriveVariances() const
{
  return this->LatentVariance() * this->Membership().rowwise().squaredNorm();
}

void Components::Conclude(int replicates, Result& result) const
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

  // Where the sites share nothing, the penalty leaves no weights. A release in that component must
  // still reach them, so they get ones too small to matter otherwise.
  const Eigen::RowVectorXd weights = model.Membership.colwise().norm();
  for (Index site = 0; site < model.Membership.rows(); ++site)
  {
    model.Membership(site, this->Labels[site]) += weights(this->Labels[site]) == 0 ? 1e-4 : 0;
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
  const Evidence evidence{ gram, Vector::Constant(covariance.Components, this->LatentVariance()),
    samples, NoisePerLag };
  ScoreEdges(evidence, model.Global);
  HideAllButFlow(model.Global);
  if (this->Settings.Paper.StartFrom == StartKind::ConnectedSites)
  {
    result.Summary.Note("GlobalDamping", ForgetDrift(lags, model.Global));
  }
  // The sites' replicates take the streams of the seed itself.
  ReplicateEdges(evidence, replicates, ~this->Settings.Seed, model.Global);
  result.Summary.Note("GlobalKernels", model.Global.Edges.size());
  result.Latent = this->State.Latent;
}

} // namespace multiscale
