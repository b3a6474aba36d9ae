// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Errors.h"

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
  for (const char* name : { "TrainingError", "TestError", "OneStepError", "MultiStepError" })
  {
    EXPECT_THAT(summary.Entries, testing::Contains(testing::Pair(name, "1")));
  }
  EXPECT_THAT(summary.Entries, testing::Contains(testing::Pair("ErrorBlocks", "3")));
}

} // namespace multiscale
