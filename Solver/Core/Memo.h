// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Parallel/Ranks.h"

#include <memory>

namespace multiscale
{

/// The last result of one stage of a fit, with a key made of the settings that it rests on.
template <typename Value>
class Memo
{
public:
  /// Calls `make` unless every rank has the value for `key`. What a fit that was cut short has made
  /// serves only that fit. Value need not be movable. All ranks must call it together.
  template <typename Make>
  Value& Get(const Bytes& key, const Monitor& monitor, const Make& make)
  {
    if (OnAnyRank(!this->Complete || key != this->Key))
    {
      this->Forget();
      this->Kept = std::unique_ptr<Value>(new Value(make()));
      this->Key = key;
      this->Complete = !monitor.FinishedEarly();
    }
    return *this->Kept;
  }

  /// The last value, or null.
  Value* Last() { return this->Kept.get(); }

  void Forget()
  {
    this->Complete = false;
    this->Kept.reset();
  }

private:
  Bytes Key;
  bool Complete = false;
  std::unique_ptr<Value> Kept;
};

} // namespace multiscale
