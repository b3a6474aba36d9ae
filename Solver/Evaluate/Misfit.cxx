// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Misfit.h"

#include "Solver/Evaluate/Forecast.h"
#include "Solver/Evaluate/Recursion.h"
#include "Solver/Hierarchy/LatentSystem.h"
#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

double Relative(double squaredErrors, double squaredValues)
{
  return squaredValues > 0 ? std::sqrt(squaredErrors / squaredValues) : Missing;
}

/// Over the entries from row `first` on that both have.
double Relative(const Series& estimates, const Eigen::Ref<const Series>& values, Index first)
{
  const auto measured = values.bottomRows(values.rows() - first).cast<double>().array();
  const Eigen::ArrayXXd errors =
    estimates.bottomRows(measured.rows()).cast<double>().array() - measured;
  return Relative(errors.isNaN().select(0, errors).square().sum(),
    errors.isNaN().select(0, measured).square().sum());
}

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

/// The transpose of a recursion's run through all rows but the first Lags(), which stay as given.
Series RunBackwards(const Recursion& reversed, Series values)
{
  const Index lags = reversed.Lags(), rest = values.rows() - lags;
  Series state = Series::Zero(lags + values.rows(), values.cols());
  state.middleRows(lags, rest) = values.bottomRows(rest).colwise().reverse();
  reversed.Run(state, lags, lags + rest);
  values.bottomRows(rest) = state.middleRows(lags, rest).colwise().reverse();
  values.topRows(lags) += Series::NullaryExpr(lags, values.cols(),
    [&](Index row, Index node) { return reversed.FromPast(state, state.rows() - 1 - row, node); });
  return values;
}

} // namespace

double RelativeError(const Series& misses, const Eigen::Ref<const Series>& values)
{
  return Relative(values + misses, values, 0);
}

double SummedNormError(const Series& misses, const Eigen::Ref<const Series>& values,
  const Vector& mean, const Vector& scale)
{
  Vector missed = Vector::Zero(values.rows()), measured = missed;
  for (Index site = 0; site < values.cols(); ++site)
  {
    const Eigen::ArrayXd miss = scale(site) * misses.col(site).cast<double>();
    const Eigen::ArrayXd signal =
      mean(site) + scale(site) * values.col(site).cast<double>().array();
    missed.array() += miss.isNaN().select(0, miss.square());
    measured.array() += miss.isNaN().select(0, signal.square());
  }
  const double total = measured.cwiseSqrt().sum();
  return total > 0 ? missed.cwiseSqrt().sum() / total : Missing;
}

double TrainingError(const Model& model, const Eigen::Ref<const Series>& values)
{
  return RelativeError(TrainingMisses(model, values), values);
}

double SmoothingError(const Model& model, const Eigen::Ref<const Series>& values)
{
  return RelativeError(SmoothingMisses(model, values), values);
}

Series TrainingMisses(const Model& model, const Eigen::Ref<const Series>& values)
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
  Series misses = Series::Constant(values.rows(), values.cols(), NAN);
  for (Index site = 0; site < values.cols(); ++site)
  {
    for (const Stretch rows : coverage.Usable[site])
    {
      misses.col(site).segment(rows.Begin, rows.Size()) =
        noise.col(site).segment(rows.Begin, rows.Size());
    }
  }
  return misses;
}

// Least squares by conjugate gradients, in place of the appendix's dual ascent. The unknowns are
// the sites' first rows, followed by the components' innovations in units of their price.
Series SmoothingMisses(const Model& model, const Eigen::Ref<const Series>& values)
{
  const Network none;
  const Network& components = model.ComponentsDriveSites ? model.Global : none;
  const Recursion local(model.Local), localReversed(model.Local, true);
  const Recursion global(components), globalReversed(components, true);
  const Index first = local.Lags(), rest = values.rows() - first, sites = values.cols();
  const Index count = global.Order().size(), lead = global.Lags();
  if (rest <= 0)
  {
    return Series::Constant(values.rows(), sites, NAN);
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
    miss = RunBackwards(localReversed, std::move(miss));
    Series latent = Series::Zero(lead + rest, count);
    latent.bottomRows(rest) = miss.bottomRows(rest) * membership;
    latent = RunBackwards(globalReversed, std::move(latent));
    Signal descent(unknowns.size());
    descent.head(first * sites) = miss.topRows(first).reshaped();
    descent.tail(rest * count) =
      Series(latent.bottomRows(rest) * sizes.asDiagonal()).reshaped() - unknowns.tail(rest * count);
    return descent;
  };

  Series miss = known.select(values, 0);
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
  return known.select(miss, NAN);
}

ForecastErrors ForecastError(
  const Model& model, const Eigen::Ref<const Series>& values, int horizon)
{
  const Forecasts forecasts = Forecast(model, values, horizon);
  const Index first = std::min<Index>(forecasts.Lags, values.rows() / 2);
  return { Relative(forecasts.OneStep, values, first),
    Relative(forecasts.MultiStep, values, first) };
}

} // namespace multiscale
