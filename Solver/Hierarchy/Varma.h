// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

#include <vector>

namespace multiscale
{

/// Theorem 1: y[t] is the sum of Autoregressive[r - 1] y[t - r] over r from 1 to P + Q, plus the
/// sum of MovingAverage[s] error[t - s] over s from 0 to P. The errors are white.
struct Varma
{
  std::vector<Matrix> Autoregressive;

  /// The first is the identity. The others have at most rank K.
  std::vector<Matrix> MovingAverage;

  Matrix ErrorCovariance;
};

/// Throws Error unless the model's components drive its sites through independent columns of Z.
Varma VarmaForm(const Model& model);

} // namespace multiscale
