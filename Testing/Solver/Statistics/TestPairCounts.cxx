// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/PairCounts.h"

#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(PairCounts, EqualThoseCountedOneByOne)
{
  constexpr int Steps = 50, Reach = 60;
  for (int seed = 0; seed < 20; ++seed)
  {
    // From no gaps to no values.
    const Series values = (worlds::Noise(Steps, 2, seed).array() < (seed - 10) / 3.0)
                            .select(Missing, Series::Ones(Steps, 2));
    const Eigen::VectorXf counts =
      PairCounts(PresentRows(values.col(0), { 0, Steps }), Steps, Reach)
        .With(PresentRows(values.col(1), { 0, Steps }));
    for (int lag = -Reach; lag <= Reach; ++lag)
    {
      int pairs = 0;
      for (int t = std::max(0, -lag); t < std::min(Steps, Steps - lag); ++t)
      {
        pairs += values(t + lag, 0) == 1 && values(t, 1) == 1 ? 1 : 0;
      }
      ASSERT_EQ(counts(Reach + lag), pairs) << "seed " << seed << ", lag " << lag;
    }
  }
}

} // namespace multiscale
