// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

namespace multiscale
{

/// The innovations form (Proposition 1) of a model whose components drive its sites, as one plain
/// network. Its nodes are the N sites, then the K components as predicted from the past, then K
/// nodes that gather the sites' forecast errors. Only the sites have innovations.
///
/// An impulse at a site is a forecast error there, and reaches other components. An impulse at node
/// N + k travels through A, Z and B. Lag 0 leads from components to sites to the last K nodes.
Network InnovationsForm(const Model& model);

/// The steady Kalman predictor of x: the sum over the lags p from 1 of
///   Dynamics[p - 1] prediction[t - p] + Gains[p - 1] Gather error[t - p],
/// where `error` holds the sites' forecast errors. Gains times Gather is Proposition 1's G.
struct LatentPredictor
{
  explicit LatentPredictor(const Model& model);

  std::vector<Matrix> Dynamics;
  std::vector<Matrix> Gains;

  /// Z', with each site divided by its noise variance.
  Matrix Gather;

  /// Of x minus its prediction.
  Matrix ErrorCovariance;
};

/// A network without noise lags or weight at lag 0, as one matrix per lag from 1.
std::vector<Matrix> LagMatrices(const Network& network);

} // namespace multiscale
