// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/SiteSums.h"

#include "Testing/Solver/Cluster.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gmock/gmock.h>

namespace multiscale
{

TEST(SiteSums, MatchADenseProductAndNotEvenRoundingDependsOnTheRanks)
{
  constexpr Index Sites = 101, Steps = 77;
  const Series values = worlds::Noise(Steps, Sites, 1).cast<float>();
  const Eigen::MatrixXf weights = worlds::Noise(Sites, 3, 2).cast<float>();
  const Series sums = WeightedSums({}, values, weights);
  const Eigen::MatrixXf products = ProductsWithSites({}, values, sums);
  EXPECT_TRUE(sums.isApprox(values * weights, 1e-6));
  EXPECT_TRUE(products.isApprox(values.transpose() * sums, 1e-6));

  const auto work = [&](int)
  {
    const Holdings held = Holdings::Even(Sites);
    const Series own = values.middleCols(held.First(), held.Count(Sites));
    EXPECT_LT(own.cols(), Sites);
    EXPECT_EQ(WeightedSums(held, own, weights), sums);
    EXPECT_EQ(ProductsWithSites(held, own, sums), products);
  };
  for (const int ranks : { 2, 3, 9 })
  {
    EXPECT_THAT(Cluster().Run(ranks, work), testing::Each("done"));
  }
}

} // namespace multiscale
