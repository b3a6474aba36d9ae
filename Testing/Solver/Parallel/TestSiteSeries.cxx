// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/SiteSeries.h"

#include "Solver/Core/Error.h"
#include "Testing/Solver/Cluster.h"

#include <gmock/gmock.h>

namespace multiscale
{

TEST(SiteSeries, HasItsOwnAndTheLastBorrowedSeriesAlone)
{
  const Series all = Eigen::VectorXf::LinSpaced(40, 0, 39).reshaped(4, 10);
  const std::vector<Index> counts{ 3, 0, 5, 2 };
  const std::vector<std::vector<int>> wanted{ { 9, 4, 4, 1 }, { 0, 8 }, { 9, 2, 0 }, {} };
  const auto work = [&](int rank)
  {
    const Holdings held(counts, rank);
    const Series own = all.middleCols(held.First(), counts[rank]);
    SiteSeries series(own, held);
    series.Borrow({ 6 });
    series.Borrow(wanted[rank]);
    EXPECT_EQ(series.Count(), 10);
    for (const int site : wanted[rank])
    {
      EXPECT_EQ(series[site], all.col(site));
    }
    if (rank != 2)
    {
      EXPECT_THROW(series[6], Error);
    }
  };
  EXPECT_THAT(Cluster().Run(4, work), testing::Each("done"));
}

} // namespace multiscale
