// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Errors.h"

#include "Solver/Evaluate/Misfit.h"
#include "Solver/Evaluate/Spread.h"
#include "Solver/Hierarchy/Coverage.h"
#include "Solver/Parallel/Parallel.h"

#include <array>

namespace multiscale
{
namespace
{

constexpr int ForecastSteps = 10;
constexpr std::array<const char*, 8> ErrorNames{ "TrainingError", "TestError", "OneStepError",
  "MultiStepError", "TrainingMisfit", "TestMisfit", "CentredTrainingMisfit", "CentredTestMisfit" };

} // namespace

void NoteErrors(const PreparedRecord& record, int folds, const FoldFitter& fit, Monitor& monitor,
  Summary& summary)
{
  folds = std::clamp<Index>(record.Values.rows() / (2 * ForecastSteps), 2, std::max(folds, 2));
  Matrix errors = Matrix::Constant(folds, ErrorNames.size(), Missing);
  PreparedRecord training = record;
  for (int fold = 0; fold < folds && !monitor.ShouldFinish(); ++fold)
  {
    monitor.Advance(static_cast<double>(fold) / folds);
    const Stretch rows = FoldRows(record.Values.rows(), fold, folds);
    const auto test = record.Values.middleRows(rows.Begin, rows.Size());
    training.Values = record.Values;
    training.Values.middleRows(rows.Begin, rows.Size()).setConstant(Missing);
    Model model;
    try
    {
      model = fit(training);
    }
    catch (const Error& error)
    {
      summary.Warnings.push_back(Text("The errors leave out block ", fold + 1, " of ", folds,
        ", since the rest cannot be fitted. ", error.what()));
      continue;
    }
    const auto enter = [&](Index kind, const Series& misses, const Eigen::Ref<const Series>& values)
    {
      errors(fold, kind) = RelativeError(misses, values);
      errors(fold, kind + 4) = SummedNormError(misses, values, record.Mean, record.Scale);
      errors(fold, kind + 6) = SummedNormError(misses, values, 0 * record.Mean, record.Scale);
    };
    const std::array<std::function<void()>, 3> measures{ [&]
      { enter(1, SmoothingMisses(model, test), test); },
      [&] { enter(0, TrainingMisses(model, training.Values), training.Values); },
      [&]
      {
        const ForecastErrors forecast = ForecastError(model, test, ForecastSteps);
        errors.row(fold).segment(2, 2) << forecast.OneStep, forecast.MultiStep;
      } };
    ParallelFor(measures.size(), [&](Index measure) { measures[measure](); });
  }
  for (Index kind = 0; kind < errors.cols(); ++kind)
  {
    if (const Spread spread(errors.col(kind)); spread.Count > 0)
    {
      summary.Note(ErrorNames[kind], spread.Mean);
      summary.Note(Text(ErrorNames[kind], "Deviation"), spread.Deviation);
    }
  }
  summary.Note("MultiStepHorizon", ForecastSteps);
  summary.Note("ErrorBlocks", Spread(errors.col(0)).Count);
}

} // namespace multiscale
