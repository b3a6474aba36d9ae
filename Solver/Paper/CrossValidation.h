// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Paper/Components.h"

#include <deque>

namespace multiscale
{

/// Fits of equation 4 to all blocks of a record but one. Every trial of one search takes the same
/// few iterations from the same kept fits, or later trials would win by having had more.
class CrossValidation
{
public:
  /// Starts cold at `options`. `values` are those of EqualNoise. It keeps references to them, to
  /// `record` and to `monitor`.
  CrossValidation(const PreparedRecord& record, const Series& values, const Options& options,
    Outset outset, Monitor& monitor);

  /// A trial: the one-step forecast error on each held-out block. Missing where there is none.
  Vector Errors(const Options& options);

  /// Marks the last trial as the best so far.
  void Remember() { this->Best = std::move(this->Tried); }

  /// Lets later trials start from the best.
  void Keep() { this->Kept = this->Best; }

private:
  std::vector<Hierarchy> Train(const Options& options) const;

  const PreparedRecord& Sites;
  Outset First;
  Monitor& Watch;
  std::deque<AlternatingFit> Training;
  std::deque<AlternatingFit> Test;
  std::vector<Hierarchy> Kept;
  std::vector<Hierarchy> Best;
  std::vector<Hierarchy> Tried;
};

} // namespace multiscale
