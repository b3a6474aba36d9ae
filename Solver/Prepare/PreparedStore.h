// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"

#include <functional>

namespace multiscale
{

/// Keeps a prepared record between its uses. A large one gives up its series when it is told that
/// they can wait, since preparing them again costs a fit far less time than they cost it memory.
/// All ranks must fill it and take from it together.
class PreparedStore
{
public:
  /// `prepare` must give the same record each time. It notes its choices in the summary.
  explicit PreparedStore(std::function<PreparedRecord(Summary&)> prepare, double largeBytes = 64e6);

  /// All but the columns of Values, which it may lack.
  const PreparedRecord& Outline() const { return this->Kept; }
  const Summary& Notes() const { return this->Noted; }
  bool IsLarge() const { return this->Large; }

  const PreparedRecord& Filled();

  /// Says that the series will not be needed for a while.
  void Release();

  /// The series, to be changed at will.
  Series Take();

private:
  std::function<PreparedRecord(Summary&)> Preparation;
  Summary Noted;
  PreparedRecord Kept;
  bool Large;
  bool Released = false;
};

} // namespace multiscale
