// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Memo.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"
#include "Solver/Result.h"

#include <optional>

namespace multiscale
{

/// Transport for records with few sources: tracer tests and plumes. It keeps what later fits of the
/// same record can use.
class SourceFitter
{
public:
  /// Keeps a reference to `record`.
  explicit SourceFitter(const Record& record);
  ~SourceFitter();
  SourceFitter(const SourceFitter&) = delete;
  SourceFitter& operator=(const SourceFitter&) = delete;

  /// Does what MethodFitter::Fit does, sets the model's Sources, and returns the sites and the grid
  /// that it used. It returns nothing if the record is one for regression among its sites.
  std::optional<PreparedRecord> Fit(const Options& options, Monitor& monitor, Result& result);

private:
  struct Analysis;

  const Record& Input;
  Memo<Analysis> Analysed;
};

} // namespace multiscale
