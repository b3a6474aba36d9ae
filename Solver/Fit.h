// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Model/Model.h"
#include "Solver/Options.h"
#include "Solver/Record.h"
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

/// Learns the local and the global graph of a record. It does not throw: the summary says why a
/// fit failed.
Result Fit(
  const Record& record, const Options& options = {}, const ProgressCallback& callback = {});

} // namespace multiscale
