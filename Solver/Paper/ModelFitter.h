// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Memo.h"
#include "Solver/Paper/Components.h"
#include "Solver/Paper/LocalKernels.h"

namespace multiscale
{

/// The settings of equation 4 as chosen, and its solution.
struct GlobalFit
{
  GlobalFit(const PreparedRecord& record, Options options, Summary notes, Monitor& monitor)
    : Chosen(std::move(options))
    , Notes(std::move(notes))
    , Solution(record, this->Chosen, monitor, this->Notes)
  {
  }

  Options Chosen;
  Summary Notes;
  Components Solution;
};

/// Fits one settled record, and keeps the hierarchy and the sites' statistics for the next fit.
class ModelFitter
{
public:
  /// `speed` is a first guess in length per step, or zero. It keeps references to the others.
  ModelFitter(const Record& input, const PreparedRecord& record, double speed)
    : Input(input)
    , Settled(record)
    , Speed(speed)
  {
  }

  /// K, P and Q must be set, and it chooses the rest. It takes the monitor to fraction `until`.
  void Fit(Options& options, Monitor& monitor, double until, Result& result);

private:
  void FitFlat(
    const Knowledge& knowledge, Options& options, Monitor& monitor, double until, Result& result);
  void FitTwoScales(
    const Knowledge& knowledge, Options& options, Monitor& monitor, double until, Result& result);

  const Record& Input;
  const PreparedRecord& Settled;
  double Speed;
  Memo<GlobalFit> Global;
  Memo<LocalKernels> Local;
};

} // namespace multiscale
