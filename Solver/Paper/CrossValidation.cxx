// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/CrossValidation.h"

#include "Solver/Parallel/Distribute.h"

#include <cmath>
#include <utility>

namespace multiscale
{
namespace
{

constexpr int ColdIterations = 12;
constexpr int WarmIterations = 4;

} // namespace

CrossValidation::CrossValidation(const PreparedRecord& record, const Series& values,
  const Options& options, Outset outset, Monitor& monitor)
  : Sites(record)
  , First(std::move(outset))
  , Watch(monitor)
{
  for (int fold = 0; fold < options.Paper.Folds; ++fold)
  {
    const Stretch block = FoldRows(values.rows(), fold, options.Paper.Folds);
    this->Training.emplace_back(values, options.LocalLags, block);
    this->Test.emplace_back(values.middleRows(block.Begin, block.Size()), options.LocalLags);
    monitor.Advance(0);
  }
  this->Best = this->Kept = this->Train(options);
}

Vector CrossValidation::Errors(const Options& options)
{
  this->Tried = this->Train(options);
  if (this->Watch.ShouldFinish())
  {
    return {};
  }
  const std::vector<double> variances = Distribute(this->Test.size(),
    [&](Index fold)
    {
      const AlternatingFit& test = this->Test[fold];
      return test.Weights().Observed.empty()
        ? Missing
        : test.ForecastVariance(this->Tried[fold], options.Paper.LatentWeight, options.GlobalLags);
    });
  return Vector::Map(variances.data(), variances.size()).cwiseSqrt();
}

std::vector<Hierarchy> CrossValidation::Train(const Options& options) const
{
  const bool cold = this->Kept.empty();
  Equation4 problem(this->Sites, options, this->First);
  problem.Settings.MaximumIterations = cold ? ColdIterations : WarmIterations;
  problem.Settings.Tolerance = 0;
  return Distribute(this->Training.size(),
    [&](Index fold)
    {
      const AlternatingFit& fit = this->Training[fold];
      Hierarchy state = cold ? problem.Start(fit, this->First) : this->Kept[fold];
      fit.Descend(problem.Estimator, problem.Settings, state, Proceeding(this->Watch, 0, 0));
      return state;
    });
}

} // namespace multiscale
