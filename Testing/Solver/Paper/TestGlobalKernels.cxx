// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/GlobalKernels.h"

#include "Solver/Hierarchy/AlternatingFit.h"
#include "Solver/Hierarchy/Whitening.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(GlobalKernels, NoFeasibleChangeOfTheEstimateLowersItsObjective)
{
  RandomEngine engine = RandomStream(1);
  const Series latent = Drive(ComponentChain(3, 1).Global, Noise(2000, 3, engine)).cast<float>();
  const LatentCovariance covariance = CovarianceOf(latent, 10, 2000);
  for (const bool shaped : { false, true })
  {
    GlobalKernels estimator;
    estimator.Lags = 10;
    estimator.Weight = 0.15;
    estimator.Ridge = 0.5;
    estimator.Delays = shaped ? Matrix::Constant(3, 3, 5) : Matrix();
    const auto objective = [&](const Network& network)
    {
      return InnovationCovariances(WhiteningOf(network), covariance).sum() / 2 +
        estimator.Penalty(network);
    };
    Network best;
    best.Nodes.resize(3);
    for (int visit = 0; visit < 30; ++visit)
    {
      best = estimator.Estimate(covariance, best);
    }
    ASSERT_EQ(best.Edges.size(), 2);
    for (int trial = 0; trial < 200; ++trial)
    {
      Vector change = Vector::Zero(11);
      change.tail(10) = 0.002 * Noise(10, 1, engine);
      Network other = best;
      if (trial % 2 == 0)
      {
        other.Edges[trial / 2 % 2].Kernel += change;
      }
      else
      {
        AddEdge(other, 2, trial / 2 % 2, change.sum() > 0 ? change : Vector(-change));
      }
      ASSERT_GT(objective(other), objective(best) - 1e-7);
    }
  }
}

} // namespace multiscale
