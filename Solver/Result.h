// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"
#include "Solver/Summary.h"

namespace multiscale
{

struct Result
{
  /// Empty unless Summary.HasModel().
  multiscale::Model Model;

  /// x, with one column per component. Row t is the time StartTime + t * Model.TimeStep.
  Series Latent;
  double StartTime = 0;

  multiscale::Summary Summary;
};

} // namespace multiscale
