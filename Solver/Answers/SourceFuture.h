// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Kernels/History.h"

namespace multiscale
{

/// A source's history, carried on at its recent level. Times are steps of the model.
class SourceFuture
{
public:
  /// Until `last`. It gives off nothing after `stop`, which may be infinite. Keeps a reference to
  /// the source.
  SourceFuture(const SourceModel& model, int source, double stop, Index last);

  History Expected() const;

  /// One way in which it may go: its level is uncertain, and goes on to vary as it has lately.
  History Drawn(Index replicate) const;

private:
  History Stopped(Vector values) const;

  const Source& Past;
  int Number;
  double Stop;

  /// From the source's first step on.
  Vector Values;

  /// So many of the latest steps make the recent level.
  Index Window = 1;

  /// So many of the latest steps have not yet reached a well.
  Index Unseen = 0;

  /// The standard deviation of the logarithm of the level.
  double Variation = 0;
};

} // namespace multiscale
