// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Model/Model.h"
#include "Solver/Prepare/Prepare.h"

#include <functional>

namespace multiscale
{

/// Fits a model to a record in which one block of rows has been made missing. Only the networks,
/// Membership and ComponentsDriveSites are read, with sites numbered as the record's columns.
using FoldFitter = std::function<Model(const PreparedRecord& training)>;

/// Notes in `summary` the training error, Appendix G's test error and the errors of true forecasts,
/// as means and standard deviations over `folds` held-out blocks.
void NoteErrors(const PreparedRecord& record, int folds, const FoldFitter& fit, Monitor& monitor,
  Summary& summary);

} // namespace multiscale
