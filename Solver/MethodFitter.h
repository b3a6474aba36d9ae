// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Result.h"

namespace multiscale
{

/// Fits one prepared record by one family of methods, and keeps what later fits can use.
class MethodFitter
{
public:
  virtual ~MethodFitter() = default;

  /// Fills the latent series, the summary (with the errors, if asked for) and the model's networks,
  /// memberships and components, with the sites numbered as the prepared ones. Throws Error and
  /// Aborted.
  virtual void Fit(const Options& options, Monitor& monitor, Result& result) = 0;
};

} // namespace multiscale
