// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/BlockSpectra.h"

#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(BlockSpectra, ABatchGivesDirectSumsAndTheBitsOfSingleRequests)
{
  constexpr int Steps = 2000, Reach = 30;
  const Series values = worlds::Noise(Steps, 6, 1).cast<float>();
  BlockSpectra spectra(Reach);
  spectra.Assign(values);
  const std::vector<BlockSpectra::Request> batch{ { &spectra[0], { 3, 1, 5 } }, { &spectra[1], {} },
    { &spectra[2], { 5, 2, 3, 3 } }, { &spectra[3], { 5 } } };
  const std::vector<Eigen::MatrixXf> both = spectra.Products(batch);
  const std::vector<Eigen::MatrixXf> ahead = spectra.ProductsAhead(batch);
  for (std::size_t r = 0; r < batch.size(); ++r)
  {
    ASSERT_EQ(both[r].cols(), batch[r].Seconds.size());
    EXPECT_EQ(ahead[r], both[r].bottomRows(Reach + 1));
    for (Index p = 0; p < both[r].cols(); ++p)
    {
      const int second = batch[r].Seconds[p];
      EXPECT_EQ(spectra.Products({ { batch[r].First, { second } } }).front(), both[r].col(p));
      EXPECT_NEAR(ahead[r](7, p),
        values.col(r).tail(Steps - 7).dot(values.col(second).head(Steps - 7)), 1e-3);
    }
  }
}

} // namespace multiscale
