// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Selection.h"

#include "Solver/Paper/Components.h"
#include "Solver/Paper/Ladder.h"
#include "Solver/Paper/NoiseRatio.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Storage/Distribute.h"

#include <algorithm>
#include <deque>

namespace multiscale
{
namespace
{

constexpr int ColdIterations = 12;
constexpr int WarmIterations = 4;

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
    : KernelPenalty(lags, lags / 2.0, options.Paper.MinimumSharpness, options.Paper.KernelRidge)
        .NoiseGain();
}

/// Gives each setting that is left to choose its first value, and lists the searches in order.
class Plan
{
public:
  Plan(const PreparedRecord& record, const Series& values, const std::vector<int>& partition,
    double speed, Options& options)
    : Paper(options.Paper)
  {
    const AlternatingFit fit(values, options.LocalLags);
    const Hierarchy alone = fit.Centroids(partition, {});
    // Penalties start from the size of the gradient that noise alone gives.
    const double noise = alone.NoiseVariance, root = std::sqrt(fit.Weights().Samples);
    if (options.Method == FitMethod::ConvectionDiffusionPenalty)
    {
      const double extent = record.Positions.colwise().norm().maxCoeff();
      const double guess = speed > 0 ? speed : (extent > 0 ? extent : 1) / options.GlobalLags;
      this->Add(&PaperOptions::KernelRidge, { "KernelRidge", 0.03, 4, 0.001, 2 });
      this->Add(&PaperOptions::MinimumSharpness, { "MinimumSharpness", 0.03, 3, 0.001, 1 });
      this->Add(&PaperOptions::FlowSpeed, { "FlowSpeed", guess / record.TimeStep, 1.5 });
    }
    this->Add(
      &PaperOptions::GlobalPenalty, { "GlobalPenalty", noise * NoiseGain(options) / root, 1.6 });
    const Vector ratios = NoiseRatios(fit, partition, options.GlobalLags);
    // Under EM, Z can shrink to make up for a low weight, but its bound keeps it from growing.
    const double weight =
      this->Paper.ExpectationMaximization ? ratios.minCoeff() / 9 : Median(ratios);
    this->Add(&PaperOptions::LatentWeight,
      { "LatentWeight", weight, 3, ratios.minCoeff() / 27, ratios.maxCoeff() });
    const double chance = std::sqrt(noise * options.LocalLags) / root;
    this->Add(&PaperOptions::OwnLagPenalty, { "OwnLagPenalty", chance / 2, 3, chance / 20 });

    HierarchyOptions settings = Equation4(record, options, partition).Settings;
    settings.MembershipPenalty = 0;
    settings.MaximumIterations = WarmIterations;
    const GlobalKernels estimator = Equation4(record, options, partition).Estimator;
    Hierarchy pilot = fit.Start(partition, estimator, settings);
    fit.Descend(estimator, settings, pilot, [](double) { return true; });
    // A site without usable rows says nothing about the limit.
    const Vector vanishing = fit.Sites().VanishingPenalties(pilot);
    const double limit = (vanishing.array() > 0).select(vanishing, vanishing.maxCoeff()).minCoeff();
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
      this->Paper.*field = RoundForSummary(ladder.Start);
      this->Searches.push_back({ field, std::move(ladder) });
    }
  }

  PaperOptions& Paper;
};

/// Fits of equation 4 to all blocks but one, each of which continues from the last that was kept.
class CrossValidation
{
public:
  CrossValidation(const PreparedRecord& record, const Series& values, const Options& options,
    std::vector<int> partition, Monitor& monitor)
    : Record(record)
    , Partition(std::move(partition))
    , Watch(monitor)
  {
    for (int fold = 0; fold < options.Paper.Folds; ++fold)
    {
      const Stretch block = FoldRows(record.Values.rows(), fold, options.Paper.Folds);
      this->Training.emplace_back(values, options.LocalLags, block);
      this->Test.emplace_back(values.middleRows(block.Begin, block.Size()), options.LocalLags);
      monitor.Advance(0);
    }
    this->Errors(options);
    this->Keep();
  }

  Vector Errors(const Options& options)
  {
    Equation4 problem(this->Record, options, this->Partition);
    problem.Settings.MaximumIterations = this->Kept.empty() ? ColdIterations : WarmIterations;
    problem.Settings.Tolerance = 0;

    this->Tried = Distribute(this->Training.size(),
      [&](Index fold)
      {
        const AlternatingFit& fit = this->Training[fold];
        Hierarchy state = this->Kept.empty()
          ? fit.Start(this->Partition, problem.Estimator, problem.Settings)
          : this->Kept[fold];
        fit.Descend(problem.Estimator, problem.Settings, state,
          [&](double)
          {
            this->Watch.Advance(0);
            return !this->Watch.ShouldFinish();
          });
        return state;
      });
    const std::vector<double> errors = Distribute(this->Test.size(),
      [&](Index fold)
      {
        const AlternatingFit& test = this->Test[fold];
        return test.Weights().Observed.empty() || this->Watch.FinishedEarly()
          ? Missing
          : std::sqrt(test.ForecastVariance(
              this->Tried[fold], options.Paper.LatentWeight, options.GlobalLags));
      });
    return Vector::Map(errors.data(), errors.size());
  }

  void Remember() { this->Best = std::move(this->Tried); }
  void Keep() { this->Kept = this->Best.empty() ? this->Tried : this->Best; }

private:
  const PreparedRecord& Record;
  std::vector<int> Partition;
  Monitor& Watch;
  std::deque<AlternatingFit> Training;
  std::deque<AlternatingFit> Test;
  std::vector<Hierarchy> Kept;
  std::vector<Hierarchy> Best;
  std::vector<Hierarchy> Tried;
};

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
  const std::vector<int> partition = StartPartition(record, options, 0);
  const EqualNoise scaled(record.Values, options.LocalLags);
  std::vector<Search> searches = Plan(record, scaled.Values, partition, speed, options).Searches;
  if (monitor.ShouldFinish())
  {
    return;
  }
  CrossValidation folds(record, scaled.Values, options, partition, monitor);

  for (std::size_t at = 0; at < searches.size(); ++at)
  {
    Search& search = searches[at];
    monitor.Stage("Choosing " + search.Values.Setting,
      from + (0.15 + 0.85 * (at + 1) / searches.size()) * (until - from));
    const auto with = [&](double value)
    {
      Options trial = options;
      trial.Paper.*search.Field = value;
      // A change of the kernels' shape should not pass for a change of their price.
      if (given.GlobalPenalty < 0)
      {
        trial.Paper.GlobalPenalty =
          RoundForSummary(trial.Paper.GlobalPenalty * NoiseGain(trial) / NoiseGain(options));
      }
      // Nor should a change of lambda 0, which rescales Z, pass for a change of lambda 3.
      if (given.MembershipPenalty < 0)
      {
        trial.Paper.MembershipPenalty = RoundForSummary(trial.Paper.MembershipPenalty *
          std::sqrt(options.Paper.LatentWeight / trial.Paper.LatentWeight));
      }
      return trial;
    };
    search.Values.Start = options.Paper.*search.Field;
    options = with(Climb(
      search.Values, [&](double value) { return folds.Errors(with(value)); },
      [&] { folds.Remember(); }, monitor, summary));
    folds.Keep();
  }
}

} // namespace multiscale
