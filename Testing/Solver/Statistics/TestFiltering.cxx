// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/Filtering.h"

#include "Solver/Core/Random.h"

#include <gtest/gtest.h>

#include <cmath>

namespace multiscale
{

TEST(Filtering, EqualsTheDirectSumAtAnyLength)
{
  RandomEngine engine = RandomStream(1);
  std::normal_distribution<float> normal;
  for (const Index steps : { 1, 5, 16, 63, 211 })
  {
    const Signal signal = Signal::NullaryExpr(steps, [&] { return normal(engine); });
    const Signal taps{ { 0, 0.5, -1, 0, 2, 0.25, 0 } }, filtered = Filter(signal, taps);
    for (Index t = 0; t < steps; ++t)
    {
      float sum = 0;
      for (Index lag = 0; lag <= std::min(t, taps.size() - 1); ++lag)
      {
        sum += taps(lag) * signal(t - lag);
      }
      EXPECT_NEAR(filtered(t), sum, 1e-5);
    }
  }
}

} // namespace multiscale
