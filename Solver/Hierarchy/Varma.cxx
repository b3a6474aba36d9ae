// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Varma.h"

#include "Solver/Core/Error.h"
#include "Solver/Hierarchy/Innovations.h"

#include <Eigen/LU>

namespace multiscale
{

Varma VarmaForm(const Model& model)
{
  const Matrix& membership = model.Membership;
  if (!model.ComponentsDriveSites)
  {
    throw Error("Only Convection-Diffusion Penalty and Group LASSO models have a VARMA form.");
  }
  const Eigen::FullPivLU<Matrix> gram(membership.transpose() * membership);
  if (!gram.isInvertible())
  {
    throw Error("The model has no VARMA form, since a component is empty or repeats others. "
                "Fit fewer components.");
  }
  const Matrix leftInverse = gram.solve(membership.transpose());
  const LatentPredictor predictor(model);
  const std::vector<Matrix> local = LagMatrices(model.Local);
  const Index sites = membership.rows();

  // Multiplying the sites' equation by I - Z A(z) Z+ removes the latent series from it.
  Varma form{ local, { Matrix::Identity(sites, sites) },
    membership * predictor.ErrorCovariance * membership.transpose() };
  form.Autoregressive.resize(local.size() + predictor.Dynamics.size(), Matrix::Zero(sites, sites));
  for (std::size_t p = 0; p < predictor.Dynamics.size(); ++p)
  {
    const Matrix carried = predictor.Dynamics[p] * leftInverse;
    form.Autoregressive[p] += membership * carried;
    for (std::size_t q = 0; q < local.size(); ++q)
    {
      form.Autoregressive[p + q + 1] -= membership * (carried * local[q]);
    }
    form.MovingAverage.emplace_back(membership * (predictor.Gains[p] * predictor.Gather - carried));
  }
  for (Index site = 0; site < sites; ++site)
  {
    form.ErrorCovariance(site, site) += model.Local.Nodes[site].InnovationVariance;
  }
  return form;
}

} // namespace multiscale
