// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Errors.h"

#include "Solver/Evaluate/Misfit.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gmock/gmock.h>

namespace multiscale
{

TEST(Errors, HideEachBlockOnceAndSurviveABlockThatCannotBeLeftOut)
{
  Model silent;
  silent.Local.Nodes.resize(2);
  PreparedRecord record;
  record.Values = Draw(silent, 400, 1);
  record.Mean = Vector::Constant(2, 1000);
  record.Scale = Vector::Ones(2);
  Eigen::ArrayXXi hidden = Eigen::ArrayXXi::Zero(400, 2);
  const FoldFitter fit = [&](const PreparedRecord& training)
  {
    hidden += training.Values.array().isNaN().cast<int>();
    return std::isnan(training.Values(0, 0)) ? throw Error("Too short.") : silent;
  };
  Monitor monitor;
  Summary summary;
  NoteErrors(record, 4, fit, monitor, summary);
  EXPECT_TRUE((hidden == 1).all());
  EXPECT_THAT(summary.Warnings, testing::ElementsAre(testing::HasSubstr("Too short.")));
  for (const char* name : { "TrainingError", "TestError", "OneStepError", "MultiStepError",
         "CentredTrainingMisfit", "CentredTestMisfit" })
  {
    EXPECT_THAT(summary.Entries, testing::Contains(testing::Pair(name, "1")));
  }
  EXPECT_THAT(summary.Entries, testing::Contains(testing::Pair("ErrorBlocks", "3")));
}

TEST(Errors, ThePapersMeasureSumsTheNormsOfTheStepsInTheRecordsUnits)
{
  Series misses(3, 2), values(3, 2);
  misses << 3, 2, 0, 0, 1, NAN;
  values << 5, 4, 2, 2, 9, 7;
  // The misses are (3, 4), (0, 0) and (1), and the signals (6, 8), (3, 4) and (10).
  EXPECT_NEAR(
    SummedNormError(misses, values, Eigen::Vector2d(1, 0), Eigen::Vector2d(1, 2)), 6.0 / 25, 1e-12);
}

} // namespace multiscale
