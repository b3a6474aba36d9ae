// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Scores.h"

#include "Solver/Core/Random.h"

#include <gtest/gtest.h>

#include <cmath>

namespace multiscale
{

TEST(Scores, HaveTheInverseFisherInformationAsVariance)
{
  // Student's t with 3 degrees of freedom has variance 3 and information (3 + 1) / (3 + 3).
  RandomEngine engine = RandomStream(1);
  std::student_t_distribution<float> student(3);
  Signal innovations = Signal::NullaryExpr(50'000, [&] { return student(engine); });
  innovations(7) = Missing;
  const Signal scores = ScoreInnovations(innovations);
  EXPECT_NEAR(MeanSquare(scores), 1.5, 0.06);
  EXPECT_TRUE(std::isnan(scores(7)));
}

TEST(Scores, LeaveGaussianInnovationsAlone)
{
  RandomEngine engine = RandomStream(2);
  std::normal_distribution<float> normal;
  const Signal innovations = Signal::NullaryExpr(5000, [&] { return normal(engine); });
  EXPECT_TRUE(ScoreInnovations(innovations) == innovations);
}

} // namespace multiscale
