// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Misfit.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Evaluate/Recursion.h"
#include "Solver/Hierarchy/Innovations.h"
#include "Solver/Hierarchy/LatentSystem.h"
#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

struct RelativeError
{
  double Errors = 0;
  double Values = 0;

  void Add(float value, float estimate)
  {
    this->Errors += std::isnan(value) ? 0 : (value - estimate) * (value - estimate);
    this->Values += std::isnan(value) ? 0 : value * value;
  }

  double Root() const
  {
    return this->Values > 0 ? std::sqrt(this->Errors / this->Values) : Missing;
  }
};

/// Lambda 0 for each component.
Vector LatentWeights(const Model& model)
{
  double noise = 0;
  for (const Node& node : model.Local.Nodes)
  {
    noise += node.InnovationVariance / model.Local.Nodes.size();
  }
  return Vector::NullaryExpr(model.Global.Nodes.size(),
    [&](Index k) { return noise / std::max(model.Global.Nodes[k].InnovationVariance, 1e-10); });
}

/// Sets every node of a row to its forecast, and then the sites to what was measured.
void Assimilate(const Recursion& recursion, const Eigen::Ref<const Eigen::RowVectorXf>& measured,
  Series& state, Index row, RelativeError* error)
{
  Eigen::VectorXf past(state.cols());
  for (const int node : recursion.Order())
  {
    past(node) = recursion.FromPast(state, row, node);
    state(row, node) = past(node) + recursion.FromPresent(state, row, node);
  }
  for (const int node : recursion.Order())
  {
    const float value = node < measured.size() ? measured(node) : NAN;
    if (error)
    {
      error->Add(value, state(row, node));
    }
    state(row, node) =
      std::isnan(value) ? past(node) + recursion.FromPresent(state, row, node) : value;
  }
}

} // namespace

double TrainingError(const Model& model, const Eigen::Ref<const Series>& values)
{
  const Whitening local = WhiteningOf(model.Local);
  const Coverage coverage(values, LongestLag(local));
  Series filled = values, noise = Series::Zero(values.rows(), values.cols());
  ParallelFor(values.cols(), [&](Index site) { ForecastGaps(filled.col(site)); });
  ParallelFor(values.cols(),
    [&](Index site)
    {
      for (const WhiteningTerm& term : local[site])
      {
        noise.col(site) += Filter(filled.col(term.Source), term.Kernel.cast<float>());
      }
      KeepRows(noise.col(site), coverage.Usable[site]);
    });
  if (model.ComponentsDriveSites)
  {
    const Eigen::MatrixXf membership = model.Membership.cast<float>();
    Series latent = Series::Zero(values.rows(), membership.cols());
    LatentSystem(coverage, model.Membership, model.Global, LatentWeights(model), 0)
      .Solve(noise * membership, latent, 30);
    noise -= latent * membership.transpose();
  }
  RelativeError error;
  for (Index site = 0; site < values.cols(); ++site)
  {
    KeepRows(noise.col(site), coverage.Usable[site]);
    KeepRows(filled.col(site), coverage.Usable[site]);
    error.Errors += noise.col(site).squaredNorm();
    error.Values += filled.col(site).squaredNorm();
  }
  return error.Root();
}

// Least squares by conjugate gradients, in place of the appendix's dual ascent. The unknowns are
// the sites' first rows, followed by the components' innovations in units of their price.
double SmoothingError(const Model& model, const Eigen::Ref<const Series>& values)
{
  const Network none;
  const Recursion local(model.Local), global(model.ComponentsDriveSites ? model.Global : none);
  const Index first = local.Lags(), rest = values.rows() - first, sites = values.cols();
  const Index count = global.Order().size(), lead = global.Lags();
  if (rest <= 0)
  {
    return Missing;
  }
  const Eigen::MatrixXf membership =
    count > 0 ? Eigen::MatrixXf(model.Membership.cast<float>()) : Eigen::MatrixXf(sites, 0);
  const Signal sizes = LatentWeights(model).head(count).cwiseSqrt().cwiseInverse().cast<float>();
  const auto known = (values.array() == values.array()).eval();

  const auto produce = [&](const Signal& unknowns) -> Series
  {
    Series latent = Series::Zero(lead + rest, count), series(values.rows(), sites);
    latent.bottomRows(rest) =
      unknowns.tail(rest * count).reshaped(rest, count) * sizes.asDiagonal();
    global.Run(latent, lead, latent.rows());
    series.topRows(first) = unknowns.head(first * sites).reshaped(first, sites);
    series.bottomRows(rest) = latent.bottomRows(rest) * membership.transpose();
    local.Run(series, first, series.rows());
    return known.select(series, 0);
  };
  const auto descentAt = [&](const Signal& unknowns, Series miss)
  {
    local.RunTransposed(miss);
    Series latent = Series::Zero(lead + rest, count);
    latent.bottomRows(rest) = miss.bottomRows(rest) * membership;
    global.RunTransposed(latent);
    Signal descent(unknowns.size());
    descent.head(first * sites) = miss.topRows(first).reshaped();
    descent.tail(rest * count) =
      Series(latent.bottomRows(rest) * sizes.asDiagonal()).reshaped() - unknowns.tail(rest * count);
    return descent;
  };

  Series miss = known.select(values, 0);
  const double total = miss.cast<double>().squaredNorm();
  Signal unknowns = Signal::Zero(first * sites + rest * count);
  Signal descent = descentAt(unknowns, miss), direction = descent;
  for (int step = 0; step < 200 && descent.squaredNorm() > 0; ++step)
  {
    const Series change = produce(direction);
    const float energy = descent.squaredNorm();
    const float size = energy / (change.squaredNorm() + direction.tail(rest * count).squaredNorm());
    unknowns += size * direction;
    miss -= size * change;
    if (size * energy < 5e-5 * miss.squaredNorm())
    {
      break;
    }
    descent = descentAt(unknowns, miss);
    direction = descent + descent.squaredNorm() / energy * direction;
  }
  return RelativeError{ miss.cast<double>().squaredNorm(), total }.Root();
}

ForecastErrors ForecastError(
  const Model& model, const Eigen::Ref<const Series>& values, int horizon)
{
  const Recursion recursion(model.ComponentsDriveSites ? InnovationsForm(model) : model.Local);
  const Index lags = recursion.Lags(), nodes = recursion.Order().size();
  // The forecasts start from rest, so the first are not counted.
  const Index settled = std::min(lags, values.rows() / 2);
  Series state = Series::Zero(lags + values.rows(), nodes), ahead(lags + horizon, nodes);
  RelativeError oneStep, multiStep;
  for (Index row = 0; row < values.rows(); ++row)
  {
    if (row >= settled && (row - settled) % horizon == 0 && row + horizon <= values.rows())
    {
      ahead << state.middleRows(row, lags), Series::Zero(horizon, nodes);
      recursion.Run(ahead, lags, ahead.rows());
      for (Index site = 0; site < values.cols(); ++site)
      {
        multiStep.Add(values(row + horizon - 1, site), ahead(Eigen::last, site));
      }
    }
    Assimilate(recursion, values.row(row), state, lags + row, row >= settled ? &oneStep : nullptr);
  }
  return { oneStep.Root(), multiStep.Root() };
}

} // namespace multiscale
