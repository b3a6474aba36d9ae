// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/LaggedProducts.h"

#include "Solver/Core/Random.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(LaggedProducts, EqualDirectSumsForAnyLengthAndReach)
{
  RandomEngine engine = RandomStream(1);
  std::normal_distribution<float> normal;
  const std::vector<NodePair> pairs{ { 0, 0 }, { 0, 1 }, { 2, 1 }, { 0, 2 } };
  for (const int steps : { 1, 7, 100, 1500 })
  {
    for (const int reach : { 0, 1, 7, 8, 40 })
    {
      Series known = Series::NullaryExpr(steps, 3, [&] { return normal(engine); });
      Series values = known;
      values(steps / 2, 1) = Missing;
      known(steps / 2, 1) = 0;
      const Eigen::MatrixXf products = LaggedProducts(values, pairs, reach);
      for (std::size_t p = 0; p < pairs.size(); ++p)
      {
        for (int lag = -reach; lag <= reach; ++lag)
        {
          double sum = 0;
          for (int t = std::max(0, -lag); t < std::min(steps, steps - lag); ++t)
          {
            sum += known(t + lag, pairs[p].First) * known(t, pairs[p].Second);
          }
          ASSERT_NEAR(products(reach + lag, p), sum, 1e-5 * steps)
            << steps << " steps, lag " << lag;
        }
      }
    }
  }
}

} // namespace multiscale
