// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Record.h"
#include "Solver/Result.h"

#include <memory>

namespace multiscale
{

/// Learns the local and the global graph of a record. It does not throw: the summary says why a
/// fit failed.
Result Fit(
  const Record& record, const Options& options = {}, const ProgressCallback& callback = {});

/// Fits one record as often as asked. Each fit repeats only the stages whose settings have changed,
/// and gives the very result of Fit. What it keeps for that takes about as much memory as the
/// record.
class Fitter
{
public:
  explicit Fitter(Record record);
  ~Fitter();
  Fitter(const Fitter&) = delete;
  Fitter& operator=(const Fitter&) = delete;

  Result Fit(const Options& options = {}, const ProgressCallback& callback = {});

private:
  struct Stages;
  std::unique_ptr<Stages> Kept;
};

} // namespace multiscale
