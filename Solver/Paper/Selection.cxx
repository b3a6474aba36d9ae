// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Selection.h"

#include "Solver/Paper/CrossValidation.h"
#include "Solver/Paper/Ladder.h"
#include "Solver/Paper/NoiseRatio.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>

namespace multiscale
{
namespace
{

constexpr double LeastRidge = 0.001;
constexpr double UsualRidge = 0.03;

struct Search
{
  double PaperOptions::*Field;
  Ladder Values;
};

/// By how much the penalty on a global kernel lets noise through, at a typical delay.
double NoiseGain(const Options& options)
{
  const int lags = options.GlobalLags;
  return options.Method == FitMethod::GroupLasso
    ? KernelPenalty(lags).NoiseGain()
    : KernelPenalty(lags, lags / 2.0, options.Paper.MinimumSharpness,
        std::max(options.Paper.KernelRidge, LeastRidge))
        .NoiseGain();
}

/// The least lambda 3 at which a row of Z vanishes, after a few iterations without it.
double MembershipLimit(
  const AlternatingFit& fit, Equation4 problem, const Outset& outset, Monitor& monitor)
{
  problem.Settings.MembershipPenalty = 0;
  problem.Settings.MaximumIterations = 4;
  Hierarchy pilot = problem.Start(fit, outset);
  fit.Descend(problem.Estimator, problem.Settings, pilot, Proceeding(monitor, 0, 0));
  // A site without usable rows says nothing about the limit.
  const Vector vanishing = fit.Sites().VanishingPenalties(pilot);
  return (vanishing.array() > 0).select(vanishing, vanishing.maxCoeff()).minCoeff();
}

/// Gives each setting that is left to choose its first value, and lists the searches in order.
class Plan
{
public:
  Plan(const PreparedRecord& record, const Series& values, const Outset& outset, double speed,
    Options& options, Monitor& monitor)
    : Paper(options.Paper)
  {
    const AlternatingFit fit(values, options.LocalLags);
    const Hierarchy alone = fit.Centroids(outset.Partition, {});
    // Penalties start from the size of the gradient that noise alone gives.
    const double noise = alone.NoiseVariance, root = std::sqrt(fit.Weights().Samples);
    if (options.Method == FitMethod::ConvectionDiffusionPenalty)
    {
      const double extent = record.Positions.colwise().norm().maxCoeff();
      const double guess = speed > 0 ? speed : (extent > 0 ? extent : 1) / options.GlobalLags;
      // These two are not searched. Where the pressures drift, the best forecasts come from kernels
      // that have lost the shape of any flow.
      PaperOptions& paper = this->Paper;
      paper.KernelRidge = paper.KernelRidge < 0 ? UsualRidge : paper.KernelRidge;
      paper.FlowSpeed =
        paper.FlowSpeed < 0 ? RoundForSummary(guess / record.TimeStep) : paper.FlowSpeed;
      this->Add(&PaperOptions::MinimumSharpness, { "MinimumSharpness", 0.03, 3, 0.001, 0.1 });
    }
    this->Add(
      &PaperOptions::GlobalPenalty, { "GlobalPenalty", noise * NoiseGain(options) / root, 1.6 });
    const Vector ratios = NoiseRatios(fit, outset.Partition, options.GlobalLags);
    // Under EM, Z can shrink to make up for a low weight, but its bound keeps it from growing.
    const double weight =
      this->Paper.ExpectationMaximization ? ratios.minCoeff() / 9 : Median(ratios);
    this->Add(&PaperOptions::LatentWeight,
      { "LatentWeight", weight, 3, ratios.minCoeff() / 27, ratios.maxCoeff() });
    const double chance = std::sqrt(noise * options.LocalLags) / root;
    this->Add(&PaperOptions::OwnLagPenalty, { "OwnLagPenalty", chance / 2, 3, chance / 20 });

    const double limit = MembershipLimit(fit, { record, options, outset }, outset, monitor);
    const double guess = std::min(2 * noise / (std::sqrt(this->Paper.LatentWeight) * root), limit);
    this->Add(
      &PaperOptions::MembershipPenalty, { "MembershipPenalty", guess, 2, guess / 8, limit });
  }

  std::vector<Search> Searches;

private:
  void Add(double PaperOptions::*field, Ladder ladder)
  {
    if (this->Paper.*field < 0)
    {
      this->Paper.*field = ladder.Start = RoundForSummary(ladder.Start);
      this->Searches.push_back({ field, std::move(ladder) });
    }
  }

  PaperOptions& Paper;
};

/// `options` with one setting changed, and with the penalties that were not `given` kept at their
/// strength. A change of the kernels' shape should not pass for a change of their price, nor one of
/// lambda 0, which rescales Z, for one of lambda 3.
Options Changed(
  const Options& options, double PaperOptions::*field, double value, const PaperOptions& given)
{
  Options trial = options;
  PaperOptions& paper = trial.Paper;
  paper.*field = value;
  if (given.GlobalPenalty < 0)
  {
    paper.GlobalPenalty =
      RoundForSummary(paper.GlobalPenalty * NoiseGain(trial) / NoiseGain(options));
  }
  if (given.MembershipPenalty < 0)
  {
    paper.MembershipPenalty = RoundForSummary(
      paper.MembershipPenalty * std::sqrt(options.Paper.LatentWeight / paper.LatentWeight));
  }
  return trial;
}

} // namespace

void SelectSettings(const PreparedRecord& record, double speed, Options& options, Monitor& monitor,
  double from, double until, Summary& summary)
{
  const PaperOptions given = options.Paper;
  const bool shaped = options.Method == FitMethod::ConvectionDiffusionPenalty;
  if (std::min({ given.LatentWeight, given.GlobalPenalty, given.OwnLagPenalty,
        given.MembershipPenalty }) >= 0 &&
    (!shaped || std::min({ given.KernelRidge, given.MinimumSharpness, given.FlowSpeed }) >= 0))
  {
    return;
  }
  monitor.Stage("Starting the cross-validation", from + 0.15 * (until - from));
  const Outset outset = Outsets(record, options, 1, monitor).front();
  const EqualNoise scaled(record.Values, options.LocalLags);
  std::vector<Search> searches =
    Plan(record, scaled.Values, outset, speed, options, monitor).Searches;
  if (monitor.ShouldFinish())
  {
    return;
  }
  CrossValidation folds(record, scaled.Values, options, outset, monitor);

  for (std::size_t at = 0; at < searches.size(); ++at)
  {
    Search& search = searches[at];
    monitor.Stage("Choosing " + search.Values.Setting,
      from + (0.15 + 0.85 * (at + 1) / searches.size()) * (until - from));
    // Earlier searches may have rescaled this setting, and its bounds go with it.
    Ladder& ladder = search.Values;
    const double rescaled = ladder.Start > 0 ? options.Paper.*search.Field / ladder.Start : 1;
    ladder.Start = options.Paper.*search.Field;
    ladder.Lowest *= rescaled;
    ladder.Highest *= rescaled;
    const auto errors = [&](double value)
    { return folds.Errors(Changed(options, search.Field, value, given)); };
    const double best = Climb(
      ladder, errors, [&] { folds.Remember(); }, monitor, summary);
    options = Changed(options, search.Field, best, given);
    folds.Keep();
  }
}

} // namespace multiscale
