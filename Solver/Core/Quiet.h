// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"

namespace multiscale
{

/// For work inside a stage: it can be aborted through `outer`, but does not move its progress.
inline Monitor Quiet(Monitor& outer)
{
  return Monitor(
    [&outer](const Progress&)
    {
      outer.Advance(0);
      return Verdict::Continue;
    });
}

} // namespace multiscale
